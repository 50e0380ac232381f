package tftypes

import (
	actual "github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

type Type interface {
	Is(Type) bool
	Equal(Type) bool
	UsableAs(Type) bool
	String() string
	MarshalJSON() ([]byte, error)
	ApplyTerraform5AttributePathStep(actual.AttributePathStep) (any, error)
}

var (
	Bool              = primitive{name: "Bool"}
	DynamicPseudoType = primitive{name: "DynamicPseudoType"}
	Number            = primitive{name: "Number"}
	String            = primitive{name: "String"}
)

// Each type embeds anyType last, so that a literal without keys still fits.
type (
	primitive struct {
		name string
		anyType
	}
	List   collection
	Map    collection
	Set    collection
	Object struct {
		AttributeTypes     map[string]Type
		OptionalAttributes map[string]struct{}
		anyType
	}
	Tuple struct {
		ElementTypes []Type
		anyType
	}

	collection struct {
		ElementType Type
		anyType
	}
)

func (p primitive) Is(t Type) bool { return p.Equal(t) }
func (List) Is(t Type) bool        { return is[List](t) }
func (Map) Is(t Type) bool         { return is[Map](t) }
func (Set) Is(t Type) bool         { return is[Set](t) }
func (Object) Is(t Type) bool      { return is[Object](t) }
func (Tuple) Is(t Type) bool       { return is[Tuple](t) }

func is[T Type](t Type) bool {
	_, ok := t.(T)
	return ok
}

func (p primitive) String() string { return "tftypes." + p.name }

func (p primitive) Equal(t Type) bool {
	other, ok := t.(primitive)
	return ok && other.name == p.name
}

// anyType has the methods that are not modelled.
type anyType struct{}

func unknown[T any]() T { return intrinsic.Unknown[T]("a method of a tftypes.Type") }

func (anyType) Equal(Type) bool              { return unknown[bool]() }
func (anyType) UsableAs(Type) bool           { return unknown[bool]() }
func (anyType) String() string               { return unknown[string]() }
func (anyType) MarshalJSON() ([]byte, error) { return unknown[[]byte](), unknown[error]() }

func (anyType) ApplyTerraform5AttributePathStep(actual.AttributePathStep) (any, error) {
	return unknown[any](), unknown[error]()
}

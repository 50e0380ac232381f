// Package validators is what the models of the framework's validators share.
//
// The analyzer takes a validator's meaning from its type: lengthBetweenValidator
// is what LengthBetween returns, and its fields are the arguments. The validators
// that have no model are read from their calls in the same way. A model is needed
// only because providers describe their validators, and look into them by reflection.
package validators

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

const realTypes = "*"

// Undescribed is embedded by the validators whose description is not modelled.
type Undescribed struct{}

func (Undescribed) Description(context.Context) string {
	return intrinsic.Unknown[string]("the description of a validator")
}

func (u Undescribed) MarkdownDescription(ctx context.Context) string { return u.Description(ctx) }

// These validate a value of any type.
type (
	AlsoRequiresValidator  relation
	AtLeastOneOfValidator  relation
	ConflictsWithValidator relation
	ExactlyOneOfValidator  relation

	PreferWriteOnlyAttribute struct {
		WriteOnlyAttribute path.Expression
		anyType
	}

	relation struct {
		PathExpressions path.Expressions
		anyType
	}
)

type anyType struct {
	Undescribed
	Bool
	Float64
	Int64
	String
}

// A validator embeds the one of these that it validates.
type (
	Bool    struct{}
	Float64 struct{}
	Int64   struct{}
	String  struct{}
)

func (Bool) ValidateBool(_ context.Context, _, resp any)       { validate(resp) }
func (Float64) ValidateFloat64(_ context.Context, _, resp any) { validate(resp) }
func (Int64) ValidateInt64(_ context.Context, _, resp any)     { validate(resp) }
func (String) ValidateString(_ context.Context, _, resp any)   { validate(resp) }

func validate(resp any) { intrinsic.Escape(resp, "what a validator says") }

// Each converts a list of values.
func Each[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}

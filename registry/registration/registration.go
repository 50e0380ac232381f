// Package registration describes what a registry holds and what is wrong with it.
//
// It imports no SDK, so the registries of the framework and of SDKv2 both use
// these types. Package registry has aliases for most of them.
//
// To test for one class of problem:
//
//	var bad *registration.Error
//	if errors.As(types.Err(), &bad) && bad.Problems[0].Cause == registration.Duplicate {
//		...
//	}
package registration

import (
	"errors"
	"go/token"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Kind is one of the seven kinds of type. Each has names of its own, so a
// resource and a data source may share one.
type Kind string

// The kinds, in the order in which a registry lists its entries.
const (
	Resource          Kind = "resource"
	DataSource        Kind = "data_source"
	EphemeralResource Kind = "ephemeral_resource"
	ListResource      Kind = "list_resource"
	Action            Kind = "action"
	Function          Kind = "function"
	StateStore        Kind = "state_store"
)

// Valid reports whether k is one of the seven kinds.
func (k Kind) Valid() bool { return kind.Kind(k).Valid() }

// An Entry describes one registration. Its positions have a file and a line.
// The file is absolute, or under -trimpath relative to the main module.
type Entry struct {
	Kind Kind
	Name string
	// Position is the call that took the factory, such as a Register function
	// or mapreg.New.
	Position token.Position
	// Definition is where the factory's code starts. It is not valid for a nil
	// factory, a method value or a finished value.
	Definition token.Position
	// Factory makes named instances. It has the framework's type for Kind, such
	// as func() resource.Resource, or for SDKv2 func() *schema.Resource. It is
	// nil if calling it failed.
	Factory any
}

// ErrNotRegistered is what a registry's Lookup method wraps for an unknown name.
var ErrNotRegistered = errors.New("not registered")

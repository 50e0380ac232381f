package registry

import (
	"context"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Kind is one of the seven kinds of type: see [registration.Kind].
type Kind = registration.Kind

// The kinds, in the order of [Registry.Entries].
const (
	Resource          = registration.Resource
	DataSource        = registration.DataSource
	EphemeralResource = registration.EphemeralResource
	ListResource      = registration.ListResource
	Action            = registration.Action
	Function          = registration.Function
	StateStore        = registration.StateStore
)

// An Entry has the kind, name, factory and lines of one registration: see
// [registration.Entry].
type Entry = registration.Entry

// An Error lists every [Problem] of a registry: see [registration.Error].
type Error = registration.Error

// A Problem is one fault, with a [registration.Cause] that code can test, a
// message and its places: see [registration.Problem].
type Problem = registration.Problem

// A Place is a line of source and its part in a [Problem]: see [registration.Place].
type Place = registration.Place

// ErrNotRegistered is what [Registry.Lookup] wraps for an unknown name.
var ErrNotRegistered = registration.ErrNotRegistered

// Err returns nil if every registration is sound, and otherwise an [*Error] with
// all the problems.
func (r *Registry) Err() error {
	return r.result(context.Background()).Err()
}

// Entries returns every registration, sorted by kind and then by name. Bad ones
// are included, and a duplicate appears once for each place.
func (r *Registry) Entries() []Entry {
	return r.result(context.Background()).Entries()
}

// Lookup returns the first entry of that kind and name. If there is none, the
// error wraps [ErrNotRegistered] and suggests what may have been meant.
func (r *Registry) Lookup(k Kind, name string) (Entry, error) {
	return r.result(context.Background()).Lookup(kind.Kind(k), name)
}

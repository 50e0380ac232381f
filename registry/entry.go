package registry

import (
	"context"
	"errors"
	"fmt"
	"go/token"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// A Kind is one of the seven kinds of type. Each has names of its own, so a
// resource and a data source may share one.
type Kind = kind.Kind

// The kinds, in the order of [Registry.Entries].
const (
	Resource          = kind.Resource
	DataSource        = kind.DataSource
	EphemeralResource = kind.EphemeralResource
	ListResource      = kind.ListResource
	Action            = kind.Action
	Function          = kind.Function
	StateStore        = kind.StateStore
)

// An Entry describes one registration. Its positions have a file and a line.
// The file is absolute, or under -trimpath relative to the main module.
type Entry struct {
	Kind Kind
	Name string
	// Position is the call that took the factory: a Register function,
	// mapreg.New or FromSlices.
	Position token.Position
	// Definition is where the factory's code starts. It is not valid for a nil
	// factory or a method value.
	Definition token.Position
	// Factory makes named instances. It has the framework's type for Kind, such
	// as func() resource.Resource, and is nil if calling it failed.
	Factory any
}

// ErrNotRegistered is what [Registry.Lookup] wraps for an unknown name.
var ErrNotRegistered = errors.New("not registered")

// Entries returns every registration, sorted by kind and then by name. Bad ones
// are included, and a duplicate appears once for each place.
func (r *Registry) Entries() []Entry {
	return entries(r.snapshot(context.Background()).records)
}

// Lookup returns the first entry of that kind and name. If there is none, the
// error wraps [ErrNotRegistered] and suggests what may have been meant.
func (r *Registry) Lookup(k Kind, name string) (Entry, error) {
	if !k.Valid() {
		return Entry{}, fmt.Errorf("%q is not a kind of type", k)
	}
	s := r.snapshot(context.Background())
	if found := s.find(k, name); found != nil {
		return found.entry(), nil
	}
	unknown := fmt.Errorf("%s is %w%s", k.Describe(name), ErrNotRegistered, s.suggest(k, name))
	// A bad registration may be the reason that the name is missing.
	return Entry{}, errors.Join(unknown, s.err())
}

// suggest returns the end of a sentence about an unknown name.
func (s *snapshot) suggest(k Kind, name string) string {
	for _, other := range kind.All() {
		if s.find(other.Kind, name) != nil {
			return fmt.Sprintf("; did you mean the %s of that name?", other.Noun)
		}
	}
	if nearest, ok := typename.Nearest(name, s.names(k)); ok {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

func entries(records []*record) []Entry {
	all := make([]Entry, len(records))
	for i, r := range records {
		all[i] = r.entry()
	}
	return all
}

func (r *record) entry() Entry {
	return Entry{
		Kind:       r.Kind,
		Name:       r.name,
		Position:   callPosition(r.Site),
		Definition: funcPosition(r.Factory),
		Factory:    r.served,
	}
}

package registration

import (
	"errors"
	"go/token"
	"slices"
	"sort"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/recorder"
)

type Kind string

const (
	Resource          Kind = "resource"
	DataSource        Kind = "data_source"
	EphemeralResource Kind = "ephemeral_resource"
	ListResource      Kind = "list_resource"
	Action            Kind = "action"
	Function          Kind = "function"
	StateStore        Kind = "state_store"
)

var kinds = []Kind{Resource, DataSource, EphemeralResource, ListResource, Action, Function, StateStore}

func (k Kind) Valid() bool { return slices.Contains(kinds, k) }

var ErrNotRegistered = errors.New("not registered")

type Entry struct {
	Kind                 Kind
	Name                 string
	Position, Definition token.Position
	Factory              any
}

func describe(kind Kind, name string) Entry {
	position := intrinsic.Unknown[token.Position]("the position of a registration")
	return Entry{kind, name, position, position, intrinsic.Unknown[any]("the factory of an entry")}
}

func names(sources []recorder.Source, kind Kind) (names []string) {
	for _, source := range sources {
		names = append(names, source.Set.Names(string(kind))...)
	}
	return names
}

// Entries and Lookup are the methods of those names, for the models of both registries.

func Entries(sources []recorder.Source) (all []Entry) {
	for _, kind := range kinds {
		names := names(sources, kind)
		sort.Strings(names)
		for _, name := range names {
			all = append(all, describe(kind, name))
		}
	}
	return all
}

func Lookup(sources []recorder.Source, kind Kind, name string) (Entry, error) {
	if slices.Contains(names(sources, kind), name) {
		return describe(kind, name), nil
	}
	return Entry{}, notRegistered{}
}

type notRegistered struct{}

func (notRegistered) Error() string { return intrinsic.Unknown[string]("the text of tfreg's error") }
func (notRegistered) Unwrap() error { return ErrNotRegistered }

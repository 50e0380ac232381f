package core

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Registration is one factory as the provider's author handed it in.
type Registration struct {
	Kind kind.Kind
	// Key is its name. An element of a slice has none.
	Key string
	// Element is the place in a slice, from 1. It is 0 if there is a key.
	Element int
	// Factory has the SDK's factory type for Kind, such as
	// func() resource.Resource, or is a finished SDKv2 value.
	Factory any
	Site    Site
}

// A Rename is one rename as the provider's author declared it.
type Rename struct {
	Kind     kind.Kind
	From, To string
	Retired  bool
	Site     Site
}

// A Set collects registrations and renames until a registry first uses it. The
// zero value is ready, and it is safe for concurrent use.
type Set struct {
	// Default is set for a style's global set, which serves one provider only.
	Default bool

	mu            sync.Mutex
	registrations []*Registration
	renames       []Rename
	closed        bool
	// owner is the provider that closed the set, and closedBy is where its registry was made.
	owner    string
	closedBy Site

	probing reentryGuard
}

// Add adds a factory under a key. If the set is already in use, the type could
// never be served, so Add panics in the name of the package style.
func (s *Set) Add(style string, k kind.Kind, key string, factory any, site Site) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mustBeOpen(style, k, key)
	s.registrations = append(s.registrations, &Registration{Kind: k, Key: key, Factory: factory, Site: site})
}

// AddRename is [Set.Add] for a rename.
func (s *Set) AddRename(style string, r Rename) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mustBeOpen(style, r.Kind, r.From)
	s.renames = append(s.renames, r)
}

func (s *Set) mustBeOpen(style string, k kind.Kind, name string) {
	if s.closed {
		panic(fmt.Sprintf("%s: %s was registered after provider %q first used the set; register it from an init function, "+
			"and use the provider only after those have run, not in the initializer of a package variable (its registry is made at %s)",
			style, k.Describe(name), s.owner, s.closedBy.position()))
	}
}

// close ends the adding, so that the set's slices can be read without its lock.
// It returns the provider that first used the set.
func (s *Set) close(providerName string, site Site) (owner string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.closed, s.owner, s.closedBy = true, providerName, site
	}
	return s.owner
}

// AddMap adds a map of factories to a set that is not yet shared. It sorts the
// keys, so that the factories are called in the same order on every run.
func AddMap[F any](s *Set, k kind.Kind, factories map[string]F, site Site) {
	s.registrations = slices.Grow(s.registrations, len(factories))
	keys := slices.AppendSeq(make([]string, 0, len(factories)), maps.Keys(factories))
	slices.Sort(keys)
	for _, key := range keys {
		s.registrations = append(s.registrations, &Registration{Kind: k, Key: key, Factory: factories[key], Site: site})
	}
}

// AddSlice adds factories without keys to a set that is not yet shared.
func AddSlice[F any](s *Set, k kind.Kind, factories []F, site Site) {
	for i, factory := range factories {
		s.registrations = append(s.registrations, &Registration{Kind: k, Element: i + 1, Factory: factory, Site: site})
	}
}

// AddRenames adds maps from old names to new ones to a set that is not yet shared.
func AddRenames(s *Set, resources, dataSources, retiredResources map[string]string, site Site) {
	add := func(k kind.Kind, names map[string]string, retired bool) {
		for from, to := range names {
			s.renames = append(s.renames, Rename{Kind: k, From: from, To: to, Retired: retired, Site: site})
		}
	}
	add(kind.Resource, resources, false)
	add(kind.DataSource, dataSources, false)
	add(kind.Resource, retiredResources, true)
}

package served

import (
	"cmp"
	"errors"
	"strings"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry"
)

// A Registry is a [*registry.Registry], or a provider that embeds one.
type Registry interface {
	Entries() []registry.Entry
	Err() error
}

// The roles of an entry's places, as package registry spells them.
const (
	registered = "registered"
	defined    = "factory defined"
)

// ReadRegistry records what s.Registry holds and refuses, if there is one.
func (s *Server) ReadRegistry() {
	if s.Registry == nil {
		return
	}
	s.Guard(Place{}, "the registry", func() {
		s.Faults = append(s.Faults, registrationFaults(s.Registry)...)
		entries := s.Registry.Entries()
		s.Registered = make(map[Place][]registry.Place, len(entries))
		for _, e := range entries {
			at := Place{Kind: e.Kind, Name: e.Name}
			s.Registered[at] = append(s.Registered[at], registry.Place{Role: registered, Position: e.Position})
			if e.Definition.IsValid() {
				s.Registered[at] = append(s.Registered[at], registry.Place{Role: defined, Position: e.Definition})
			}
		}
	})
}

func registrationFaults(r Registry) (faults []Fault) {
	var refused *registry.Error
	if !errors.As(r.Err(), &refused) {
		return nil
	}
	for _, p := range refused.Problems {
		if p.Name != "" { // The fault's place already says which type.
			if predicate, ok := strings.CutPrefix(p.Message, p.Kind.Describe(p.Name)+" "); ok {
				p.Message = "it " + predicate
			}
		}
		faults = append(faults, Fault{Place: Place{Kind: p.Kind, Name: p.Name}, Cause: BadRegistration, Message: p.Message, Sources: p.Places})
	}
	return faults
}

func compareEntries(a, b registry.Entry) int {
	return cmp.Or(kind.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
}

package offer

import (
	"errors"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/marker"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Registry is the registry of either SDK, or a provider that embeds one.
type Registry interface {
	Entries() []registration.Entry
	Err() error
}

// ReadRegistry records what s.Registry holds and refuses, if there is one.
func (s *Server) ReadRegistry() {
	if s.Registry == nil {
		return
	}
	s.Guard(Place{}, "the registry", func() {
		s.Faults = append(s.Faults, RegistrationFaults(s.Registry.Err())...)
		entries := s.Registry.Entries()
		s.Registered = make(map[Place][]registration.Place, len(entries))
		for _, e := range entries {
			at := Place{Kind: kind.Kind(e.Kind), Name: e.Name}
			s.Registered[at] = append(s.Registered[at], core.Places(e)...)
		}
	})
}

// RegistrationFaults returns a fault for each problem in the error of a registry.
func RegistrationFaults(err error) (faults []Fault) {
	var refused *registration.Error
	if !errors.As(err, &refused) {
		return nil
	}
	for _, p := range refused.Problems {
		at := Place{Kind: kind.Kind(p.Kind), Name: p.Name}
		if at.Name != "" { // The fault's place already says which type.
			if predicate, ok := strings.CutPrefix(p.Message, at.Kind.Describe(at.Name)+" "); ok {
				p.Message = "it " + predicate
			}
		}
		faults = append(faults, Fault{Place: at, Cause: BadRegistration, Message: p.Message, Sources: p.Places})
	}
	return faults
}

// ReadMarkers moves the markers from s.Types to s.Renames.
func (s *Server) ReadMarkers() {
	s.Types = slices.DeleteFunc(s.Types, func(t Type) bool {
		rename, isMarker := marker.Parse(t.Kind, t.Name)
		if isMarker {
			s.Renames = append(s.Renames, rename)
		}
		return isMarker
	})
}

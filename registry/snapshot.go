package registry

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/tfreg/tfreg/internal/library/intake"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A snapshot is a registry after its first use. It never changes.
type snapshot struct {
	providerName string
	named        bool      // whether providerName is known, since it may be empty
	records      []*record // sorted by compareRecords
	problems     []Problem
}

// A record is a registration and what calling its factory showed.
type record struct {
	*intake.Registration
	order  int    // among all the registry's registrations
	name   string // the key, or else the name from Metadata
	served any    // the factory that the framework gets
	fault  error
}

func (r *record) keyed() bool { return r.Element == 0 }

func compareRecords(a, b *record) int {
	if a.Kind != b.Kind {
		return kind.Compare(a.Kind, b.Kind)
	}
	return cmp.Or(strings.Compare(a.name, b.name), a.order-b.order)
}

// err returns a copy, so that no caller can change the snapshot.
func (s *snapshot) err() error {
	if len(s.problems) == 0 {
		return nil
	}
	problems := slices.Clone(s.problems)
	for i := range problems {
		problems[i].Places = slices.Clone(problems[i].Places)
	}
	return &Error{Provider: s.providerName, Problems: problems}
}

func (s *snapshot) ofKind(k Kind) []*record {
	start := sort.Search(len(s.records), func(i int) bool { return kind.Compare(s.records[i].Kind, k) >= 0 })
	end := sort.Search(len(s.records), func(i int) bool { return kind.Compare(s.records[i].Kind, k) > 0 })
	return s.records[start:end]
}

// find returns the first record of that kind and name, or nil.
func (s *snapshot) find(k Kind, name string) *record {
	records := s.ofKind(k)
	i, ok := slices.BinarySearchFunc(records, name, func(r *record, name string) int { return strings.Compare(r.name, name) })
	if !ok {
		return nil
	}
	return records[i]
}

// names returns the distinct names of a kind.
func (s *snapshot) names(k Kind) []string {
	var names []string
	for _, r := range s.ofKind(k) {
		if r.name != "" {
			names = append(names, r.name)
		}
	}
	return slices.Compact(names)
}

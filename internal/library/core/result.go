package core

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/marker"
	"github.com/tfreg/tfreg/internal/library/typename"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Result is a registry that has been checked. It never changes.
type Result struct {
	provider string
	records  []*Record // sorted by kind and name
	renames  []judge.Rename
	problems []registration.Problem
}

// Err returns nil or a [*registration.Error]. That is a copy, so that no caller
// can change the result.
func (r *Result) Err() error {
	if len(r.problems) == 0 {
		return nil
	}
	problems := slices.Clone(r.problems)
	for i := range problems {
		problems[i].Places = slices.Clone(problems[i].Places)
	}
	return &registration.Error{Provider: r.provider, Problems: problems}
}

// The text around the report of a bad registry, when that goes to Terraform's user.
// Terraform ends it with a full stop of its own.
const (
	Summary = "Invalid Provider Registration"
	Apology = "This is a bug in the provider, not in the configuration. Please report it to the provider's developers"
)

// Records returns the records of kind k, sorted by name. They are only to be read.
func (r *Result) Records(k kind.Kind) []*Record {
	start := sort.Search(len(r.records), func(i int) bool { return kind.Compare(r.records[i].Kind, k) >= 0 })
	end := sort.Search(len(r.records), func(i int) bool { return kind.Compare(r.records[i].Kind, k) > 0 })
	return r.records[start:end]
}

// Named returns the first record of each name of kind k.
func (r *Result) Named(k kind.Kind) []*Record {
	named := slices.DeleteFunc(slices.Clone(r.Records(k)), func(r *Record) bool { return r.Facts.Name() == "" })
	return slices.CompactFunc(named, func(a, b *Record) bool { return a.Facts.Name() == b.Facts.Name() })
}

// Markers returns the names of the markers of the renames of kind k.
func (r *Result) Markers(k kind.Kind) (names []string) {
	for _, rename := range r.renames {
		if rename.Kind == k {
			names = append(names, marker.Name(rename))
		}
	}
	return names
}

// Entries returns every registration, sorted by kind and name.
func (r *Result) Entries() []registration.Entry {
	all := make([]registration.Entry, len(r.records))
	for i, record := range r.records {
		all[i] = record.entry()
	}
	return all
}

// Lookup returns the first entry of that kind and name. If there is none, the
// error wraps [registration.ErrNotRegistered] and suggests what may have been meant.
func (r *Result) Lookup(k kind.Kind, name string) (registration.Entry, error) {
	if !k.Valid() {
		return registration.Entry{}, fmt.Errorf("%q is not a kind of type", k)
	}
	if found := r.find(k, name); found != nil {
		return found.entry(), nil
	}
	unknown := fmt.Errorf("%s is %w%s", k.Describe(name), registration.ErrNotRegistered, r.suggest(k, name))
	// A bad registration may be the reason that the name is missing.
	return registration.Entry{}, errors.Join(unknown, r.Err())
}

// find returns the first record of that kind and name, or nil.
func (r *Result) find(k kind.Kind, name string) *Record {
	records := r.Records(k)
	i, ok := slices.BinarySearchFunc(records, name, func(r *Record, name string) int { return strings.Compare(r.Facts.Name(), name) })
	if !ok {
		return nil
	}
	return records[i]
}

// suggest returns the end of a sentence about an unknown name.
func (r *Result) suggest(k kind.Kind, name string) string {
	for _, rename := range r.renames {
		if rename.Kind == k && rename.From == name {
			return fmt.Sprintf("; it is renamed to %q", rename.To)
		}
	}
	for _, other := range kind.All() {
		if r.find(other.Kind, name) != nil {
			return fmt.Sprintf("; did you mean the %s of that name?", other.Noun)
		}
	}
	var names []string
	for _, record := range r.Named(k) {
		names = append(names, record.Facts.Name())
	}
	if nearest, ok := typename.Nearest(name, names); ok {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

func (r *Record) entry() registration.Entry {
	return registration.Entry{
		Kind:       registration.Kind(r.Kind),
		Name:       r.Facts.Name(),
		Position:   r.Site.position(),
		Definition: funcPosition(r.Factory),
		Factory:    r.Served,
	}
}

package core

import (
	"context"
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Record is a registration and what calling its factory showed.
type Record struct {
	*Registration
	// Facts is what the judge gets. A probe fills in Metadata, GoType and Failure.
	Facts *judge.Registration
	// Step is what a probe is doing, and so where a panic is blamed.
	Step judge.Step
	// Served is what the SDK gets: a factory or a value. A probe sets it, unless it fails.
	Served any

	probed bool
}

// Fail records why the probe got no instance or no name.
func (r *Record) Fail(cause registration.Cause, detail string) {
	r.Facts.Failure = &judge.Failure{Cause: cause, In: r.Step, Detail: detail}
}

// MetadataName is the name that the type's Metadata method should give: its name
// without the prefix that the provider's wrapper adds.
func (r *Record) MetadataName() string { return strings.TrimPrefix(r.Facts.Name(), r.Facts.Prefix) }

// A check runs the provider's code to gather the facts about a registry. It marks
// each step as done before taking it, so that after a runtime.Goexit it can go on.
type check struct {
	sdk     SDK
	sources []Source
	only    kind.Kind // or everyKind
	facts   judge.Registry
	opened  int // how many of the sources
	// records has one element for each of facts.Registrations, and bySource cuts it up.
	records  []Record
	bySource [][]Record
	// renameSites has one element for each of facts.Renames.
	renameSites []Site
	// stops holds the line at which the provider's code failed to return.
	stops map[*judge.Failure]token.Position
}

const everyKind kind.Kind = ""

func newCheck(sdk SDK, sources []Source, only kind.Kind) *check {
	return &check{
		sdk:     sdk,
		sources: sources,
		only:    only,
		facts:   judge.Registry{SDKv2: sdk.SDKv2, Sources: make([]judge.Source, len(sources))},
		stops:   make(map[*judge.Failure]token.Position),
	}
}

func (c *check) covers(k kind.Kind) bool { return c.only == everyKind || c.only == k }

// run takes the steps that are left.
func (c *check) run(ctx context.Context) *Result {
	c.open(ctx)
	for _, info := range kind.All() {
		for i, records := range c.bySource {
			if slices.ContainsFunc(records, func(r Record) bool { return r.Kind == info.Kind && !r.probed }) {
				c.probe(ctx, i, info.Kind)
			}
		}
	}
	return c.result()
}

// open asks each source for its provider's name, and then reads the sets.
func (c *check) open(ctx context.Context) {
	for c.opened < len(c.sources) {
		source, facts := c.sources[c.opened], &c.facts.Sources[c.opened]
		c.opened++
		facts.Missing, facts.NilProvider = source.Set == nil, source.NilProvider
		if source.ProviderName != nil && !source.NilProvider {
			step := judge.InMetadata
			c.guard(&step, &facts.Failure, func() { facts.Provider, facts.Named = source.ProviderName(ctx), true })
		}
	}
	if c.bySource == nil {
		c.readSets()
	}
}

func (c *check) readSets() {
	sets, total := make([]*Set, len(c.sources)), 0
	for i, source := range c.sources {
		sets[i] = new(Set)
		if facts := &c.facts.Sources[i]; !facts.Missing && !facts.NilProvider && facts.Failure == nil {
			sets[i] = source.Set
			facts.DefaultSet, facts.Owner = source.Set.Default, source.Set.close(facts.Provider, source.Site)
		}
		for _, r := range sets[i].registrations {
			if c.covers(r.Kind) {
				total++
			}
		}
	}

	// With this capacity the slices never move, so records can point into them.
	c.records, c.facts.Registrations = make([]Record, 0, total), make([]judge.Registration, 0, total)
	for i, set := range sets {
		c.readSet(i, set)
	}
}

func (c *check) readSet(source int, set *Set) {
	start := len(c.records)
	for _, r := range set.registrations {
		if c.covers(r.Kind) {
			c.facts.Registrations = append(c.facts.Registrations, judge.Registration{
				Source: source, Kind: r.Kind, Key: r.Key, Element: r.Element, Prefix: c.sources[source].prefixes[r.Kind],
			})
			c.records = append(c.records, Record{Registration: r, Facts: &c.facts.Registrations[len(c.records)]})
		}
	}
	c.bySource = append(c.bySource, c.records[start:])
	for _, r := range set.renames {
		if c.covers(r.Kind) {
			c.facts.Renames = append(c.facts.Renames, judge.Rename{Source: source, Kind: r.Kind, From: r.From, To: r.To, Retired: r.Retired})
			c.renameSites = append(c.renameSites, r.Site)
		}
	}
}

// probe calls one source's factories of kind k that have not been called.
func (c *check) probe(ctx context.Context, source int, k kind.Kind) {
	// A factory can reach its set through a new registry, too.
	defer c.sources[source].Set.probing.enter(k)()
	for i := range c.bySource[source] {
		if r := &c.bySource[source][i]; r.Kind == k && !r.probed {
			r.probed = true
			c.guard(&r.Step, &r.Facts.Failure, func() { c.sdk.Probe(ctx, r, c.facts.Sources[source].Provider) })
		}
	}
}

// blameless are the packages that a panic or a runtime.Goexit only passes through.
var blameless = []string{
	"github.com/tfreg/tfreg/internal/library/core.",
	"github.com/tfreg/tfreg/registry.",
	"github.com/tfreg/tfreg/registry/sdkv2reg.",
	"testing.",
}

// guard calls f, which runs the provider's code, and sets *failure unless it returns.
func (c *check) guard(step *judge.Step, failure **judge.Failure, f func()) {
	returned := false
	defer func() {
		if returned {
			return
		}
		*failure = &judge.Failure{In: *step}
		switch value := recover(); value.(type) {
		case nil:
			(*failure).Cause = registration.Exited
		case reentry:
			(*failure).Cause = registration.UsedTooEarly
		default:
			(*failure).Cause, (*failure).Detail = registration.Panicked, fmt.Sprint(value)
		}
		frame := Culprit(blameless...)
		c.stops[*failure] = position(frame.File, frame.Line)
	}()
	f()
	returned = true
}

// IsNil reports whether v is nil or holds a nil pointer.
func IsNil(v any) bool {
	value := reflect.ValueOf(v)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}

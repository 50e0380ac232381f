package core

import (
	"slices"

	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/marker"
	"github.com/tfreg/tfreg/internal/library/typename"
	"github.com/tfreg/tfreg/registry/registration"
)

// result has the facts judged, and gives each problem its places.
func (c *check) result() *Result {
	c = c.withMarkersAsRenames()
	verdict := judge.Judge(c.facts)
	result := &Result{provider: verdict.Provider, renames: verdict.Renames, records: make([]*Record, len(verdict.Order))}
	for i, index := range verdict.Order {
		result.records[i] = &c.records[index]
	}
	for _, p := range verdict.Problems {
		result.problems = append(result.problems, registration.Problem{
			Cause: p.Cause, Kind: registration.Kind(p.Kind), Name: p.Name, Message: p.Message, Places: c.places(p, result),
		})
	}
	if len(result.problems) > 0 && result.provider == "" && c.sdk.SDKv2 {
		var names []string
		for _, r := range result.records {
			names = append(names, r.Key)
		}
		result.provider = typename.CommonPrefix(names)
	}
	return result
}

// withMarkersAsRenames returns c as if each marker among its records had been
// declared as a rename. There are markers when one registry's list has become a
// source of another.
func (c *check) withMarkersAsRenames() *check {
	isMarker := func(r Record) bool {
		_, ok := marker.Parse(r.Kind, r.Facts.Name())
		return ok
	}
	if !slices.ContainsFunc(c.records, isMarker) {
		return c
	}
	other := *c
	other.records, other.facts.Registrations = nil, nil
	other.renameSites, other.facts.Renames = slices.Clone(c.renameSites), slices.Clone(c.facts.Renames)
	for _, r := range c.records {
		if rename, ok := marker.Parse(r.Kind, r.Facts.Name()); ok {
			rename.Source = r.Facts.Source
			other.renameSites, other.facts.Renames = append(other.renameSites, r.Site), append(other.facts.Renames, rename)
		} else {
			other.records, other.facts.Registrations = append(other.records, r), append(other.facts.Registrations, *r.Facts)
		}
	}
	return &other
}

func (c *check) places(p judge.Problem, result *Result) (places []registration.Place) {
	for _, i := range p.Sources {
		places = append(places, registration.Place{Role: "made", Position: c.sources[i].Site.position()})
		places = append(places, c.failurePlaces(p, c.facts.Sources[i].Failure, result)...)
	}
	for _, i := range p.Renames {
		places = append(places, registration.Place{Role: "renamed", Position: c.renameSites[i].position()})
	}
	for _, i := range p.Registrations {
		places = append(places, Places(c.records[i].entry())...)
		places = append(places, c.failurePlaces(p, c.records[i].Facts.Failure, result)...)
	}
	return places
}

// Registered is the role of the call that took a factory.
const Registered = "registered"

// Places returns the lines that have a part in any problem with e.
func Places(e registration.Entry) []registration.Place {
	places := []registration.Place{{Role: Registered, Position: e.Position}}
	if e.Definition.IsValid() {
		places = append(places, registration.Place{Role: "factory defined", Position: e.Definition})
	}
	return places
}

var stopRoles = map[registration.Cause]string{
	registration.Panicked:     "panicked",
	registration.Exited:       "exited",
	registration.UsedTooEarly: "used",
}

// failurePlaces returns the further lines of a failure, if p is about that failure.
func (c *check) failurePlaces(p judge.Problem, failure *judge.Failure, result *Result) []registration.Place {
	if failure == nil || failure.Cause != p.Cause {
		return nil
	}
	if at, stopped := c.stops[failure]; stopped {
		return []registration.Place{{Role: stopRoles[failure.Cause], Position: at}}
	}
	if failure.Cause == registration.SharedInstance {
		if other := result.find(p.Kind, failure.Detail); other != nil {
			return []registration.Place{{Role: "other name registered", Position: other.Site.position()}}
		}
	}
	return nil
}

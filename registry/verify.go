package registry

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/tfreg/tfreg/internal/library/intake"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// verify loads the sources, calls every factory once and collects the problems.
func verify(ctx context.Context, sources []intake.Source) *snapshot {
	s := new(snapshot)
	s.load(ctx, sources)

	// Sorting first makes the report the same on every run, whatever order a map
	// gave. Sorting again places the types that had no name before their probe.
	slices.SortFunc(s.records, compareRecords)
	for _, r := range s.records {
		r.fault = probes[r.Kind](ctx, r, s.providerName)
	}
	slices.SortFunc(s.records, compareRecords)

	for rest := s.records; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Kind == rest[0].Kind && rest[n].name == rest[0].name && rest[0].name != "" {
			n++
		}
		s.checkName(rest[:n])
		rest = rest[n:]
	}
	return s
}

func (s *snapshot) load(ctx context.Context, sources []intake.Source) {
	if len(sources) == 0 {
		s.problems = append(s.problems, Problem{
			Message: "the registry was never set; assign it the result of mapreg.New or initreg.Registry where the provider is made",
		})
	}
	for _, source := range sources {
		registrations, err := s.open(ctx, source)
		if err != nil {
			places := append([]Place{{"made", callPosition(source.Site)}}, panicPlace(err)...)
			s.problems = append(s.problems, Problem{Message: "the registry " + err.Error(), Places: places})
		}
		records := make([]record, len(registrations))
		s.records = slices.Grow(s.records, len(records))
		for i, r := range registrations {
			records[i] = record{Registration: r, order: len(s.records), name: r.Name}
			s.records = append(s.records, &records[i])
		}
	}
}

// open returns the registrations of a source, and takes the provider's name from
// the first. An error completes a sentence whose subject is the registry.
func (s *snapshot) open(ctx context.Context, source intake.Source) (_ []*intake.Registration, err error) {
	if source.Load == nil {
		return nil, errors.New("was merged from a nil or zero registry; make each part before calling Merge")
	}
	if isNil(source.Provider) {
		return nil, errors.New("was given a nil provider; pass the provider that embeds it")
	}
	doing := "has a provider whose Metadata method"
	defer catch(&err, &doing)
	name := ask(ctx, source.Provider.Metadata, provider.MetadataRequest{}).TypeName
	if !s.named {
		s.providerName, s.named = name, true
	}
	if name != s.providerName {
		return nil, fmt.Errorf("of provider %q was merged with one of provider %q; give every part the same provider", name, s.providerName)
	}
	return source.Load(name)
}

// checkName reports the problems of the records that share one kind and name.
func (s *snapshot) checkName(records []*record) {
	first := records[0]
	if err := typename.Validate(first.name); err != nil && (first.keyed() || first.name != "") {
		s.report(records, "has a name that Terraform cannot use: "+err.Error())
	}
	if len(records) > 1 {
		s.report(records, fmt.Sprintf("is registered %d times; remove or rename all but one", len(records)))
	}
	for i, r := range records {
		if r.fault != nil {
			s.report(records[i:i+1], r.fault.Error(), s.faultPlaces(r)...)
		}
	}
}

func (s *snapshot) report(records []*record, predicate string, more ...Place) {
	first := records[0]
	subject := first.Kind.Describe(first.name)
	if first.name == "" && !first.keyed() {
		subject = fmt.Sprintf("the %s at index %d of its slice", first.Kind.Info().Noun, first.Element-1)
	}
	var places []Place
	for _, e := range entries(records) {
		places = append(places, Place{"registered", e.Position})
		if e.Definition.IsValid() {
			places = append(places, Place{"factory defined", e.Definition})
		}
	}
	s.problems = append(s.problems, Problem{first.Kind, first.name, subject + " " + predicate, append(places, more...)})
}

// faultPlaces returns the places of r's fault that are not r's own.
func (s *snapshot) faultPlaces(r *record) []Place {
	var shared sharedInstanceError
	if errors.As(r.fault, &shared) {
		if other := s.find(r.Kind, shared.firstName); other != nil {
			return []Place{{"other name registered", callPosition(other.Site)}}
		}
	}
	return panicPlace(r.fault)
}

type sharedInstanceError struct{ firstName string }

func (e sharedInstanceError) Error() string {
	return fmt.Sprintf("shares one instance with %q; have the factory return a new one each time", e.firstName)
}

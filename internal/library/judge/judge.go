// Package judge decides what is wrong with a registry's registrations.
//
// It takes plain data, calls none of the provider's code and knows no SDK. The
// library fills in a [Registry] by running the provider, and regcheck by
// evaluating its source, so the two cannot disagree. Each adds its own positions
// to the problems.
package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Verdict is the result of judging a registry. With any problem, the registry
// serves nothing.
type Verdict struct {
	// Provider is the provider's type name, from the first source that tells it.
	Provider string
	// Order has the index of each registration, sorted by kind and name. It leaves
	// out those of a source that has a problem.
	Order []int
	// Renames has the sound renames, sorted by kind and old name. Each leads
	// straight to a registered name: of a chain a, b, c both a and b lead to c.
	Renames []Rename
	// Problems has those of the sources, then of the registrations in Order, and
	// then of the renames.
	Problems []Problem
}

// A Problem is one fault.
type Problem struct {
	Cause registration.Cause
	// Kind and Name are empty if the problem is not about one type, and Name is
	// if the type has none.
	Kind kind.Kind
	Name string
	// Message says what is wrong, with which type, and what to do.
	Message string
	// Sources, Registrations and Renames index what has a part in the problem.
	Sources, Registrations, Renames []int
}

// Judge returns every problem of r, which it does not change.
func Judge(r Registry) Verdict {
	j := &judge{Registry: r}
	j.checkSources()
	j.checkRegistrations()
	j.checkRenames()
	return j.verdict
}

type judge struct {
	Registry
	verdict Verdict
	// refused holds the indexes of the sources that have a problem.
	refused map[int]bool
}

func (j *judge) report(p Problem) { j.verdict.Problems = append(j.verdict.Problems, p) }

func (j *judge) checkRegistrations() {
	order := make([]int, 0, len(j.Registrations))
	for i := range j.Registrations {
		if !j.refused[j.Registrations[i].Source] {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(j.compare(a, b), a-b) })
	j.verdict.Order = order

	for rest := order; len(rest) > 0; {
		n := 1
		if j.Registrations[rest[0]].Name() != "" {
			for n < len(rest) && j.compare(rest[0], rest[n]) == 0 {
				n++
			}
		}
		j.checkName(rest[:n:n])
		rest = rest[n:]
	}
}

// compare orders two registrations by kind and name.
func (j *judge) compare(a, b int) int {
	other := &j.Registrations[b]
	return j.compareWith(a, other.Kind, other.Name())
}

func (j *judge) compareWith(i int, k kind.Kind, name string) int {
	r := &j.Registrations[i]
	if r.Kind != k {
		return kind.Compare(r.Kind, k)
	}
	return strings.Compare(r.Name(), name)
}

// find returns the index of the first registration of that kind and name.
func (j *judge) find(k kind.Kind, name string) (index int, found bool) {
	at, found := slices.BinarySearchFunc(j.verdict.Order, name, func(i int, name string) int { return j.compareWith(i, k, name) })
	if !found {
		return 0, false
	}
	return j.verdict.Order[at], true
}

// checkName reports the problems of the registrations that share one kind and name.
func (j *judge) checkName(group []int) {
	first := &j.Registrations[group[0]]
	if err := typename.Validate(first.Name()); err != nil && (first.keyed() || first.Name() != "") {
		j.reportType(group, registration.InvalidName, "has a name that Terraform cannot use: "+err.Error())
	}
	if len(group) > 1 {
		j.reportType(group, registration.Duplicate, fmt.Sprintf("is registered %d times; remove or rename all but one", len(group)))
	}
	for _, i := range group {
		if cause, predicate := j.fault(&j.Registrations[i]); cause != "" {
			j.reportType([]int{i}, cause, predicate)
		}
	}
}

// fault returns what is wrong with one registration alone, if anything. The
// predicate completes a sentence whose subject is the type.
func (j *judge) fault(r *Registration) (cause registration.Cause, predicate string) {
	const unnamed = "gets no name from the Metadata method of %s; give it one there, or %s"
	switch {
	case r.Failure != nil:
		return r.Failure.Cause, r.Failure.ofType()
	case j.SDKv2:
		return "", ""
	case r.Metadata == "" && !r.keyed():
		return registration.Unnamed, fmt.Sprintf(unnamed, r.GoType, "register it under a key")
	case r.Metadata == "" && r.Name() != r.Prefix:
		return registration.Unnamed, fmt.Sprintf(unnamed, r.GoType, "embed registry.Named"+r.Kind.Info().Interface+" in that type and return a pointer")
	case r.Prefix+r.Metadata == r.Name():
		return "", ""
	case r.Prefix != "":
		return registration.NameMismatch, fmt.Sprintf("is named %q by the wrapper's prefix %q and the Metadata method of %s; make the key and that name agree",
			r.Prefix+r.Metadata, r.Prefix, r.GoType)
	default:
		return registration.NameMismatch, fmt.Sprintf("is named %q by the Metadata method of %s; make the key and Metadata agree", r.Metadata, r.GoType)
	}
}

func (j *judge) reportType(group []int, cause registration.Cause, predicate string) {
	first := &j.Registrations[group[0]]
	subject := first.Kind.Describe(first.Name())
	if first.Name() == "" && !first.keyed() {
		subject = fmt.Sprintf("the %s at index %d of its slice", first.Kind.Info().Noun, first.Element-1)
	}
	j.report(Problem{Cause: cause, Kind: first.Kind, Name: first.Name(), Message: subject + " " + predicate, Registrations: slices.Clone(group)})
}

// ofType completes a sentence whose subject is the type.
func (f Failure) ofType() string {
	switch {
	case f.Cause == registration.NilFactory:
		return "has a nil factory"
	case f.Cause == registration.SharedInstance:
		return fmt.Sprintf("shares one instance with %q; have the factory return a new one each time", f.Detail)
	case f.In == InValue:
		return "has a nil *schema.Resource in its map"
	case f.In == InMetadata:
		return "has a Metadata method that " + f.ofCode()
	default:
		return "has a factory that " + f.ofCode()
	}
}

// ofCode completes a sentence whose subject is the function that failed.
func (f Failure) ofCode() string {
	switch f.Cause {
	case registration.NilInstance:
		return "returns nil"
	case registration.Exited:
		return "calls runtime.Goexit, as t.Fatal does; have it return"
	case registration.UsedTooEarly:
		return "uses the registry while that is still being checked; use it later, in Schema or Configure"
	default:
		return "panics: " + f.Detail
	}
}

package schemadiff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// ProviderBlock stands in for a kind where a change is to the provider's own schema.
const ProviderBlock kind.Kind = "provider"

// A Result is what a comparison found, and what it had to leave out.
type Result struct {
	Changes     []Change      `json:"changes"`
	NotCompared []NotCompared `json:"not_compared"`
}

// A Target is the part of a provider that a change is about.
type Target struct {
	Kind kind.Kind `json:"kind"`
	// Name is empty if the target is the whole list of a kind.
	Name string `json:"name"`
	// Path joins the names of attributes and blocks with dots. It is empty for a whole type.
	Path string `json:"path"`
}

// A Change is one difference.
type Change struct {
	Rule     string `json:"rule"`
	Breaking bool   `json:"breaking"`
	Target
	Message  string           `json:"message"`
	Position filepos.Position `json:"position"`
	// Cure, if there is one, says how to make the change without breaking users.
	Cure string `json:"cure,omitempty"`
	// Env is the setting of an environment variable, if the change shows only under that: "CAMPUS_BETA=true".
	Env string `json:"env,omitempty"`
	// Allowed is the reason why the project lets this breaking change pass, if it does.
	Allowed string `json:"allowed,omitempty"`
	// LikelyRenamedTo is, for a removed type, a new one with the same attributes.
	LikelyRenamedTo string `json:"likely_renamed_to,omitempty"`
}

// NotCompared is a fact that may or may not have changed.
type NotCompared struct {
	Target
	// Fact is the key of the fact in "regcheck schema --extended", or "*" for all of them.
	Fact tfschema.Fact `json:"fact"`
	// Differs says that the sides are known to differ here, but not to what effect.
	Differs bool `json:"differs"`
	// Reason says why the fact is unknown on one side, and Position where.
	Reason   string           `json:"reason"`
	Cure     string           `json:"cure,omitempty"`
	Position filepos.Position `json:"position"`
}

// Sort orders a result by kind, name and path.
func (r *Result) Sort() {
	slices.SortStableFunc(r.Changes, func(a, b Change) int { return a.compare(b.Target) })
	slices.SortStableFunc(r.NotCompared, func(a, b NotCompared) int { return a.compare(b.Target) })
}

func (t Target) compare(u Target) int {
	return cmp.Or(kind.Compare(t.Kind, u.Kind), cmp.Compare(t.Name, u.Name), cmp.Compare(t.Path, u.Path))
}

// describeType gives the target's type as messages do: resource "campus_room".
func (t Target) describeType() string {
	switch {
	case t.Kind == ProviderBlock:
		return "provider " + strconv.Quote(t.Name)
	case t.Kind == Variable:
		return "the types behind the variable " + strconv.Quote(t.Name)
	case t.Name == "":
		return "the list of " + t.Kind.Info().Noun + "s"
	}
	return t.Kind.Describe(t.Name)
}

// String gives the target as messages do: resource "campus_room": "door.width".
func (t Target) String() string {
	if t.Path == "" {
		return t.describeType()
	}
	return t.describeType() + ": " + strconv.Quote(t.Path)
}

// A subject is what the rules are reporting on: a type, or a part of one.
type subject struct {
	*comparison
	Target
	// noun says what the part is, such as "attribute". It is empty for a whole type.
	noun     string
	position filepos.Position
	unknown  sides
	// lostGaps are the gaps that a change has reported already.
	lostGaps []*tfschema.Gap
}

// part returns the subject for a part of s's type, which is at s's place unless it has its own.
func (s *subject) part(noun, path string, position filepos.Position, unknown sides) *subject {
	return &subject{
		comparison: s.comparison, Target: Target{s.Kind, s.Name, path},
		noun: noun, position: cmp.Or(position, s.position), unknown: unknown,
	}
}

// report adds a change. The message goes on from the subject: "is now required".
// Text of the provider's must be quoted in it, which lets the formats keep it as text.
func (s *subject) report(rule *rules.Rule, format string, args ...any) *Change {
	message := s.describeType()
	if s.noun != "" {
		message += ": " + s.noun
	}
	if s.Path != "" {
		message += " " + strconv.Quote(s.Path)
	}
	message += " " + fmt.Sprintf(format, args...)
	s.Changes = append(s.Changes, Change{Rule: rule.Name, Breaking: rule.Severity == rules.Breaking, Target: s.Target, Message: message, Position: s.position})
	return &s.Changes[len(s.Changes)-1]
}

// maxListed is how many values a message spells out.
const maxListed = 8

// list joins values for a message, as they are.
func list[T ~string](values []T) string {
	words := make([]string, 0, maxListed+1)
	for _, v := range values[:min(len(values), maxListed)] {
		words = append(words, string(v))
	}
	if len(values) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(words, ", "), len(values)-maxListed)
	}
	return strings.Join(words, ", ")
}

// quotedList joins names for a message, each in quotes.
func quotedList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return list(quoted)
}

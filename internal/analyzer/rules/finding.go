package rules

import (
	"cmp"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Severity says whether a finding fails the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	// Breaking and Harmless are those of the changes that diff reports.
	Breaking Severity = "breaking"
	Harmless Severity = "harmless"
)

// A Finding is one fault, at the place where a person would mend it.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Kind and Name are empty when the finding is not about one kind, or one name.
	Kind kind.Kind `json:"kind"`
	Name string    `json:"name"`
	// Path is the attribute that it is about, if any: the names of its parents and its own, joined with dots.
	Path     string             `json:"path,omitempty"`
	Position inventory.Position `json:"position"`
	Related  []inventory.Note   `json:"related"`
	// Cure says what to do.
	Cure string `json:"cure"`
}

// sorted orders findings by place, and drops the repeats that come from
// providers that share code.
func sorted(findings []Finding) []Finding {
	slices.SortFunc(findings, compareFindings)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return compareFindings(a, b) == 0 })
}

func compareFindings(a, b Finding) int {
	if order := a.Position.Compare(b.Position); order != 0 {
		return order
	}
	return cmp.Or(
		cmp.Compare(a.Rule, b.Rule),
		cmp.Compare(a.Message, b.Message),
		cmp.Compare(a.Kind, b.Kind),
		cmp.Compare(a.Cure, b.Cure),
		slices.CompareFunc(a.Related, b.Related, func(a, b inventory.Note) int {
			return cmp.Or(a.Position.Compare(b.Position), cmp.Compare(a.Message, b.Message))
		}),
	)
}

// A line is a position without its column.
type line struct {
	file   string
	number int
}

func lineOf(p inventory.Position) line { return line{p.File, p.Line} }

package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/regcheck"
)

var detailColumns = map[regcheck.Detail]column{
	regcheck.Deprecated: {"Deprecated", wordCell},
	regcheck.Importable: {"Importable", wordCell},
	regcheck.Documented: {"Documented", wordCell},
	regcheck.EnabledBy:  {"Enabled by", codeCell},
	regcheck.Owners:     {"Owners", codeCell},
}

// withDetails returns some columns, and then one for each detail that the report has.
func withDetails(r *regcheck.Report, columns ...column) []column {
	for _, detail := range r.Details {
		columns = append(columns, detailColumns[detail])
	}
	return columns
}

// detailCells returns a cell for each detail that the report has. An answer is spelt by a function, or as unknown.
func detailCells(r *regcheck.Report, e regcheck.Registration, spell func(bool) string, unknown string) []string {
	answer := func(value *bool) string {
		if value == nil {
			return unknown
		}
		return spell(*value)
	}
	return mapped(r.Details, func(detail regcheck.Detail) string {
		switch detail {
		case regcheck.Deprecated:
			return answer(e.Deprecated)
		case regcheck.Importable:
			return answer(e.Importable)
		case regcheck.Documented:
			return answer(e.Documented)
		case regcheck.EnabledBy:
			return strings.Join(e.EnabledBy, " ")
		}
		return strings.Join(e.Owners, " ")
	})
}

// listed returns the types that get a row: those that are served, and those that a variable would turn on.
func listed(p regcheck.Provider) []regcheck.Registration {
	if len(p.Optional) == 0 {
		return p.Registrations
	}
	all := slices.Concat(p.Registrations, p.Optional)
	slices.SortStableFunc(all, func(a, b regcheck.Registration) int {
		return cmp.Or(kind.Compare(kind.Kind(a.Kind), kind.Kind(b.Kind)), cmp.Compare(a.Name, b.Name))
	})
	return all
}

// Package report prints results: a report of package regcheck, a diff, or a history.
// Each format has a file, and so has each result that needs more than that.
package report

import (
	"fmt"
	"strings"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/regcheck"
)

// place gives a position as file:line.
func place(p regcheck.Position) string {
	if p.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// exactPlace gives a position as the compiler does.
func exactPlace(p regcheck.Position) string {
	if p.File == "" {
		return "-"
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// noun gives a kind in prose.
func noun(k regcheck.Kind) string { return kind.Kind(k).Info().Noun }

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

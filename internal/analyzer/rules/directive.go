package rules

import (
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

const ignore = "ignore"

// A directive is a comment of the form //regcheck:VERB RULE reason.
type directive struct {
	target
	verb      string
	hasReason bool
	position  inventory.Position
}

// A target is what a directive silences: one rule on one line.
type target struct {
	rule string
	line line
}

func directives(comments []inventory.Comment) []directive {
	alone := map[line]bool{}
	for _, c := range comments {
		alone[lineOf(c.Position)] = c.Alone
	}
	list := make([]directive, len(comments))
	for i, c := range comments {
		covered := lineOf(c.Position)
		for alone[covered] {
			covered.number++
		}
		words := append(strings.Fields(c.Text), "", "", "")
		list[i] = directive{target{words[1], covered}, words[0], words[2] != "", c.Position}
	}
	return list
}

// targets returns each way to silence a finding.
func targets(f Finding) []target {
	list := []target{{f.Rule, lineOf(f.Position)}}
	for _, note := range f.Related {
		list = append(list, target{f.Rule, lineOf(note.Position)})
	}
	return list
}

// unsilenced drops the findings that a well-formed directive covers.
func unsilenced(findings []Finding, comments []inventory.Comment) []Finding {
	silenced := map[target]bool{}
	for _, d := range directives(comments) {
		if d.verb == ignore && d.hasReason {
			silenced[d.target] = true
		}
	}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		return slices.ContainsFunc(targets(f), func(t target) bool { return silenced[t] })
	})
}

package schemadiff

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// NoLongerKnown keeps a change from passing because regcheck cannot read it.
var NoLongerKnown = &rules.Rule{
	Name: "no-longer-known", Severity: rules.Breaking,
	Summary: "Something that regcheck knew in the base is now unknown.",
	Doc: `It may hide a breaking change, so it fails like one. Most often the code now uses a module that
is not downloaded, and the cure gives the command. What can break nobody is only listed as not
compared: a description, and diff suppression where the base had none.`,
}

// sides are the unknown facts of one node in the base and in the head.
type sides struct{ base, head tfschema.Unknown }

// knows reports whether both sides know all the facts, and records each that they do not.
func (s *subject) knows(facts ...tfschema.Fact) bool {
	known := true
	for _, fact := range facts {
		known = s.knowsIn(s.unknown, fact) && known
	}
	return known
}

func (s *subject) knowsIn(node sides, fact tfschema.Fact) bool {
	before, after := node.base.Gap(fact), node.head.Gap(fact)
	switch {
	case before == nil && after == nil:
		return true
	case after == nil:
		s.leaveOut(fact, before)
	case before == nil && !isWording(fact):
		s.lose(fact, after)
	default:
		s.leaveOut(fact, after)
	}
	return false
}

func isWording(fact tfschema.Fact) bool {
	switch fact {
	case tfschema.FactDescription, tfschema.FactSummary, tfschema.FactName, tfschema.FactDeprecated:
		return true
	}
	return false
}

// leaveOut records that a fact was not compared.
func (s *subject) leaveOut(fact tfschema.Fact, gap *tfschema.Gap) {
	entry := NotCompared{Target: s.Target, Fact: fact, Reason: gap.Message, Cure: gap.Cure, Position: gap.Position}
	if n := len(s.NotCompared); n == 0 || s.NotCompared[n-1] != entry {
		s.NotCompared = append(s.NotCompared, entry)
	}
}

// cannotJudge records that a fact differs in a way whose effect lies in the provider's own code.
func (s *subject) cannotJudge(fact tfschema.Fact, reason string) {
	s.leaveOut(fact, &tfschema.Gap{Message: reason, Position: s.position})
	s.NotCompared[len(s.NotCompared)-1].Differs = true
}

// lose reports that a fact is no longer known, once for each cause.
func (s *subject) lose(fact tfschema.Fact, gap *tfschema.Gap) {
	s.leaveOut(fact, gap)
	if slices.Contains(s.lostGaps, gap) {
		return
	}
	s.lostGaps = append(s.lostGaps, gap)
	if fact == tfschema.FactAll {
		s.report(NoLongerKnown, "can no longer be compared: %q", gap.Message).Cure = gap.Cure
	} else {
		s.report(NoLongerKnown, "can no longer be compared in %q: %q", fact, gap.Message).Cure = gap.Cure
	}
}

package schemas

import (
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/gaps"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// A gapTable has the gaps of one evaluation. They get their words only if it turns out to be the last.
type gapTable struct {
	gaps map[gapKey]*tfschema.Gap
	// causes has the cause of each gap, for the plan to be widened by.
	causes []*eval.Cause
	// listGaps are the gaps that come from the first phase.
	listGaps []*tfschema.Gap
}

type gapKey struct {
	cause eval.Cause
	// unit is set if the cause is not in the provider's own code, and so the gap is shown at the unit.
	unit *unit
}

func newGapTable() gapTable { return gapTable{gaps: map[gapKey]*tfschema.Gap{}} }

// gap returns the gap for a cause, or nil for none.
func (r *reader) gap(cause *eval.Cause) *tfschema.Gap {
	if cause == nil {
		return nil
	}
	key := gapKey{cause: *cause}
	if !r.Prog.IsOwn(cause.Node) {
		key.unit = r.unit
	}
	if r.gaps[key] == nil {
		r.gaps[key], r.causes = &tfschema.Gap{}, append(r.causes, cause)
	}
	return r.gaps[key]
}

// structuralFacts are those that a replica has placeholders for, which its SDK's validation looks at.
var structuralFacts = []tfschema.Fact{
	tfschema.FactAll, tfschema.FactAttributes, tfschema.FactType, tfschema.FactNesting, tfschema.FactRequired, tfschema.FactOptional,
	tfschema.FactComputed, tfschema.FactWriteOnly, tfschema.FactMinItems, tfschema.FactMaxItems, tfschema.FactVersion,
	tfschema.FactParameters, tfschema.FactName, tfschema.FactReturn, tfschema.FactIdentity, tfschema.FactUpgraders,
}

// HasPlaceholder reports whether a node has an unknown that its replica has a placeholder for.
func HasPlaceholder(node tfschema.Unknown) bool {
	return slices.ContainsFunc(structuralFacts, func(fact tfschema.Fact) bool { return node[fact] != nil })
}

// mark notes that some facts of a node are unknown, unless cause is nil.
func (r *reader) mark(u *tfschema.Unknown, cause *eval.Cause, facts ...tfschema.Fact) {
	if cause == nil {
		return
	}
	gap := r.gap(cause)
	for _, fact := range facts {
		u.Mark(fact, gap)
		r.unit.replica.Partial = r.unit.replica.Partial || slices.Contains(structuralFacts, fact)
	}
}

func (r *reader) unmodelled(phrase string) *eval.Cause {
	return &eval.Cause{Why: eval.Unmodelled, Subject: phrase}
}

func editedAt(node ast.Node) *eval.Cause {
	return &eval.Cause{Why: eval.Unmodelled, Node: node, Subject: "what the provider's own server does to an SDK's schema"}
}

func (r *reader) listGap(gap inventory.Gap) *tfschema.Gap {
	r.listGaps = append(r.listGaps, &tfschema.Gap{Message: gap.Reason, Cure: gap.Cure, Position: gap.Position})
	return r.listGaps[len(r.listGaps)-1]
}

// explainGaps gives each gap its words. All that a download would cure get one command, for all the modules.
func (r *reader) explainGaps(ofLists []inventory.Gap) {
	for key, gap := range r.gaps {
		reason, cure := gaps.CauseOf("value", r.Prog, &key.cause)
		gap.Message, gap.Cure = "cannot tell this value: "+reason, cure
		if key.unit != nil {
			gap.Position = key.unit.tree.Position
		} else {
			gap.Position = r.Prog.PositionOf(key.cause.Node)
		}
	}
	all := slices.Concat(slices.Collect(maps.Values(r.gaps)), r.listGaps)
	modules := map[string]bool{}
	note := func(cure string) {
		if module, ok := strings.CutPrefix(cure, gaps.Download); ok {
			modules[module] = true
		}
	}
	for _, gap := range all {
		note(gap.Cure)
	}
	for _, gap := range ofLists {
		note(gap.Cure)
	}
	command := gaps.Download + strings.Join(slices.Sorted(maps.Keys(modules)), " ")
	for _, gap := range all {
		if strings.HasPrefix(gap.Cure, gaps.Download) {
			gap.Cure = command
		}
	}
}

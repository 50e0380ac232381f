// Package overwrite finds the implementations that a program loses in its maps.
//
// A Go map keeps one entry for each key. So when two implementations are put
// under one key, either the later overwrites the earlier, or a guard in the program
// refuses the later. The served list shows neither, so a [Detector] watches the evaluation.
package overwrite

import (
	"go/ast"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
)

// maxRefused is how many refused writes are kept for one entry.
const maxRefused = 96

// A Detector is the [eval.MapObserver] of one evaluation.
type Detector struct {
	replaced map[*eval.Step]*eval.Step
	refused  map[*eval.Step][]*eval.Step

	guards guardIndex
	// disarmed are the guards that made the program abort. They no longer find their key,
	// so that the program goes on and the map records both entries.
	disarmed map[*ast.IndexExpr]bool
	// lastGuard is the latest guard that found its key before the program aborted.
	lastGuard *ast.IndexExpr
}

// NewDetector returns a detector that has seen nothing.
func NewDetector() *Detector {
	return &Detector{
		replaced: map[*eval.Step]*eval.Step{},
		refused:  map[*eval.Step][]*eval.Step{},
		guards:   newGuardIndex(),
		disarmed: map[*ast.IndexExpr]bool{},
	}
}

// Continue takes over the guards that the detector of the previous evaluation, if there was one, disarmed.
func (d *Detector) Continue(previous *Detector) {
	if previous != nil {
		d.guards, d.disarmed = previous.guards, previous.disarmed
	}
}

// Replaced returns the write whose implementation a write overwrote, or nil.
func (d *Detector) Replaced(write *eval.Step) *eval.Step { return d.replaced[write] }

// Refused returns the later writes of a write's key that a guard prevented.
func (d *Detector) Refused(write *eval.Step) []*eval.Step { return d.refused[write] }

// Disarm is called after an evaluation. If a guard may have made the program abort,
// Disarm disarms it and reports that the program is to be evaluated again.
func (d *Detector) Disarm(m *eval.Machine) bool {
	if d.lastGuard == nil || len(m.Aborts) == 0 {
		return false
	}
	d.disarmed[d.lastGuard] = true
	return true
}

// Found implements [eval.MapObserver].
func (d *Detector) Found(m *eval.Machine, lookup *ast.IndexExpr, entry eval.MapEntry) (hide bool) {
	g := d.guards.at(m, lookup)
	if g == nil || d.disarmed[lookup] {
		return g != nil
	}
	if g.mayComplain && len(m.Aborts) == 0 {
		d.lastGuard = lookup
	}
	key, _ := eval.AsString(entry.Key)
	// A silent guard that leaves alone what other code has put there only fills in defaults.
	fillsIn := g.isSilent && entry.Origin.Node != ast.Node(g.write)
	if g.drops && !fillsIn && !isMerging(m, key) && len(d.Refused(entry.Origin)) < maxRefused && holdsCode(m, entry) {
		d.refused[entry.Origin] = append(d.Refused(entry.Origin), &eval.Step{Kind: eval.Write, Node: g.write, Prev: m.KeptTrail(), Key: key})
	}
	return false
}

// isMerging reports whether the key was just read from another map. A merge that
// adds only the absent keys means to keep the first entry.
func isMerging(m *eval.Machine, key string) bool {
	last := m.KeptTrail()
	return last != nil && last.Kind == eval.Read && last.Source.Key == key
}

// Stored implements [eval.MapObserver].
func (d *Detector) Stored(m *eval.Machine, write ast.Node, before, after eval.MapEntry) {
	// A write that was noted as refused takes place after all.
	if refused := d.Refused(before.Origin); len(refused) > 0 && refused[len(refused)-1].Node == write {
		d.refused[before.Origin] = refused[:len(refused)-1]
	}
	if after.Origin != before.Origin && before.Condition == nil && losesImplementation(m, before, after) && !d.guards.chooses(m, write) {
		d.replaced[after.Origin] = before.Origin
	}
}

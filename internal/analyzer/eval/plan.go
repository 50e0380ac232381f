package eval

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A Plan says how much of a program is evaluated. The first evaluation follows
// no dependency and skips what looks irrelevant, and what it leaves out shows
// up as unknowns. Refine widens the plan by those that the answer depends on.
type Plan struct {
	// opened has the dependencies that are followed, and relevant the types that turned out to matter.
	opened   map[string]bool
	relevant map[typeName]bool
	// required is the code that may lead to a write of a tracked package variable. It is never skipped.
	required load.Reach
	tracked  map[globalKey]bool
	mutable  map[string]bool
	// varOrder has the order of initialization, for the packages in which it matters.
	varOrder map[*load.Package][]*load.Decl
	// widened counts the refinements, by the class of cause that led to them.
	widened map[Why]int

	// wanted, in a selective plan, has the irrelevant expressions that are evaluated all the same.
	// isWhole says that all of them are.
	wanted  map[ast.Node]bool
	isWhole bool
	// costly has the modules that are not opened on demand.
	costly map[*load.Module]bool
	// reflected has the dependencies whose types are read, even in packages that are not opened.
	reflected map[*load.Module]bool
}

type typeName struct{ importPath, name string }

// processWriters are the standard library's ways to change what the program reads of its own process.
var processWriters = []funcName{
	{"os", "Setenv"}, {"os", "Unsetenv"}, {"os", "Clearenv"}, {"syscall", "Setenv"}, {"syscall", "Unsetenv"},
	{"flag", "Set"}, {"flag", "Lookup"}, {"flag", "VisitAll"}, {"flag", "CommandLine"}, {"os", "Args"},
}

// NewPlan returns the narrowest plan. No code that leads to the places given is skipped.
func NewPlan(prog *load.Program, writers []load.Span) *Plan {
	writers = slices.Clone(writers)
	for _, name := range processWriters {
		writers = append(writers, prog.Mentions(name.importPath, name.name)...)
	}
	return &Plan{
		opened:   map[string]bool{},
		relevant: map[typeName]bool{},
		required: prog.Reach(writers),
		tracked:  map[globalKey]bool{},
		mutable:  map[string]bool{},
		varOrder: map[*load.Package][]*load.Decl{},
		widened:  map[Why]int{},
	}
}

// IsRequired reports whether a declaration may lead to a change of a package variable that matters.
func (p *Plan) IsRequired(decl *load.Decl) bool { return len(p.required[decl]) > 0 }

// Mutable returns the import paths of the packages with a variable that was used, and that some code may write.
func (p *Plan) Mutable() map[string]bool { return p.mutable }

// Refine widens the plan after an evaluation, given the causes that kept the
// answer from being known. It reports whether to evaluate again.
func (m *Machine) Refine(causes []*Cause) bool {
	widened := map[Why]bool{}
	for _, cause := range causes {
		if m.widen(cause) {
			widened[cause.Why] = true
		}
	}
	// One unknown can hide the next, at the cost of a round for each. After a few such
	// rounds, the plan is widened by all the causes of that class at once.
	for why := range widened {
		m.plan.widened[why]++
	}
	if widened[Untracked] && m.plan.widened[Untracked] > maxNarrowRounds {
		for cause, g := range m.untracked {
			if g.writers != nil {
				m.widen(cause)
			}
		}
	}
	if widened[Skipped] && m.plan.wanted != nil && m.plan.widened[Skipped] > maxNarrowRounds {
		m.plan.isWhole = true
	}
	if widened[Outside] && m.plan.widened[Outside] > maxNarrowRounds {
		modules := map[*load.Module]bool{}
		for importPath := range m.plan.opened {
			modules[m.prog.ModuleOf(importPath)] = true
		}
		for _, cause := range m.OutsideCalls {
			if modules[m.prog.ModuleOf(cause.Package)] {
				m.widen(cause)
			}
		}
	}
	if widened[Outside] && m.cfg.Isolated == nil {
		m.plan.retrack(m.prog)
	}
	return len(widened) > 0 || m.reordered || m.restarted
}

// retrack is called when more source has been read, which may lead to the variables of dependencies in new ways.
func (p *Plan) retrack(prog *load.Program) {
	isDependency := func(decl *load.Decl) bool { return !decl.File.Package.IsModel() && !decl.File.Package.Module.Local }
	var places []load.Span
	for decl, leading := range p.required {
		if isDependency(decl) && len(leading) > 0 {
			places = append(places, leading[0])
		}
	}
	p.required.Add(prog.Reach(places))
	maps.DeleteFunc(p.tracked, func(key globalKey, _ bool) bool { return isDependency(key.decl) })
}

// maxNarrowRounds is how often a plan is widened by no more than it must.
const maxNarrowRounds = 2

// widen makes the plan evaluate what is behind a cause, and reports whether that is new.
func (m *Machine) widen(cause *Cause) bool {
	plan := m.plan
	switch key, g := (typeName{cause.Package, cause.Subject}), m.untracked[cause]; {
	case cause.Why == Outside && !m.Follows(cause.Package) && !m.cfg.Harmless(cause.Package) && m.isReadable(cause.Package):
		plan.opened[cause.Package] = true
	case cause.Why == Outside && m.late[cause.Package]:
		delete(m.late, cause.Package) // It was opened too late for this use.
	case cause.Why == Skipped && plan.wanted != nil && !plan.wanted[cause.Node]:
		plan.wanted[cause.Node] = true
		clear(plan.tracked) // A variable may have held the skipped value, which nothing could write to.
	case cause.Why == Skipped && plan.wanted == nil && !plan.relevant[key]:
		plan.relevant[key] = true
		clear(plan.tracked) // Writes to values of the type did not count so far.
	case g != nil && !plan.tracked[g.globalKey]:
		if g.writers == nil {
			g.writers = m.prog.Mentions(cause.Package, g.name)
		}
		reach, _ := m.prog.Extend(plan.required, g.writers, func(*load.Decl) bool { return true })
		plan.required.Add(reach)
		plan.tracked[g.globalKey] = true
	default:
		return false
	}
	return true
}

func (m *Machine) isReadable(importPath string) bool {
	pkg := m.prog.Package(importPath)
	return pkg != nil && pkg.Err == nil
}

// maxTracked is how many functions may lead to a variable's writers before it
// is cheaper to wait and see whether the variable matters.
const maxTracked = 400

// track makes sure, when a package variable is first used, that skipping code
// cannot hide a write to it. Either no code that may lead to a write is ever
// skipped, or the variable is unknown.
func (m *Machine) track(g *global) {
	pkg := g.decl.File.Package
	if pkg.IsModel() {
		return
	}
	if !pkg.Module.Local {
		m.StatefulModules[pkg.Module] = true
	}
	if m.plan.tracked[g.globalKey] {
		return
	}
	if isWhollyUnknown(m.peek(&g.cell)) {
		// No write matters until the program assigns something known to it, so its writers are looked for only then.
		g.cell.setEscaped(m.untrack(g))
		return
	}
	g.writers = m.writersAmong(&g.cell, m.prog.Mentions(pkg.Path, g.name))
	if len(g.writers) > 0 && m.cfg.Isolated == nil {
		m.plan.mutable[pkg.Path] = true
	}
	if m.mayBeStale(g) {
		m.escapeCell(&g.cell, &Cause{Why: Outside, Node: m.Here(), Package: pkg.Path, Subject: g.name})
		return
	}
	functions := 0
	reach, ok := m.prog.Extend(m.plan.required, g.writers, func(decl *load.Decl) bool {
		if decl.Tok != token.FUNC || decl.RunsAtStart() || m.plan.isWhole {
			return true
		}
		functions++
		return functions <= maxTracked && !m.widelyUsed[decl] && m.irrelevantResult(m.ResultTypes(decl)) == nil
	})
	for decl := range reach {
		if ok && slices.ContainsFunc(m.skipped[decl], reach.Touches) {
			ok = false
		}
	}
	if ok {
		m.plan.required.Add(reach)
		m.plan.tracked[g.globalKey] = true
		return
	}
	if functions > maxTracked {
		for decl := range reach {
			m.widelyUsed[decl] = !decl.RunsAtStart() && m.plan.required[decl] == nil
		}
	}
	m.escapeCell(&g.cell, m.untrack(g))
}

// untrack returns the cause for a package variable that skipped code may write.
func (m *Machine) untrack(g *global) *Cause {
	cause := &Cause{Why: Untracked, Node: m.Here(), Package: g.decl.File.Package.Path, Subject: g.name}
	m.untracked[cause] = g
	return cause
}

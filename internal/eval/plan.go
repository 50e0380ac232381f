package eval

import (
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/load"
)

// A Plan says how much of a program is evaluated. The first evaluation follows
// no dependency and skips what looks irrelevant, and what it leaves out shows
// up as unknowns. Refine widens the plan by those that the answer depends on.
type Plan struct {
	// opened has the dependencies that are followed, and relevant the irrelevant types that are not.
	opened, relevant map[string]bool
	// hot is the code that may change a guarded package variable. It is never skipped.
	hot     load.Reach
	guarded map[globalKey]bool
}

// NewPlan returns the narrowest plan. No code that leads to the places given is skipped.
func NewPlan(prog *load.Program, writers []load.Span) *Plan {
	return &Plan{map[string]bool{}, map[string]bool{}, prog.Reach(writers), map[globalKey]bool{}}
}

// IsHot reports whether a declaration may lead to a change of a package variable that matters.
func (p *Plan) IsHot(decl *load.Decl) bool { return len(p.hot[decl]) > 0 }

// Refine widens the plan after an evaluation, given the causes that kept the
// answer from being known. It reports whether to evaluate again.
func (m *Machine) Refine(causes []*Cause) bool {
	again := false
	for _, cause := range causes {
		switch key := cause.Package + "." + cause.Subject; cause.Why {
		case Outside:
			if !m.Follows(cause.Package) && !m.cfg.Harmless(cause.Package) && m.isReadable(cause.Package) {
				m.plan.opened[cause.Package], again = true, true
			}
		case Skipped:
			m.plan.relevant[key], again = true, again || !m.plan.relevant[key]
		case Unguarded:
			if g := m.unguarded[cause]; !m.plan.guarded[g.globalKey] {
				reach, _ := m.prog.Extend(m.plan.hot, g.writers, func(*load.Decl) bool { return true })
				m.plan.hot.Add(reach)
				m.plan.guarded[g.globalKey], again = true, true
			}
		default:
		}
	}
	return again
}

func (m *Machine) isReadable(importPath string) bool {
	pkg := m.prog.Package(importPath)
	return pkg != nil && pkg.Err == nil
}

// maxGuarded is how many functions may lead to a variable's writers before it
// is cheaper to wait and see whether the variable matters.
const maxGuarded = 400

// guard makes sure, when a package variable is first used, that skipping code
// cannot hide a write to it. Either no code that may lead to a write is ever
// skipped, or the variable is unknown.
func (m *Machine) guard(g *global) {
	pkg := g.decl.File.Package
	if pkg.IsModel() {
		return
	}
	if !pkg.Module.Local && m.isShared(&g.cell) {
		m.StatefulModules[pkg.Module] = true
	}
	if m.plan.guarded[g.globalKey] {
		return
	}
	g.writers = slices.DeleteFunc(m.prog.Mentions(pkg.Path, g.name), func(name load.Span) bool {
		return !m.mayChange(m.useOf(&g.cell, name))
	})
	functions := 0
	reach, ok := m.prog.Extend(m.plan.hot, g.writers, func(decl *load.Decl) bool {
		if decl.Tok != token.FUNC || decl.RunsAtStart() {
			return true
		}
		functions++
		return functions <= maxGuarded && !m.widelyUsed[decl] && m.irrelevantResult(decl) == nil
	})
	for decl := range reach {
		if ok && slices.ContainsFunc(m.skipped[decl], reach.Touches) {
			ok = false
		}
	}
	if ok {
		m.plan.hot.Add(reach)
		m.plan.guarded[g.globalKey] = true
		return
	}
	if functions > maxGuarded {
		for decl := range reach {
			m.widelyUsed[decl] = !decl.RunsAtStart() && m.plan.hot[decl] == nil
		}
	}
	cause := &Cause{Why: Unguarded, Node: m.Here(), Package: pkg.Path, Subject: g.name}
	m.unguarded[cause] = g
	m.loseCell(&g.cell, cause)
}

package inspect

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/eval"
	"github.com/tfreg/tfreg/internal/load"
)

// readProviders reads each selected main package that serves a provider.
func (p *project) readProviders() error {
	var mains, unserved []*reading
	for _, pkg := range p.prog.Selected {
		if pkg.Err != nil && (pkg.Name == "" || pkg.Name == "main") && slices.ContainsFunc(pkg.Imports, hasServe) {
			return pkg.Err
		} else if !p.isServer(pkg) {
			continue
		}
		linked, err := p.prog.Link(pkg)
		if err != nil {
			return err
		}
		r, err := p.read(linked, nil)
		if err != nil {
			return err
		}
		// A tool may share code with a provider, and yet not serve it.
		if r.serve != nil || r.halt != nil || pkg.Dir == pkg.Module.Dir {
			mains = append(mains, r)
		} else {
			unserved = append(unserved, r)
		}
	}
	if p.readings = mains; len(mains) == 0 {
		p.readings = unserved
	}
	return nil
}

// isServer reports whether a package is a main package that may serve a provider:
// its main function leads to a Serve call, or is a provider module's and so may
// leave that call to a dependency.
func (p *project) isServer(pkg *load.Package) bool {
	main := pkg.Lookup("main")
	if pkg.Name != "main" || main == nil {
		return false
	}
	if p.goal[main] != nil {
		return true
	}
	for decl := range p.goal {
		// A command-line library may get the way to Serve from an initializer.
		if decl.RunsAtStart() {
			if linked, _ := p.prog.Link(pkg); slices.Contains(linked, decl.File.Package) {
				return true
			}
		}
	}
	return strings.HasPrefix(load.Base(pkg.Path), "terraform-provider-") &&
		slices.ContainsFunc(pkg.Imports, func(importPath string) bool { return !p.prog.IsStandard(importPath) })
}

// noProvider explains why the selection has no provider.
func (p *project) noProvider() error {
	where := strings.Join(p.opts.Patterns, " ")
	hint := "no main package there calls Serve of the framework, SDKv2 or terraform-plugin-go"
	relative := func(dir string) string {
		rel, _ := filepath.Rel(p.prog.WorkDir, dir)
		return cmp.Or(rel, dir)
	}
	if i := slices.IndexFunc(p.prog.Local, p.isServer); i >= 0 {
		hint = "the module's provider is in " + relative(p.prog.Local[i].Dir) + ": name that folder"
	} else if i := slices.IndexFunc(p.prog.Selected, func(pkg *load.Package) bool { return pkg.Err != nil }); i >= 0 {
		return p.prog.Selected[i].Err
	} else if len(p.prog.Nested) > 0 {
		hint += "; to look in a nested module, such as " + relative(p.prog.Nested[0]) + ", name its folder"
	}
	return fmt.Errorf("no provider in %s: %s", cmp.Or(where, "the current folder or below it"), hint)
}

// maxRounds bounds how often a provider is evaluated with a wider plan.
const maxRounds = 40

// read evaluates the provider whose main package is the last of linked, as
// often as the plan widens. A nil plan is the narrowest.
func (p *project) read(linked []*load.Package, plan *eval.Plan) (*reading, error) {
	if plan == nil {
		plan = eval.NewPlan(p.prog, initregCalls(p.prog))
	}
	for round := 1; ; round++ {
		r := &reading{project: p, linked: linked, plan: plan, local: map[ast.Node]bool{}}
		r.m = eval.New(p.ctx, p.prog, eval.Config{
			Env: p.opts.Env, Natives: r.natives(), Harmless: isHarmless, Irrelevant: isSchema, Goal: p.goal,
		}, plan)
		var err error
		if r.halt, err = r.m.Run(linked); err != nil {
			return nil, err
		}
		r.doubtDependencies()
		again := false
		if r.halt == nil {
			if r.halt, err = r.m.Do(func() { again = r.m.Refine(r.causes()) }); err != nil {
				return nil, err
			}
		}
		if again && round == maxRounds {
			r.halt = &eval.Cause{Why: eval.Exhausted, Subject: fmt.Sprintf("the list depends on a chain of more than %d packages", maxRounds)}
		}
		if !again || r.halt != nil {
			r.place()
			return r, nil
		}
	}
}

// doubtDependencies notes the dependencies that could register without being
// handed anything, because the registry is not the provider's own.
func (r *reading) doubtDependencies() {
	stateful := r.m.StatefulModules
	usesInitreg := len(r.prog.Mentions(initregPath, "Registry")) > 0 && slices.ContainsFunc(r.linked, func(pkg *load.Package) bool {
		return slices.Contains(pkg.Imports, initregPath)
	})
	suspect := func(cause *eval.Cause, at *load.Span) {
		r.doubts = append(r.doubts, &doubt{what: "whether a dependency registers anything", cause: cause, at: at})
	}
	for _, pkg := range r.linked {
		for _, file := range pkg.Files {
			for _, imp := range file.Imports {
				if imp.Name != "_" || r.m.Follows(imp.Path) || r.prog.IsStandard(imp.Path) || isHarmless(imp.Path) {
					continue
				}
				if usesInitreg || r.prog.IsLocal(imp.Path) || stateful[r.prog.ModuleOf(imp.Path)] {
					suspect(&eval.Cause{Why: eval.Outside, Package: imp.Path, Subject: "init"}, &imp.Span)
				}
			}
		}
	}
	calls := slices.SortedFunc(maps.Keys(r.m.OutsideCalls), func(a, b ast.Node) int {
		return comparePositions(r.positionOf(a), r.positionOf(b))
	})
	for _, node := range calls {
		switch cause := r.m.OutsideCalls[node]; {
		case r.serve == nil && r.halt == nil:
			r.doubts = append(r.doubts, &doubt{what: "whether a dependency serves the provider", cause: cause})
		case stateful[r.prog.ModuleOf(cause.Package)], usesInitreg && strings.HasPrefix(cause.Subject, "Register"):
			suspect(cause, nil)
		}
	}
}

func (r *reading) causes() []*eval.Cause {
	causes := make([]*eval.Cause, len(r.doubts))
	for i, d := range r.doubts {
		causes[i] = d.cause
	}
	return causes
}

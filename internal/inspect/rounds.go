package inspect

import (
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/eval"
	"github.com/tfreg/tfreg/internal/load"
)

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
		for _, cause := range slices.Backward(r.m.Unfollowed) {
			r.doubts = slices.Insert(r.doubts, 0, &doubt{what: "what is registered", cause: cause})
		}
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
				if usesInitreg || stateful[r.prog.ModuleOf(imp.Path)] || r.mayImportProvider(imp.Path) {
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

// mayImportProvider reports whether a package that was not followed may import one of the provider's own.
func (r *reading) mayImportProvider(importPath string) bool {
	if pkg := r.prog.Package(importPath); pkg != nil {
		return slices.ContainsFunc(pkg.Imports, r.prog.IsLocal)
	}
	mod := r.prog.ModuleOf(importPath)
	return mod != nil && (mod.Local || mod.Replacement != "" || strings.HasPrefix(importPath, r.main().Module.Path+"/"))
}

func (r *reading) causes() []*eval.Cause {
	causes := make([]*eval.Cause, len(r.doubts))
	for i, d := range r.doubts {
		causes[i] = d.cause
	}
	return causes
}

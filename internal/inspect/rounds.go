package inspect

import (
	"fmt"
	"go/ast"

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
		for _, cause := range r.m.Unfollowed {
			r.doubt("", "what is registered", cause, nil)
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

func (r *reading) causes() []*eval.Cause {
	causes := make([]*eval.Cause, len(r.doubts))
	for i, d := range r.doubts {
		causes[i] = d.cause
	}
	return causes
}

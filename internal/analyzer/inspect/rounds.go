package inspect

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/load"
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
		r := &reading{project: p, linked: linked, plan: plan, local: map[ast.Node]bool{}, registrations: map[eval.Value]*entry{}}
		r.m = eval.New(p.ctx, p.prog, eval.Config{
			Env: p.environment(), Natives: r.natives(), Harmless: isPluginLibrary, Irrelevant: isSchema, Goal: p.goal,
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
			halt, err := r.m.Do(r.place)
			r.halt = cmp.Or(r.halt, halt)
			return r, err
		}
	}
}

// environment returns the variables that the provider sees: those that Terraform always sets, and the user's.
func (p *project) environment() map[string]string {
	env := map[string]string{
		"TF_PLUGIN_MAGIC_COOKIE":   "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		"PLUGIN_PROTOCOL_VERSIONS": "5,6",
	}
	maps.Copy(env, p.opts.Env)
	return env
}

func (r *reading) causes() []*eval.Cause {
	causes := make([]*eval.Cause, len(r.doubts))
	for i, d := range r.doubts {
		causes[i] = d.cause
	}
	return causes
}

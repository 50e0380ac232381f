package ask

import (
	"context"
	"fmt"
	"go/token"
	"maps"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/overwrite"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// maxRounds bounds how often a provider is evaluated with a wider plan.
const maxRounds = 40

// A Reader reads the providers of one program.
type Reader struct {
	Prog source.Program
	// Env has the variables that the user sets for the provider.
	Env map[string]string
	// AnyBuild is as in eval.Config.
	AnyBuild bool
	// WatchLoops fills Reading.Visits. WatchTables fills Reading.Overwrites even in the evaluation that reads the schemas.
	WatchLoops, WatchTables bool
	// Goal is the code that may lead to a Serve call.
	Goal load.Reach
	// Schemas is set for the evaluation that reads the schemas, too.
	Schemas SchemaAsker

	// envProbe is set while Switches tries whether variables matter.
	envProbe *eval.EnvProbe
	// anyMachine is as in eval.Config.
	anyMachine bool
}

// A SchemaAsker calls the code that gives a provider's schemas, when its SDK would.
type SchemaAsker interface {
	// AskSchema calls a method of an entry's instance or, with no entry, of the provider. It
	// reports false if it has no use for the answer, and so leaves the call to the reading.
	AskSchema(r *Reading, e *Entry, v eval.Value, method string) bool
	// AskSchemaFunc is AskSchema for the SchemaFunc of an SDKv2 type.
	AskSchemaFunc(e *Entry, schemaFunc eval.Value) bool
	// Worth is as in eval.Config.
	Worth(t *eval.Type, field string) eval.Worth
	// IsExtended reports whether validators and the other extended facts are read too.
	IsExtended() bool
}

// Read evaluates the provider whose main package is the last of linked, as
// often as the plan widens. A nil plan is the narrowest.
func (rd *Reader) Read(ctx context.Context, linked []*load.Package, plan *eval.Plan) (*Reading, error) {
	if plan == nil {
		plan = eval.NewPlan(rd.Prog.Program, sdks.InitCalls(rd.Prog.Program))
	}
	var earlier *overwrite.Detector
	for round := 1; ; round++ {
		r := rd.Unstarted(ctx, linked, plan)
		r.Overwrites.Continue(earlier)
		earlier = r.Overwrites
		again, err := r.run()
		switch {
		case err != nil:
			return nil, err
		case !again:
			return r, nil
		case round == maxRounds:
			r.Halt = &eval.Cause{Why: eval.Exhausted, Subject: fmt.Sprintf("the list depends on a chain of more than %d packages", maxRounds)}
			return r, nil
		}
	}
}

// Unstarted returns a reading in which nothing has run yet. A package is initialized when it is first used.
func (rd *Reader) Unstarted(ctx context.Context, linked []*load.Package, plan *eval.Plan) *Reading {
	r := &Reading{
		Prog: rd.Prog, Linked: linked, Plan: plan, Overwrites: overwrite.NewDetector(),
		Shadows: map[kind.Kind]*load.Decl{}, tfreg: newRecords(),
	}
	cfg := eval.Config{
		Env: rd.environment(), Natives: r.natives(), Harmless: sdks.IsLibrary, Irrelevant: r.isIrrelevant, Goal: rd.Goal,
		NotHarmless: sdks.UseArguments, Maps: r.Overwrites, AnyBuild: rd.AnyBuild, AnyMachine: rd.anyMachine, EnvProbe: rd.envProbe,
	}
	if r.schemas = rd.Schemas; r.schemas != nil {
		cfg.OpensPlainNames = r.schemas.IsExtended()
		if cfg.Isolated, cfg.Worth, cfg.Maps = sdks.HoldsOneSchema, r.schemas.Worth, nil; rd.WatchTables {
			cfg.Maps = tableObserver{r.Overwrites}
		}
	} else if rd.WatchLoops {
		cfg.Loops = r.watchLoops()
	}
	r.Machine = eval.New(ctx, rd.Prog.Program, cfg, plan)
	return r
}

// run evaluates the program once. It reports whether the plan has widened, so that another run would tell more.
func (r *Reading) run() (again bool, err error) {
	if r.Halt, err = r.Machine.Run(r.Linked); err != nil {
		return false, err
	}
	r.noteDependencies()
	for _, cause := range r.Machine.Unfollowed {
		r.addGap("", "what is registered", cause, nil)
	}
	if r.Halt != nil {
		return false, nil
	}
	causes := make([]*eval.Cause, len(r.Gaps))
	for i, g := range r.Gaps {
		causes[i] = g.Cause
	}
	r.Halt, err = r.Machine.Do(func() { again = r.Machine.Refine(causes) })
	return r.Overwrites.Disarm(r.Machine) || again, err
}

// environment returns the variables that the provider sees: those that Terraform always sets, and the user's.
func (rd *Reader) environment() map[string]string {
	env := map[string]string{
		"TF_PLUGIN_MAGIC_COOKIE":   "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		"PLUGIN_PROTOCOL_VERSIONS": "5,6",
	}
	maps.Copy(env, rd.Env)
	return env
}

func (r *Reading) isIrrelevant(t *eval.Type) bool {
	return sdks.IsSchema(t) && (!r.buildsResources || !sdks.IsWholeType(t.Base()))
}

// BuildingResources calls f, during which SDKv2 resources are evaluated. Their schemas are still skipped.
func (r *Reading) BuildingResources(f func()) {
	r.buildsResources = true
	defer func() { r.buildsResources = false }()
	f()
}

// Evaluate returns the value of a variable, or the first result of a function or a method that
// is given unknown arguments. An init function runs along with the rest of its package's initialization.
func (r *Reading) Evaluate(decl *load.Decl) eval.Value {
	pkg := decl.File.Package
	r.Machine.Initialize(pkg)
	switch {
	case decl.Receiver != "":
		return r.CallWithUnknowns(r.Machine.Member(r.Machine.New(pkg.Path, decl.Receiver), decl.Name()))
	case decl.Tok != token.FUNC:
		return r.Machine.Lookup(pkg.Path, decl.Name())
	case decl.RunsAtStart():
		return nil
	}
	return r.CallWithUnknowns(r.Machine.Lookup(pkg.Path, decl.Name()))
}

// CallWithUnknowns calls a function with unknown arguments, and returns its first result.
func (r *Reading) CallWithUnknowns(function eval.Value) eval.Value {
	var args []eval.Value
	if fn, ok := function.(*eval.Func); ok {
		params, _ := r.Machine.Signature(r.Machine.TypeOf(fn))
		for range params {
			args = append(args, &eval.Unknown{Cause: r.unmodelled("an argument")})
		}
	}
	return firstResult(r.Machine.Call(function, args...))
}

func firstResult(v eval.Value) eval.Value {
	if results, ok := v.(eval.Tuple); ok && len(results) > 0 {
		return results[0]
	}
	return v
}

package eval

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"runtime"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// Config says what the program's surroundings are.
type Config struct {
	// Env is the environment.
	Env map[string]string
	// AnyBuild asks for what holds however the program is linked and started. The string variables
	// that the linker can set, and the environment, are then unknown.
	AnyBuild bool
	// AnyMachine makes the command line, runtime.GOOS and runtime.GOARCH unknown.
	AnyMachine bool
	// EnvProbe, if set, makes some variables of the environment unknown.
	EnvProbe *EnvProbe
	// Natives implement the models' functions that have no body, by
	// "path.Func" or "path.Type.Method".
	Natives map[string]Native
	// Harmless reports whether a package neither changes nor calls what it is given.
	Harmless func(importPath string) bool
	// NotHarmless names the functions, methods and types of those packages that do so after all.
	NotHarmless []string
	// Irrelevant reports whether values of a type are not worth evaluating until
	// something turns out to depend on them.
	Irrelevant func(*Type) bool
	// Isolated, if set, reports whether a literal of a type, and a call whose first result has it, are evaluated as by Isolate.
	Isolated func(*Type) bool
	// Worth, if set, gives the worth of each field of a struct.
	Worth func(t *Type, field string) Worth
	// OpensPlainNames says that more dependencies are opened on demand, since more is asked of the isolated parts.
	OpensPlainNames bool
	// Goal is the code that leads to the call which the evaluation is for.
	Goal load.Reach
	// Maps, if set, is told when the program uses a key that a map already has.
	Maps MapObserver
	// Loops, if set, is told of each element that a loop visits.
	Loops func(Visit)
}

// A Machine is the state of one evaluation. It is not for concurrent use.
type Machine struct {
	Observations

	prog *load.Program
	cfg  Config

	frame *frame
	node  ast.Node // the innermost call or statement
	// justBound is the latest method value.
	justBound *Func
	// views has the struct variables to which a pointer was converted, so that converting it back gives an equal one.
	views map[structView]*Cell
	// changedHosts has the real values that the program has changed, and the evaluator has not.
	changedHosts map[Host]*Cause

	budget
	*typeTable
	*skipper
	packageState
	pathState
	escapeState
	lateOpening
	memo
	panicState
	provenance
	process
	spares
}

// Observations are what an evaluation saw, apart from values.
type Observations struct {
	// Aborts are the places where the program would have stopped. Evaluation goes on past them.
	Aborts []Abort
	// Unfollowed are the calls and jumps that were not followed, and may have changed anything.
	Unfollowed []*Cause
	// EnvRead has the environment variables that the program read.
	EnvRead map[string]bool
	// OutsideCalls has the calls into dependencies that were not followed.
	OutsideCalls map[ast.Node]*Cause
	// StatefulModules has the dependencies whose package variables were used.
	StatefulModules map[*load.Module]bool
}

// process is the state of the program's process that lies outside its variables.
type process struct {
	env map[string]string
	// envUnknown is why the environment is no longer known.
	envUnknown *Cause
	// outsideEffects are the dependencies that were called or imported, perhaps for an effect, since the environment was last read.
	outsideEffects []*Cause
	// inMain says that the initializers are done and main is running.
	inMain bool
}

// New returns a machine that evaluates as much as plan says.
func New(ctx context.Context, prog *load.Program, cfg Config, plan *Plan) *Machine {
	m := &Machine{
		Observations: Observations{
			EnvRead:         map[string]bool{},
			OutsideCalls:    map[ast.Node]*Cause{},
			StatefulModules: map[*load.Module]bool{},
		},
		prog:         prog,
		cfg:          cfg,
		frame:        &frame{},
		views:        map[structView]*Cell{},
		changedHosts: map[Host]*Cause{},
		budget:       budget{ctx: ctx},
		packageState: newPackageState(),
		pathState:    pathState{usages: map[*ast.BlockStmt]*usage{}, mayReturn: map[*ast.BlockStmt]bool{}},
		escapeState:  escapeState{escapedTypes: map[*Type]bool{}, keptMaps: map[string][]Map{}},
		memo:         newMemo(),
		lateOpening:  lateOpening{missed: map[string]bool{}, late: map[string]bool{}},
		process:      process{env: map[string]string{}},
	}
	m.typeTable = newTypeTable(m, &m.budget)
	m.skipper = newSkipper(plan, cfg, &m.budget)
	maps.Copy(m.env, cfg.Env)
	if cfg.AnyBuild {
		m.envUnknown = &Cause{Why: Unmodelled, Subject: "the environment"}
	}
	return m
}

// A halt unwinds the evaluator's own stack. With neither field set, the goal was reached.
type halt struct {
	cause *Cause
	err   error
}

// Run initializes packages in order, and calls the main function of the last.
// The results are as for Do.
func (m *Machine) Run(packages []*load.Package) (*Cause, error) {
	return m.Do(func() {
		defer prefetch(packages)()
		for _, pkg := range packages {
			m.packages[pkg] = true
		}
		if m.cfg.AnyMachine {
			for _, v := range [][2]string{{"os", "Args"}, {"runtime", "GOOS"}, {"runtime", "GOARCH"}} {
				m.escapeCell(m.global(m.evaluated(v[0]), v[1]), m.unmodelled(v[0]+"."+v[1]))
			}
		}
		for _, pkg := range packages {
			m.initialize(pkg)
		}
		if main := packages[len(packages)-1].Lookup("main"); main != nil && main.Tok == token.FUNC {
			m.inMain = true
			m.Call(m.function(main))
			m.inMain = false
		}
		// The program starts. So if main did not reach the goal itself, the outside
		// code that it gave a function which does must have called that function.
		for ; len(m.callbacks) > 0; m.callbacks = m.callbacks[1:] {
			m.callBack(m.callbacks[0], m.unmodelled("an argument that outside code passes"))
		}
	})
}

// Do calls f, which evaluates. It returns the cause if evaluation had to be
// given up, and an error if source does not parse or the context is done.
func (m *Machine) Do(f func()) (cause *Cause, err error) {
	defer func() {
		r := recover()
		if h, isHalt := r.(halt); isHalt {
			err = h.err
		} else if _, isFault := r.(runtime.Error); r != nil && !isFault {
			panic(r)
		}
		if cause, m.inFull = m.failure(r), false; cause != nil && cause.Why == Exhausted {
			m.regretOpening()
		}
		m.frame, m.cond, m.trail, m.depth = &frame{}, pathCondition{}, nil, 0
		m.panicState, m.initializing, m.inMain, m.operands = panicState{}, nil, false, m.operands[:0]
	}()
	f()
	return nil, nil
}

// failure returns why evaluation was given up, if that is what a recovered value says.
func (m *Machine) failure(recovered any) *Cause {
	switch r := recovered.(type) {
	case halt:
		if r.cause != nil && r.cause.Node == nil {
			r.cause.Node = m.Here()
		}
		return r.cause
	case runtime.Error:
		// Nothing has checked the code's types, so code that does not compile can fail the evaluator.
		return m.unmodelled(fmt.Sprintf("code that fails the evaluator (%v)", r))
	}
	return nil
}

// Stop ends the evaluation: the goal is reached.
func (m *Machine) Stop() { panic(halt{}) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(halt{err: err})
	}
	return v
}

func (m *Machine) unfollowed(cause *Cause) {
	if !slices.ContainsFunc(m.Unfollowed, func(c *Cause) bool { return c.Node == cause.Node }) {
		m.work(len(m.Unfollowed))
		m.Unfollowed = append(m.Unfollowed, cause)
	}
}

// Here returns the current place in the program's own code, as opposed to a model's.
func (m *Machine) Here() ast.Node {
	node := m.node
	for fr := m.frame; fr.inModel(); fr = fr.caller {
		node = fr.site
	}
	return node
}

// At makes node the place of what happens outside any statement of the program.
func (m *Machine) At(node ast.Node) { m.node = node }

// Package eval is a partial evaluator of Go syntax. It knows nothing of Terraform.
//
// It runs a program's initializers and main as an interpreter would, except
// that a value may be unknown. Code that may or may not run is run "under
// doubt": what it writes is joined with what was there. Collections remember
// how each entry got into them. No effect of the program reaches the machine.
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
	// Natives implement the models' functions that have no body, by
	// "path.Func" or "path.Type.Method".
	Natives map[string]Native
	// Harmless reports whether a package neither changes nor calls what it is given.
	Harmless func(importPath string) bool
	// Irrelevant reports whether values of a type are not worth evaluating until
	// something turns out to depend on them.
	Irrelevant func(*Type) bool
	// Goal is the code that leads to the call which the evaluation is for.
	Goal load.Reach
}

// A Machine is the state of one evaluation.
type Machine struct {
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

	ctx  context.Context
	prog *load.Program
	cfg  Config
	plan *Plan
	env  map[string]string
	// envUnknown is why the environment is no longer known.
	envUnknown *Cause

	packages   map[*load.Package]bool // whose initialization has begun
	globals    map[globalKey]*global
	names      map[nameKey]*Cell
	types      map[ast.Expr]*Type
	signatures map[*ast.FuncType]signatureTypes
	generics   map[*Type]*generic
	members    map[memberKey]member
	results    map[*load.Decl][]*Type

	frame *frame
	node  ast.Node // the innermost call or statement
	trail *Step
	// recovering counts the open calls that would recover from a panic and go on.
	recovering int

	cond pathCondition
	// clock dates cells. Those born by floor count as older than every doubt.
	clock, floor int
	// oldestChange is the birth of the oldest cell that became less known.
	oldestChange int
	usages       map[*ast.BlockStmt]*usage
	escapedTypes map[*Type]bool
	// lent are the hot functions that outside code has, and may call whenever it runs.
	escapedFuncs   []escapedFunc
	inMain         bool
	callingEscaped bool
	callbacks      []*Func // those that lead to the goal

	// skipped is the code that was left out, untracked the variables that it may
	// have written, and widelyUsed the code that too much else leads to.
	skipped    map[*load.Decl][]load.Span
	untracked  map[*Cause]*global
	widelyUsed map[*load.Decl]bool

	// lastGuard is the latest guard to find its key before the program aborted.
	lastGuard *ast.IndexExpr
	guards    map[*ast.IndexExpr]*guard
	mapWrites map[*ast.BlockStmt]*mapWrites

	steps, nextCheck, depth, memory int
}

// An Abort is a panic or an exit, and the way to it.
type Abort struct {
	Node    ast.Node
	Message string
	Trail   *Step
}

// New returns a machine that evaluates as much as plan says.
func New(ctx context.Context, prog *load.Program, cfg Config, plan *Plan) *Machine {
	m := &Machine{
		EnvRead:         map[string]bool{},
		StatefulModules: map[*load.Module]bool{},
		skipped:         map[*load.Decl][]load.Span{},
		untracked:       map[*Cause]*global{},
		widelyUsed:      map[*load.Decl]bool{},
		guards:          map[*ast.IndexExpr]*guard{},
		mapWrites:       map[*ast.BlockStmt]*mapWrites{},
		signatures:      map[*ast.FuncType]signatureTypes{},
		ctx:             ctx,
		prog:            prog,
		cfg:             cfg,
		plan:            plan,
		env:             map[string]string{},
		packages:        map[*load.Package]bool{},
		globals:         map[globalKey]*global{},
		names:           map[nameKey]*Cell{},
		types:           map[ast.Expr]*Type{},
		generics:        map[*Type]*generic{},
		members:         map[memberKey]member{},
		results:         map[*load.Decl][]*Type{},
		OutsideCalls:    map[ast.Node]*Cause{},
		usages:          map[*ast.BlockStmt]*usage{},
		escapedTypes:    map[*Type]bool{},
		frame:           &frame{},
	}
	maps.Copy(m.env, cfg.Env)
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
		for _, pkg := range packages {
			m.initialize(pkg)
		}
		if main := packages[len(packages)-1].Lookup("main"); main != nil && main.Tok == token.FUNC {
			m.inMain = true
			m.Call(m.function(main))
			m.inMain = false
		}
		// If main did not reach the goal itself, the outside code that it handed
		// the way there is taken to follow it.
		for ; len(m.callbacks) > 0; m.callbacks = m.callbacks[1:] {
			m.callBack(m.callbacks[0], m.unmodelled("an argument that outside code passes"))
		}
	})
}

// Do calls f, which evaluates. It returns the cause if evaluation had to be
// given up, and an error if source does not parse or the context is done.
func (m *Machine) Do(f func()) (cause *Cause, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case halt:
			cause, err = r.cause, r.err
		case runtime.Error:
			// Nothing has checked the code's types, and what does not compile may break an assumption.
			cause = m.unmodelled(fmt.Sprintf("code that fails the evaluator (%v)", r))
		default:
			panic(r)
		}
		m.frame, m.cond, m.trail, m.depth, m.recovering, m.inMain = &frame{}, pathCondition{}, nil, 0, 0, false
	}()
	f()
	return nil, nil
}

// Stop ends the evaluation: the goal is reached.
func (m *Machine) Stop() { panic(halt{}) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(halt{err: err})
	}
	return v
}

// abort notes that the program would stop here, and returns the value to go on with.
// Under doubt, the path that stops is taken not to be the one that runs.
func (m *Machine) abort(message string) Value {
	if m.cond.cause != nil {
		if m.recovering > 0 {
			m.unfollowed(m.cond.cause)
		}
		return unknown(m.cond.cause)
	}
	abort := Abort{m.Here(), message, m.trail}
	// Once outside code has the way to the goal, main may exit: that code has run by then.
	if !m.inMain || len(m.callbacks) == 0 {
		m.spend(stepSize + len(message))
		m.Aborts = append(m.Aborts, abort)
	}
	return unknown(&Cause{Why: Aborted, Node: abort.Node, Subject: message})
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

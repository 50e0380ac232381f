package eval_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/models"
)

// prelude starts each program. Package remote is absent, and a Big is irrelevant.
const prelude = `package main

import (
	"errors"
	"log"
	"os"

	"example.com/remote"
)

var got any

type Big struct{ N int }
type M = map[string]int
`

// A program is the body of main, further declarations, and a description of what the variable got holds at the end.
type program struct{ name, main, decls, want string }

func TestUnknowns(t *testing.T) {
	t.Parallel()
	check(t, []program{
		{name: "known", main: `got = M{"a": 1 + 2}`, want: `{"a": 3}`},
		{name: "receiver named like a type", main: `got = T{}.all()["k"].n`, decls: `type T struct{}; type item struct{ n int }; func (item T) all() map[string]item { return nil }`, want: "0"},
		{name: "outside result", main: `got = remote.F() + 1`, want: "unknown F"},
		{name: "short circuit", main: `got = remote.F() && false`, want: "false"},
		{name: "weak write", main: `n := 1; if remote.F() { n = 2 }; got = n`, want: "unknown F"},
		{name: "weak write of the same value", main: `n := 1; if remote.F() { n = 1 }; got = n`, want: "1"},
		{name: "conditional entry", main: `m := M{"a": 1}; if remote.F() { m["b"] = 2 }; got = m`, want: `{"a": 1, "b": 2?}`},
		{name: "conditional delete", main: `m := M{"a": 1}; if remote.F() { delete(m, "a") }; got = m`, want: `{"a": 1?}`},
		{name: "conditional element", main: `s := []int{1}; if remote.F() { s = append(s, 2) }; got = s`, want: "{1, 2?}"},
		{name: "unknown key", main: `m := M{"a": 1}; m[remote.F()] = 2; got = m`, want: `{"a": 1, ...}`},
		{name: "escaped map", main: `m := M{"a": 1}; remote.F(m); got = m`, want: `{"a": 1?, ...}`},
		{name: "escaped closure", main: `n := 1; remote.F(func() { n++ }); got = n`, want: "unknown F"},
		{name: "escaped reader", main: `n := 1; remote.F(func() int { return n }); got = n`, want: "1"},
		{name: "pending break", main: `m := M{}; for range 1 { if remote.F() { break }; m["a"] = 1 }; m["b"] = 2; got = m`, want: `{"a": 1?, "b": 2}`},
		{name: "unknown loop", main: `a, b := 0, 0; for remote.F() { a = b; b = 1 }; got = a`, want: "unknown F"},
		{name: "effect on the process", main: `remote.F(); got = os.Getenv("A")`, want: "unknown F"},
	})
}

func TestErrors(t *testing.T) {
	t.Parallel()
	const f = `func f() (int, error) { if _, err := remote.F(); err != nil { return 0, err }; return 1, nil }`
	check(t, []program{
		{name: "outside", main: `_, err := remote.F(); got = err == nil`, want: "unknown F"},
		{name: "checked", main: `_, err := remote.F(); if err != nil { panic(err) }; got = err == nil`, want: "true"},
		{name: "fatal", main: `n, err := f(); if err != nil { log.Fatal(err) }; got = n`, decls: f, want: "1"},
		{name: "logged", main: `n, err := f(); if err != nil { log.Print(err) }; got = n`, decls: f, want: "unknown F"},
		{name: "dropped", main: `n, _ := f(); got = n`, decls: f, want: "unknown F"},
		{name: "replaced", main: `n, err := f(); err = nil; if err != nil { os.Exit(1) }; got = n`, decls: f, want: "unknown F"},
		{name: "own exit", main: `n := 1; if remote.F() { n = 2; die() }; got = n`, decls: `func die() { os.Exit(1) }`, want: "1"},
		{name: "own Fatal", main: `n := 1; if remote.F() { n = 2; Fatal() }; got = n`, decls: `func Fatal() {}`, want: "unknown F"},
		{name: "endless helper", main: `n := 1; if remote.F() { n = 2; again() }; got = n`, decls: `func again() { again() }`, want: "unknown F"},
		{name: "recovered", main: `defer func() { got = recover() }(); panic("text")`, want: `"text"`},
		{name: "exit is not recovered", main: `defer func() { recover() }(); os.Exit(1)`, want: "abort: os.Exit is called"},
		{name: "certain panic", main: `panic(errors.New("text"))`, want: "abort: panic: text"},
	})
}

func TestSkipping(t *testing.T) {
	t.Parallel()
	check(t, []program{
		{name: "call", main: `got = M{"a": len([]*Big{big()})}`, decls: `func big() *Big { for {} }`, want: `{"a": 1}`},
		{name: "needed after all", main: `got = big().N`, decls: `func big() *Big { return &Big{7} }`, want: "7"},
		{name: "write to an argument", main: `m := M{}; big(m); got = m`, decls: `func big(m M) *Big { m["a"] = 1; return nil }`, want: `{"a": 1}`},
		{name: "write to a variable", main: `big(); got = n`, decls: `var n int; func big() *Big { set(); return nil }; func set() { n = 1 }`, want: "1"},
		{name: "write in a literal", main: `n := 0; _ = Big{func() int { n = 1; return 0 }()}; got = n`, want: "1"},
	})
}

func TestLimits(t *testing.T) {
	t.Parallel()
	check(t, []program{
		{name: "depth", main: `main()`, want: "halt: calls and expressions nest more than 20000 deep"},
		{name: "size", main: `for s := "a"; ; { s += s }`, want: "halt: one value takes more than 32 MiB"},
		{name: "copies", main: `var w struct{ ` + strings.Repeat("_, ", 999) + `n int }; var all []*int; for range 10000 { c := w; all = append(all, &c.n) }`, want: "halt: the code allocates more than 256 MiB"},
		{name: "large buffer", main: `_ = make([]int, 1<<40); got = 1`, want: "1"},
	})
}

func check(t *testing.T, programs []program) {
	t.Helper()
	for _, p := range programs {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			if got := p.evaluate(t); got != p.want {
				t.Errorf("%s\ngives %s, want %s", p.main, got, p.want)
			}
		})
	}
}

// evaluate runs the program with ever wider plans, as long as that tells more of the result.
func (p program) evaluate(t *testing.T) string {
	t.Helper()
	prog := p.open(t)
	plan := eval.NewPlan(prog, nil)
	for {
		m := eval.New(t.Context(), prog, eval.Config{
			Harmless:   func(string) bool { return false },
			Irrelevant: func(t *eval.Type) bool { return t.Base().Is("example.com/program", "Big") },
		}, plan)
		switch halt, err := m.Run(prog.Selected); {
		case err != nil:
			t.Fatal(err)
		case halt != nil:
			return "halt: " + halt.Subject
		case len(m.Aborts) > 0:
			return "abort: " + m.Aborts[0].Message
		}
		got := m.Lookup("example.com/program", "got")
		if u, isUnknown := got.(*eval.Unknown); !isUnknown || !m.Refine([]*eval.Cause{u.Cause}) {
			return describe(m, got)
		}
	}
}

func (p program) open(t *testing.T) *load.Program {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	programs, err := load.Open(t.Context(), load.Config{Dir: dir, Models: models.Sources(), Overlay: map[string][]byte{
		filepath.Join(dir, "go.mod"):  []byte("module example.com/program\n\ngo 1.25\n"),
		filepath.Join(dir, "main.go"): []byte(prelude + p.decls + "\nfunc main() { " + p.main + " }\n"),
	}})
	if err != nil {
		t.Fatal(err)
	}
	return programs[0]
}

// describe spells a value. An entry that may be absent ends in a question mark, and an open collection in three dots.
func describe(m *eval.Machine, v eval.Value) string {
	switch v := v.(type) {
	case eval.Scalar:
		return v.ExactString()
	case *eval.Unknown:
		return "unknown " + v.Subject
	case eval.Map, eval.Slice:
		var parts []string
		elements, open := m.Elements(v)
		for _, e := range elements {
			part := describe(m, e.Value)
			if e.Key != nil {
				part = describe(m, e.Key) + ": " + part
			}
			if e.Condition != nil {
				part += "?"
			}
			parts = append(parts, part)
		}
		if open != nil {
			parts = append(parts, "...")
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprintf("%T", v)
}

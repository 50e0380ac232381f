package load_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// open loads an archive as the module m, unless it has a go.mod of its own.
func open(t *testing.T, files string) *load.Program {
	t.Helper()
	root := extract(t, txtar.Parse([]byte("-- go.mod --\nmodule m\ngo 1.25\n"+files)))
	programs, err := load.Open(t.Context(), load.Config{Dir: root})
	check(t, err)
	return programs[0]
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// importing is an archive with a package that has only imports.
func importing(dir string, paths ...string) string {
	lines := []string{"-- " + dir + "/p.go --", "package p"}
	for _, path := range paths {
		lines = append(lines, fmt.Sprintf("import _ %q", path))
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestLinkOrder(t *testing.T) {
	t.Parallel()
	prog := open(t, importing(".", "m/b", "m/a", "fmt", "m/absent")+
		importing("a", "m/z")+importing("b")+importing("z", "m/b")+importing("unused"))
	linked, err := prog.Link(prog.Package("m"))
	check(t, err)
	var paths []string
	for _, pkg := range linked {
		paths = append(paths, pkg.Path)
	}
	equal(t, []string{"m/b", "m/z", "m/a", "m"}, paths)
}

func TestLinkFaults(t *testing.T) {
	t.Parallel()
	for want, files := range map[string]string{
		"p.go:2:8: import cycle: m/a imports m/b imports m/a": importing("a", "m/b") + importing("b", "m/a"),
		"a.go:3:5: x is declared twice":                       "-- a/a.go --\npackage a\nfunc x() {}\nvar x int",
		"m is declared twice":                                 "-- a/a.go --\npackage a\nfunc (t) m() {}\nfunc (*t) m() {}",
		"b.go: package b shares its folder with package a":    "-- a/a.go --\npackage a\n-- a/b.go --\npackage b",
		"a.go:2:1: unresolved merge conflict":                 "-- a/a.go --\npackage a\n<<<<<<< HEAD",
		"a.go:1:1: syntax error":                              "-- a/a.go --\npakcage a",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			prog := open(t, importing(".", "m/a")+files)
			if _, err := prog.Link(prog.Package("m")); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

const callers = `
-- reg/reg.go --
package registry
func Add() {}
func own() { Add(); x.Add() /* Add */; _ = "Add" }
-- plain.go --
package m
import "m/reg"
func plain() { registry.Add(); registry.Address(); Add() }
func init() { plain() }
-- renamed.go --
package m
import r "m/reg"
type service struct{}
func (service) register() { r.Add(); registry.Add() }
var made = service{}
func handed(s service) {}
var pointer *service
-- dot.go --
package m
import . "m/reg"
func dot() { Add() }
func unrelated() {}
`

func TestMentions(t *testing.T) {
	t.Parallel()
	prog := open(t, callers)
	for range 20 { // After a dozen searches, a file is indexed.
		var got []string
		for _, span := range prog.Mentions("m/reg", "Add") {
			at := span.Position()
			got = append(got, fmt.Sprintf("%s:%d:%d %s in %s", filepath.Base(at.Filename), at.Line, at.Column, span.Text(), span.Decl().Name()))
		}
		slices.Sort(got)
		equal(t, []string{"dot.go:3:14 Add in dot", "plain.go:3:25 Add in plain", "reg.go:3:14 Add in own", "renamed.go:4:31 Add in register"}, got)
	}
}

func TestReach(t *testing.T) {
	t.Parallel()
	prog := open(t, callers)
	reach := prog.Reach(prog.Mentions("m/reg", "Add"))
	var names, atStart []string
	for decl := range reach {
		if names = append(names, decl.Name()); decl.RunsAtStart() {
			atStart = append(atStart, decl.Name())
		}
	}
	equal(t, []string{"dot", "init", "made", "own", "plain", "register", "service"}, slices.Sorted(slices.Values(names)))
	equal(t, []string{"init", "made"}, slices.Sorted(slices.Values(atStart)))

	plain, unrelated := prog.Package("m").Lookup("plain"), prog.Package("m").Lookup("unrelated")
	equal(t, []bool{true, false, false}, []bool{reach.Touches(plain.Span), reach.Touches(plain.Find("Address")[0]), reach.Touches(unrelated.Span)})
	_, admitted := prog.Extend(reach, []load.Span{unrelated.Span}, func(*load.Decl) bool { return false })
	equal(t, false, admitted)
	reach.Add(prog.Reach([]load.Span{unrelated.Span}))
	equal(t, true, reach.Touches(unrelated.Span))
}

func TestImportNamed(t *testing.T) {
	t.Parallel()
	prog := open(t, `
-- m.go --
package m
import ("fmt"; s "strings"; "m/reg"; "example.com/go-yaml.v3"; "example.com/sdk/v2")
-- reg/reg.go --
package registry`)
	got := map[string]string{}
	for _, name := range []string{"fmt", "s", "strings", "registry", "reg", "yaml", "sdk", "v2"} {
		if path, ok := prog.Package("m").Files[0].ImportNamed(name); ok {
			got[name] = path
		}
	}
	equal(t, map[string]string{"fmt": "fmt", "s": "strings", "registry": "m/reg", "yaml": "example.com/go-yaml.v3", "sdk": "example.com/sdk/v2"}, got)
	equal(t, []bool{true, false, false}, []bool{prog.IsStandard("fmt"), prog.IsStandard("m/reg"), prog.IsStandard("example.com/sdk/v2")})
}

func TestSignatureSparesTheBody(t *testing.T) {
	t.Parallel()
	decl := open(t, "-- m.go --\npackage m\nfunc (t) f(n int) error {\n"+strings.Repeat("x := = 1\n", 100)+"}").Package("m").Methods("t")[0]
	signature, err := decl.Signature()
	check(t, err)
	equal(t, "func(n int) error", types.ExprString(signature))
	if _, err := decl.Syntax(); err == nil || !strings.Contains(err.Error(), "m.go:3:6: syntax error") {
		t.Errorf("got %v", err)
	}
}

func TestSharesLoopVars(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		goLine, header string
		want           bool
	}{
		{"", "", true},
		{"go 1.21.9", "", true},
		{"go 1.22", "", false},
		{"go 1.21", "//go:build go1.22", false},
		{"go 1.25", "//go:build go1.21", true},
		{"go 1.99\nnovelty on", "", false},
	} {
		prog := open(t, "-- go.mod --\nmodule m\n"+test.goLine+"\n-- m.go --\n"+test.header+"\n\npackage m")
		if got := prog.Package("m").Files[0].SharesLoopVars(); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}

func TestEmbedded(t *testing.T) {
	t.Parallel()
	pkg := open(t, "-- p/p.go --\n-- p/sub/names.txt --\nroom\n-- private.txt --\n-- p/link.txt -> ../private.txt --\n-- p/up -> .. --").Package("m/p")
	content, err := pkg.Embedded("sub/names.txt")
	check(t, err)
	equal(t, "room\n", string(content))
	for _, name := range []string{"absent.txt", "sub", "link.txt", "up/private.txt"} {
		if _, err := pkg.Embedded(name); err == nil {
			t.Errorf("%s was read", name)
		}
	}
}

func TestDeclPosition(t *testing.T) {
	t.Parallel()
	var columns []int
	for decl := range open(t, "-- m.go --\npackage m\nfunc name() {}\nfunc (t) name() {}\nvar v int\ntype t int").Package("m").Decls {
		columns = append(columns, decl.Position().Column)
	}
	equal(t, []int{6, 10, 5, 6}, columns)
}

func TestMentionsAroundAndInLargeLiterals(t *testing.T) {
	t.Parallel()
	literal := func(last string) string {
		return "map[string]p.T{\n" + strings.Repeat("\"key\": {}, // p.Around\n", 40) + last + "}"
	}
	prog := open(t, "-- p/p.go --\n-- m.go --\npackage m\nimport \"m/p\"\nfunc f() {\n"+
		"use(p.Around, "+literal("")+", p.Around, "+literal("\"last\": p.Within,\n")+", p.Around, p.Within)\n}")
	for name, want := range map[string][]int{"Around": {4, 45, 87}, "Within": {86, 87}} {
		var lines []int
		for _, span := range prog.Mentions("m/p", name) {
			lines = append(lines, span.Position().Line)
		}
		equal(t, want, lines)
	}
}

func TestEachNodeHasItsText(t *testing.T) {
	t.Parallel()
	var src strings.Builder
	for n := range 600 { // The declarations end at every place in a page of positions.
		fmt.Fprintf(&src, "var v%d = %q\n", n, strings.Repeat("x", n))
	}
	prog := open(t, "-- m.go --\npackage m\n"+src.String())
	decls := prog.Package("m").Files[0].Decls
	load.Each(decls, func(d *load.Decl) { _, _ = d.Syntax() })
	for _, decl := range decls {
		syntax, err := decl.Syntax()
		check(t, err)
		value := syntax.(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0].(*ast.BasicLit)
		equal(t, value.Value, string(prog.Span(value).Text()))
		equal(t, prog.Span(value).Start, prog.Start(value).Start)
	}
}

func TestMentionsUnderTwoNames(t *testing.T) {
	t.Parallel()
	prog := open(t, "-- p/p.go --\n-- m.go --\npackage m\nimport one \"m/p\"\nimport two \"m/p\"\nvar a = one.X\nvar b = two.X")
	var names []string
	for _, span := range prog.Mentions("m/p", "X") {
		names = append(names, span.Decl().Name())
	}
	equal(t, []string{"a", "b"}, slices.Compact(slices.Sorted(slices.Values(names))))
}

func TestEmbeddedFilesAgreeWithGoList(t *testing.T) {
	t.Parallel()
	files := "-- " + strings.Join([]string{"a.txt", "b c.txt", ".h.txt", "d/x.json", "d/_y.json", "d/e/z.txt", "d/e/.w", "d/m/go.mod", "d/m/n.txt"}, " --\n-- ") + " --\n"
	for _, lines := range []string{"a.txt", "*.txt", `"b c.txt" d/e`, "d", "all:d", "d/*.json\n//go:embed `a.txt`", "*/e"} {
		pkg := open(t, files+"-- m.go --\npackage m\nimport \"embed\"\n//go:embed "+lines+"\nvar files embed.FS").Package("m")
		names, err := pkg.EmbeddedFiles(pkg.Lookup("files").Embeds)
		check(t, err)
		equal(t, outputOf(t, pkg.Dir, "go", "list", "-f", "{{.EmbedFiles}}"), fmt.Sprintln(names))
		for _, pattern := range []string{"absent", "../a.txt", ".", "[", "d/m"} {
			if names, err := pkg.EmbeddedFiles([]string{pattern}); err == nil {
				t.Errorf("%s matches %s", pattern, names)
			}
		}
	}
}

// This is for the race detector.
func TestConcurrentUse(t *testing.T) {
	t.Parallel()
	prog := open(t, callers+importing("_late", "m/reg"))
	var group sync.WaitGroup
	found := make([]*load.Package, 4)
	for i := range found {
		group.Go(func() {
			found[i] = prog.Package("m/_late")
			for range 20 {
				prog.Mentions("m/reg", "Add")
			}
			plain := prog.Package("m").Lookup("plain")
			if _, err := plain.Signature(); err != nil || plain.File.SharesLoopVars() {
				t.Error("plain is misread:", err)
			}
		})
	}
	group.Wait()
	if found[0] == nil || len(slices.Compact(found)) != 1 {
		t.Error("the package was not read exactly once")
	}
}

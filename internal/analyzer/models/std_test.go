package models_test

import (
	"cmp"
	"flag"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/eval/host"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/models"
	"github.com/tfreg/tfreg/internal/analyzer/models/testdata/calls"
)

var seeds = flag.Int("seeds", 25, "how many seeds to try each group of calls with")

const (
	callsPath = "github.com/tfreg/tfreg/internal/analyzer/models/testdata/calls"
	stdPath   = "github.com/tfreg/tfreg/internal/analyzer/models/std/"
)

func TestStandardLibraryEqualsTheRealOne(t *testing.T) {
	log.SetOutput(io.Discard)
	dir, err := filepath.Abs("testdata/calls")
	if err != nil {
		t.Fatal(err)
	}
	programs, err := load.Open(t.Context(), load.Config{Dir: dir, Models: models.Sources()})
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range slices.Sorted(maps.Keys(calls.Groups)) {
		t.Run(group, func(t *testing.T) {
			for seed := 0; seed < *seeds && !t.Failed(); seed++ {
				var places []string
				calls.OnShow = func() {
					_, file, line, _ := runtime.Caller(2)
					places = append(places, fmt.Sprintf("%s:%d", filepath.Base(file), line))
				}
				want, got := calls.Run(group, seed), evaluate(t, programs[0], group, seed)
				if len(want) == 0 || len(got) != len(want) {
					t.Errorf("seed %d: %d lines are evaluated, and %d shown", seed, len(got), len(want))
				}
				for i, faults := 0, 0; i < min(len(got), len(want)) && faults < 5; i++ {
					if got[i] != want[i] {
						faults++
						t.Errorf("seed %d, %s:\n got %s\nwant %s", seed, places[i], got[i], want[i])
					}
				}
			}
		})
	}
}

// newMachine returns a machine that skips nothing.
func newMachine(t testing.TB, prog *load.Program) *eval.Machine {
	return eval.New(t.Context(), prog, eval.Config{
		Env:        map[string]string{"HOME": os.Getenv("HOME")},
		Harmless:   func(string) bool { return false },
		Irrelevant: func(*eval.Type) bool { return false },
	}, eval.NewPlan(prog, nil))
}

// evaluate returns what a group shows in the evaluator. In place of an unknown it has the cause.
func evaluate(t *testing.T, prog *load.Program, group string, seed int) (lines []string) {
	t.Helper()
	m := newMachine(t, prog)
	describe := func(c *eval.Cause) string {
		if c.Node == nil {
			return "unknown: " + c.Package + " " + c.Subject
		}
		return fmt.Sprint("unknown: ", c.Package, " ", c.Subject, " at ", prog.Span(c.Node).Position())
	}
	halt, err := m.Do(func() {
		elements, open := m.Elements(m.Call(m.Lookup(callsPath, "Run"), eval.String(group), eval.Int(seed)))
		for _, element := range elements {
			line, known := eval.AsString(element.Value)
			if !known || element.Condition != nil {
				line = describe(cmp.Or(element.Condition, m.CauseOf(element.Value)))
			}
			lines = append(lines, line)
		}
		if open != nil {
			t.Errorf("seed %d: %s", seed, describe(open))
		}
	})
	for _, abort := range m.Aborts {
		t.Errorf("seed %d: %s at %s", seed, abort.Message, prog.Span(abort.Node).Position())
	}
	if halt != nil {
		t.Fatalf("seed %d: %s", seed, describe(halt))
	} else if err != nil {
		t.Fatal(err)
	}
	return lines
}

// notCalled are the modelled functions that end or upset the process, or whose results are
// unknown by design. The fixtures of internal/harness/oracle have them in built providers.
var notCalled = []string{
	"os.Clearenv", "log.Fatal", "log.Fatalf", "log.Fatalln", "os.Exit", "testing.Testing", "unsafe.Add", "unsafe.Offsetof",
	"log.New", "log.SetOutput", "log/slog.New", "log/slog.NewJSONHandler", "log/slog.NewTextHandler",
	"math/big.Float.Format", "math/big.Int.Format",
	"os.Create", "os.Mkdir", "os.MkdirAll", "os.Symlink", "os.WriteFile", "io/ioutil.WriteFile",
}

func TestEveryModelledFunctionIsCalled(t *testing.T) {
	t.Parallel()
	loaded, err := packages.Load(&packages.Config{Context: t.Context(), Mode: packages.LoadSyntax}, callsPath, stdPath+"...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	missing := map[string]bool{}
	for importPath, names := range host.Library {
		for name := range names {
			missing[importPath+"."+name] = token.IsExported(name)
		}
	}
	for _, pkg := range loaded {
		if importPath, isModel := strings.CutPrefix(pkg.PkgPath, stdPath); isModel {
			for _, name := range functionsOf(pkg.Types) {
				missing[importPath+"."+name] = true
			}
		}
	}
	for _, name := range slices.Concat(notCalled, usedNames(loaded[slices.IndexFunc(loaded, func(pkg *packages.Package) bool { return pkg.PkgPath == callsPath })])) {
		delete(missing, name)
	}
	if version.Compare(runtime.Version(), "go1.26") < 0 {
		missing["errors.AsType"], missing["reflect.Value.Fields"] = false, false
	}
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		if missing[name] {
			t.Errorf("testdata/calls does not use %s", name)
		}
	}
}

// functionsOf returns a package's exported functions, and the methods of its exported types.
func functionsOf(pkg *types.Package) (names []string) {
	for _, name := range slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			names = append(names, name)
		case *types.TypeName:
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				if method.Obj().Exported() && !object.IsAlias() {
					names = append(names, name+"."+method.Obj().Name())
				}
			}
		}
	}
	return names
}

// usedNames returns the names of other packages that a package selects, as "path.Name" or "path.Type.Method".
func usedNames(pkg *packages.Package) (names []string) {
	for _, file := range pkg.Syntax {
		for node := range ast.Preorder(file) {
			selector, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			if object := pkg.TypesInfo.Uses[selector.Sel]; pkg.TypesInfo.Selections[selector] == nil {
				names = append(names, object.Pkg().Path()+"."+object.Name())
				continue
			}
			receiver, _, _ := strings.Cut(strings.TrimPrefix(pkg.TypesInfo.TypeOf(selector.X).String(), "*"), "[")
			names = append(names, receiver+"."+selector.Sel.Name)
		}
	}
	return names
}

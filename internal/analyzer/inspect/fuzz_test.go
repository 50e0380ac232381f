package inspect_test

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema/tfjson"
)

// FuzzEvaluator garbles providers into programs that parse but mostly do not
// compile, as half-written code does. The evaluator must neither fail on one nor
// give two answers. Each four bytes of edits move one expression or statement.
func FuzzEvaluator(f *testing.F) {
	paths, _ := filepath.Glob("../../harness/oracle/testdata/[lp]*/*.txtar")
	kit, err := txtar.ParseFile("../../harness/oracle/testdata/kit.txtar")
	if err != nil || len(paths) == 0 {
		f.Fatalf("no providers to garble: %v", err)
	}
	var providers [][]txtar.File
	random := rand.NewChaCha8([32]byte{})
	for i, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		providers = append(providers, archive.Files)
		for _, n := range []int{4, 24} {
			edits := make([]byte, 4*n)
			_, _ = random.Read(edits) // It never fails.
			f.Add(uint(i), edits)
		}
	}
	dir := newModule(f)
	f.Fuzz(func(t *testing.T, which uint, edits []byte) {
		opts := inspect.Options{Dir: dir, Overlay: map[string][]byte{}, Facts: rules.Needs(rules.All())}
		for _, file := range kit.Files {
			opts.Overlay[filepath.Join(dir, file.Name)] = file.Data
		}
		for _, file := range providers[which%uint(len(providers))] {
			opts.Overlay[filepath.Join(dir, file.Name)] = garble(file.Data, edits[:min(len(edits), 200)])
		}
		// An edit may well make a loop endless. Other tests wait for the limit.
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		defer cancel()
		first, err := inspect.Read(ctx, opts)
		if err != nil {
			return
		}
		for _, provider := range first.Providers {
			for _, gap := range provider.Gaps {
				if strings.Contains(gap.Reason, "fails the evaluator") {
					t.Fatalf("%s in\n%s", gap.Reason, opts.Overlay[gap.Position.File])
				}
			}
		}
		for _, provider := range first.Providers {
			unresolved, err := tfjson.Write(io.Discard, []*tfschema.Provider{provider.Schema}, filepos.RelativeTo(dir))
			if err != nil {
				t.Fatal(err)
			}
			for _, gap := range unresolved {
				if strings.Contains(gap.Message, "fails the evaluator") {
					t.Fatalf("%s: %s", gap.Pointer, gap.Message)
				}
			}
		}
		second, _ := inspect.Read(ctx, opts)
		if diff := cmp.Diff(first, second, cmp.Comparer(cty.Type.Equals)); diff != "" && !errors.Is(ctx.Err(), context.DeadlineExceeded) {
			t.Fatalf("two answers (-first +second):\n%s", diff)
		}
	})
}

// TestFuzzFindings has what fuzzing found, made small. Each must end in a gap, not in a crash.
func TestFuzzFindings(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ code, reason string }{
		"a struct that contains itself": {"type T struct{ t T }; var a, b T; a = b; var p any", "what the framework provider serves"},
		"such a struct as a key":        {"type T struct{ t T }; p := map[T]int{{}: 1}", "nest more than"},
		"a pointer to itself":           {"p := 0; p = &p", "what the framework provider serves"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := newModule(t)
			inv, err := inspect.Read(t.Context(), inspect.Options{Dir: dir, Facts: inventory.Implementations, Overlay: map[string][]byte{
				filepath.Join(dir, "main.go"): []byte(`package main
					import "github.com/hashicorp/terraform-plugin-framework/providerserver"
					func main() { ` + test.code + `; providerserver.Serve(nil, func() any { return p }, providerserver.ServeOpts{}) }`),
			}})
			if err != nil {
				t.Fatal(err)
			}
			if gaps := inv.Providers[0].Gaps; len(gaps) != 1 || !strings.Contains(gaps[0].Reason, test.reason) {
				t.Errorf("gaps are %v, want one that says %q", gaps, test.reason)
			}
		})
	}
}

func newModule(t testing.TB) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/campus\ngo 1.25\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

// garble replaces expressions and statements by others of the same file, for as long as it parses.
func garble(src, edits []byte) []byte {
	valid := src
	for edit := range slices.Chunk(append(slices.Clone(edits), 0), 4) {
		file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
		if err != nil {
			src = valid
			continue
		} else if valid = src; len(edit) < 4 || len(src) > 1<<16 {
			break
		}
		var nodes []ast.Node
		ast.Inspect(file, func(node ast.Node) bool {
			_, isExpr := node.(ast.Expr)
			if _, isStmt := node.(ast.Stmt); isExpr && edit[0]%4 != 0 && node != file.Name || isStmt && edit[0]%4 == 0 {
				nodes = append(nodes, node)
			}
			_, isImport := node.(*ast.ImportSpec)
			return !isImport
		})
		if len(nodes) > 0 {
			to, from := nodes[(int(edit[1])<<8|int(edit[0]))%len(nodes)], nodes[(int(edit[3])<<8|int(edit[2]))%len(nodes)]
			src = slices.Concat(src[:to.Pos()-1], src[from.Pos()-1:from.End()-1], src[to.End()-1:])
		}
	}
	return valid
}

package load

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	goscanner "go/scanner"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var scannerSeeds = []string{
	"package p",
	"\uFEFF// doc\r\npackage p\r\n\r\nimport (\r\n\t. \"a\"\r\n\t_ `b`; c \"c\"\r\n)\r\nfunc f() {}\r\n",
	"package p; import \"a\"; var a, b = 1, 2; type (T int; U = T); const (x = iota; y\n z)",
	"package p\nvar a = 1.\nvar b = a.\n\tc\nvar d = 'x' /* \n */ var e = `\n}` + \"\\\"}\\\\\" // }\nvar f = 1 /\n2",
	"package p\ntype T struct\n{ a int }\nvar\n\tx int\nfunc\nf() {}\nfunc g()\nfunc (T) a() {}\nfunc (t *T[K, V]) b() {}\nfunc (t (*T)) c() {}",
	"package p\nfunc f() map[string]*s.T{" + strings.Repeat("g();", 100) + "}\nfunc g() struct{ a int } {" + strings.Repeat("g();", 100) + "}",
	"package p\nvar m = map[string]*s.T{" + strings.Repeat(`"k": {In: map[string]s.T{`+strings.Repeat(`"j": v(),`, 40)+"}},", 3) + "}\nvar after = m",
	"package p\nvar m = map[string]s.T{/*" + strings.Repeat(" ", 300) + "*/}",
	"package p\n//go:embed x\nvar é string //regcheck:ignore a b\nconst ()\nvar ()",
	"package p\nfunc f() {\n<<<<<<< HEAD\n=======\n>>>>>>> b\n}",
	"package p\nfunc f() { (] }", "package p\nvar s = \"open\n", "package p /* open", "packag p", "package p\nf()", "",
}

func scanText(src []byte) (*File, error) {
	prog := &Program{ctx: context.Background(), positions: &positionSpace{}, targets: map[string]*importTarget{}}
	file := &File{Path: "x.go", Src: src, Package: &Package{}, program: prog}
	return file, file.scan()
}

// checkScanner holds the index, and the syntax parsed in pieces, to what go/parser makes of the whole file.
func checkScanner(t *testing.T, src []byte) {
	t.Helper()
	file, scanErr := scanText(src)
	fset := token.NewFileSet()
	whole, err := parser.ParseFile(fset, "x.go", src, parser.SkipObjectResolution)
	if err != nil || hasOddReceiver(whole) {
		for _, decl := range file.Decls {
			_, _ = decl.Syntax() // It may fail, but must not panic.
		}
		return
	} else if scanErr != nil {
		t.Fatalf("valid Go is refused: %v", scanErr)
	}

	var want, got []string
	for _, imp := range whole.Imports {
		path, _ := strconv.Unquote(imp.Path.Value)
		want = append(want, "import "+path)
	}
	for _, decl := range whole.Decls {
		if gen, ok := decl.(*ast.GenDecl); !ok || gen.Tok != token.IMPORT {
			want = append(want, outline(t, nil, decl, func(n ast.Node) token.Position { return fset.PositionFor(n.Pos(), false) })...)
		}
	}
	for _, imp := range file.Imports {
		got = append(got, "import "+imp.Path)
	}
	for _, decl := range file.Decls {
		syntax, err := decl.Syntax()
		if err != nil {
			t.Fatalf("%s: %v", decl.Name(), err)
		}
		if diff := cmp.Diff(declaredNames(syntax), decl.Names); diff != "" {
			t.Errorf("names (-want +got):\n%s", diff)
		}
		got = append(got, outline(t, file.program, syntax, func(n ast.Node) token.Position { return file.program.Span(n).Position() })...)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("identifiers (-want +got):\n%s", diff)
	}
	checkFind(t, file)
}

// hasOddReceiver reports whether a method's receiver is one that only the type checker refuses.
func hasOddReceiver(file *ast.File) bool {
	odd := false
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv != nil {
			ast.Inspect(fn.Recv, func(n ast.Node) bool {
				switch n.(type) {
				case nil, *ast.FieldList, *ast.Field, *ast.Ident, *ast.StarExpr, *ast.ParenExpr, *ast.IndexExpr, *ast.IndexListExpr:
				default:
					odd = true
				}
				return !odd
			})
		}
	}
	return odd
}

func declaredNames(decl ast.Decl) (names []string) {
	if fn, ok := decl.(*ast.FuncDecl); ok {
		return []string{fn.Name.Name}
	}
	for _, spec := range decl.(*ast.GenDecl).Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, spec.Name.Name)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

// outline lists a declaration's identifiers with their places, unfolding literals if prog is given.
func outline(t *testing.T, prog *Program, decl ast.Decl, position func(ast.Node) token.Position) (lines []string) {
	t.Helper()
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			lines = append(lines, fmt.Sprint(n.Name, " ", position(n)))
		case *ast.CompositeLit:
			if prog != nil {
				elements, err := prog.Elements(n)
				if err != nil {
					t.Fatal(err)
				}
				for _, part := range append([]ast.Expr{n.Type}, elements...) {
					if part != nil {
						ast.Inspect(part, visit)
					}
				}
				return false
			}
		}
		return true
	}
	ast.Inspect(decl, visit)
	return lines
}

// checkFind holds Find to go/scanner's identifiers.
func checkFind(t *testing.T, file *File) {
	t.Helper()
	var s goscanner.Scanner
	tokens := token.NewFileSet().AddFile("", -1, len(file.Src))
	s.Init(tokens, file.Src, nil, 0)
	want := map[string][]int{}
	for pos, tok, name := s.Scan(); tok != token.EOF; pos, tok, name = s.Scan() {
		if tok == token.IDENT && (len(want) < 50 || want[name] != nil) {
			want[name] = append(want[name], tokens.Offset(pos))
		}
	}
	for name, offsets := range want {
		var got []int
		for _, span := range (Span{file, 0, len(file.Src)}).Find(name) {
			got = append(got, span.Start)
		}
		if diff := cmp.Diff(offsets, got); diff != "" {
			t.Errorf("Find(%q) (-want +got):\n%s", name, diff)
		}
	}
}

func FuzzScanner(f *testing.F) {
	for _, seed := range scannerSeeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, src []byte) { checkScanner(t, src) })
}

func TestScannerOnStandardLibrary(t *testing.T) {
	t.Parallel()
	goroot, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(goroot)), "src", "go", "[a-s]*", "*.go"))
	if len(paths) < 50 {
		t.Fatalf("found only %d files of the standard library", len(paths))
	}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) { checkScanner(t, src) })
	}
}

package edit_test

import (
	"go/ast"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// pkg declares "taken" in another file.
type pkg struct{}

func (pkg) Declares(name string) bool       { return name == "taken" }
func (pkg) MustImport(string) bool          { return false }
func (pkg) NameOf(importPath string) string { return path.Base(importPath) }

func parse(t *testing.T, src string) *edit.File {
	t.Helper()
	f, err := edit.Parse("p.go", []byte(src), pkg{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// find returns the outermost node whose text starts so.
func find(f *edit.File, text string) ast.Node {
	for node := range ast.Preorder(f.Syntax) {
		if _, isComment := node.(*ast.CommentGroup); !isComment && strings.HasPrefix(f.Text(node), text) {
			return node
		}
	}
	panic("no node starts with " + text)
}

func list(f *edit.File, text string) edit.List { return edit.ListOf(find(f, text).(ast.Expr)) }

// use declares a variable that uses some packages.
func use(importPaths ...string) func(*edit.File) {
	return func(f *edit.File) {
		var names []string
		for _, importPath := range importPaths {
			names = append(names, f.Import(importPath)+".X")
		}
		f.Insert(f.Syntax.FileEnd, "\nvar _ = T{"+strings.Join(names, ", ")+"}\n")
	}
}

func remove(text string) func(*edit.File) { return func(f *edit.File) { f.Remove(find(f, text)) } }

func TestResult(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		src  string
		edit func(*edit.File)
		want string
	}{
		"first import": {"", use("x.org/a", "os"), "import (\n\t\"os\"\n\n\t\"x.org/a\"\n)\n\nvar _ = T{a.X, os.X}\n"},
		"one import becomes a block": {
			"import \"os\" // why\n", use("x.org/a", "io"),
			"import (\n\t\"io\"\n\t\"os\" // why\n\n\t\"x.org/a\"\n)\n\nvar _ = T{a.X, io.X}\n",
		},
		"an import joins its like": {
			"import (\n\t\"x.org/a/b\"\n\n\t\"y.org/c\"\n)\n", use("y.org/a", "os", "y.org/c"),
			"import (\n\t\"os\"\n\n\t\"x.org/a/b\"\n\n\t\"y.org/a\"\n\t\"y.org/c\"\n)\n\nvar _ = T{a.X, os.X, c.X}\n",
		},
		"taken names": {
			"import _ \"x.org/a\"\n\nfunc f(b int) {}\n", use("x.org/a", "y.org/a", "x.org/b", "x.org/taken", "x.org/a"),
			"import (\n\t\"x.org/a\"\n\t_ \"x.org/a\"\n\tb2 \"x.org/b\"\n\ttaken2 \"x.org/taken\"\n\ta2 \"y.org/a\"\n)\n\n" +
				"func f(b int) {}\n\nvar _ = T{a.X, a2.X, b2.X, taken2.X, a.X}\n",
		},
		"cgo's import stays alone": {"// int x;\nimport \"C\"\n", use("os"), "// int x;\nimport \"C\"\n\nimport (\n\t\"os\"\n)\n\nvar _ = T{os.X}\n"},
		"a variable does not keep an import": {
			"import (\n\t\"io\"\n\t\"os\" // why\n)\n\nvar x = os.X\n\nfunc f(os T) { io.F(os.X) }\n", remove("var x"),
			"import (\n\t\"io\"\n\t// why\n)\n\nfunc f(os T) { io.F(os.X) }\n",
		},
		"the last import goes": {"import \"os\"\n\nvar x = os.X\n\nvar y int\n", remove("var x"), "var y int\n"},
		"an element of a line": {"var x = T{a, b, c}\n", remove("b"), "var x = T{a, c}\n"},
		"a call is spread": {
			"var x = f(a, b)\n", func(f *edit.File) { f.InsertElement(list(f, "f("), 1, "n,"); f.InsertElement(list(f, "f("), 2, "z,") },
			"var x = f(\n\ta,\n\tn,\n\tb,\n\tz,\n)\n",
		},
		"an empty literal": {"var x = T{}\n", func(f *edit.File) { f.InsertElement(list(f, "T{"), 0, "n,") }, "var x = T{\n\tn,\n}\n"},
		"comments stay with their lines": {
			"var x = T{ // open\n\t// above\n\ta, // beside\n}\n", func(f *edit.File) {
				f.InsertInside(list(f, "T{").Open, "\nfirst,")
				f.InsertBefore(find(f, "a"), "second,\n")
				f.InsertAfter(find(f, "a"), "\nlast,")
			},
			"var x = T{ // open\n\tfirst,\n\tsecond,\n\t// above\n\ta, // beside\n\tlast,\n}\n",
		},
		"an edit inside a removal is void": {
			"var x = a\n\nvar y = b\n", func(f *edit.File) {
				f.Wrap(find(f, "a"), "f(", "")
				f.Wrap(find(f, "b"), "f(", ")")
				f.Remove(find(f, "var x"))
			},
			"var y = f(b)\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := parse(t, "package p\n\n"+test.src)
			test.edit(f)
			got, err := f.Result()
			if diff := cmp.Diff("package p\n\n"+test.want, string(got)); err != nil || diff != "" {
				t.Errorf("error %v, (-want +got):\n%s", err, diff)
			}
		})
	}
}

func TestRemovedCommentsAreReturnedOnce(t *testing.T) {
	t.Parallel()
	f := parse(t, "package p\n\nvar x = T{\n\ta, // of a\n\t// loose\n\n\t// above\n\tf( /* in */ ) /* one */, // two\n}\n")
	got := f.Remove(find(f, "f("))
	if want := "// above\n/* in */\ng, /* one */ // two"; got.Around("g,") != want || !got.Apart {
		t.Errorf("got %+v, want it apart, and %q", got, want)
	}
	literal := find(f, "T{")
	if diff := cmp.Diff([]string{"// of a", "// loose"}, f.Substitute(literal.Pos(), literal.End(), "nil")); diff != "" {
		t.Errorf("the rest (-want +got):\n%s", diff)
	}
}

func TestNames(t *testing.T) {
	t.Parallel()
	f := parse(t, `package p
import "os"
var top int
func f(outer int) { _ = func(inner int) T { return T{field: os.X.Y, other: map[int]V{top: outer + inner}} } }`)
	var got []string
	for _, name := range f.Names(find(f, "func(")) {
		got = append(got, map[bool]string{true: "local "}[name.Local]+name.Import+":"+name.Ident.Name)
	}
	if diff := cmp.Diff([]string{":int", ":T", ":T", "os:X", ":int", ":V", ":top", "local :outer"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestParseHead(t *testing.T) {
	t.Parallel()
	const want = "\uFEFFpackage p\r\n\r\nvar a int\r\nvar new int\r\nvar b = T{\r\n\t1,\r\n}\r\n"
	for _, separator := range []string{"\r\n", ";"} {
		src := "\uFEFFpackage p\r\nvar a int" + separator + "var  b = T{\r\n1,\r\n}\r\n"
		f, err := edit.ParseHead("p.go", []byte(src), strings.Index(src, "int"), pkg{})
		if err != nil {
			t.Fatal(err)
		}
		f.Insert(f.Pos(2, len("var a int")+1), "\nvar new int")
		if got, err := f.Result(); err != nil || string(got) != want {
			t.Errorf("with %q, got %q, %v; want %q", separator, got, err, want)
		}
	}
}

func TestBrokenResultIsAnError(t *testing.T) {
	t.Parallel()
	f := parse(t, "package p\n")
	f.Insert(f.Syntax.FileEnd, "func")
	if _, err := f.Result(); err == nil || !strings.Contains(err.Error(), "p.go would not parse") {
		t.Errorf("got %v", err)
	}
}

package load

import (
	"slices"
	"strings"
	"testing"
)

func TestUse(t *testing.T) {
	t.Parallel()
	folded := "_ = map[string]p.T{" + strings.Repeat(`"k": {}, `, minFold/4)
	for want, statements := range map[Use][]string{
		Written: {
			"x = 1", "x[k] = 1", "x.a[k].b += 1", "x++", "f(&x)", "f(&(x))", "x <<= 1", "(x) = 1", "*x = 1",
			"x, y = f()", "x,\ny = f()", "p.x[k], y = f()", "x, m[a+b] = f()", "x /* then */ = 1",
			"for x = range y {}", "for _, x = range y {}", folded + `"z": &x}`, "x = = 1",
			"// f(\nx, y = 1, 2", "y, x, z = f()",
		},
		Copied: {
			"f(x)", "x.f()", "x[k].f()", "y := x", "delete(x, k)", "f(x[1:])", "mylen(x)", "y[x] = 1", "f(y, x)", folded + `"z": x}`,
		},
		Indexed:   {"y = x[k]", "for range x {}", "f(x[k].a)"},
		Inspected: {"y = len(x)", "y = x == nil", "y = 1 != x.a", "y = a & x", "x := 1", "_ = func(x int) {}"},
	} {
		for _, statement := range statements {
			if got, _ := firstX(t, statement).Use(); got != want {
				t.Errorf("%s: use %d, want %d", statement, got, want)
			}
		}
	}
}

func TestUseGivesTheSelectorsBeforeAnIndex(t *testing.T) {
	t.Parallel()
	if _, got := firstX(t, "(*p.x).a.\nb[k].c = 1").Use(); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("selectors = %q, want a and b", got)
	}
}

// firstX returns the first identifier x of a statement.
func firstX(t *testing.T, statement string) Span {
	t.Helper()
	file, err := scanText([]byte("package p\nfunc g() { " + statement + " }"))
	if err != nil {
		t.Fatal(err)
	}
	return file.Decls[0].Find("x")[0]
}

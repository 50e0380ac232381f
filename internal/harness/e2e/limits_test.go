//go:build unix

package e2e_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// runaways is code that never yields a list, by what it does.
func runaways() map[string]string {
	inInit := func(body string) string {
		return "import \"fmt\"\nimport \"strings\"\nvar _, _ = fmt.Sprint, strings.Repeat\nfunc init() {\n" + body + "\n}"
	}
	withTemplate := func(text string) string {
		return "import \"text/template\"\n" + inInit("var b strings.Builder; template.Must(template.New(`t`).Parse(`"+text+"`)).Execute(&b, nil); Add(b.String())")
	}
	withJSON := func(body string) string { return "import \"encoding/json\"\n" + inInit(body) }
	return map[string]string{
		"template loop":         withTemplate(`{{range 1000000000000}}{{end}}`),
		"template doubling":     withTemplate(`{{$s := "a"}}{{range 100}}{{$s = print $s $s}}{{end}}`),
		"template widths":       withTemplate(`{{range 100000}}{{$s := printf "%1000000d" 1}}{{end}}`),
		"JSON of shared halves": withJSON(`var v any = "a"; for range 60 { v = []any{v, v} }; b, _ := json.Marshal(v); Add(string(b))`),
		"JSON of many elements": withJSON(`var v []string; json.Unmarshal([]byte("["+strings.Repeat("\"\",", 1<<20)+"\"\"]"), &v); Add(v[0])`),
		"empty loop":            inInit(`for {}; Add("campus_a")`),
		"counting loop":         inInit(`n := 0; for n >= 0 { n = n % 7 + 1 }; Add(fmt.Sprint("campus_", n))`),
		"goto":                  inInit(`n := 0; again: n++; if n != 0 { goto again }; Add(fmt.Sprint("campus_", n))`),
		"recursion":             "func name(n int) string { return name(n + 1) }\nfunc init() { Add(name(0)) }",
		"branching recursion":   "func name(n int) string { if n == 0 { return \"\" }; return name(n-1) + name(n-1) }\nfunc init() { Add(name(100)) }",
		"deferred recursion":    "func again() { defer again(); Add(\"campus_a\") }\nfunc init() { again() }",
		"generic recursion":     "func name[T any]() string { return name[[]T]() }\nfunc init() { Add(name[int]()) }",
		"string doubling":       inInit(`s := "a"; for range 100 { s += s }; Add(s)`),
		"Sprintf doubling":      inInit(`s := "a"; for range 100 { s = fmt.Sprintf("%s%s", s, s) }; Add(s)`),
		"Sprintf widths":        inInit(`Add(fmt.Sprintf(strings.Repeat("%1000000[1]d", 5000), 1))`),
		"Repeat":                inInit(`Add(strings.Repeat("a", 1<<40))`),
		"ReplaceAll":            inInit(`s := "aa"; for range 100 { s = strings.ReplaceAll(s, "a", s) }; Add(s)`),
		"Split":                 inInit(`Add(strings.Split(strings.Repeat("a", 15<<20), "")[0])`),
		"Builder":               inInit(`var b strings.Builder; b.WriteString("a"); for range 100 { b.WriteString(b.String()) }; Add(b.String())`),
		"Builder reads":         inInit(`var b strings.Builder; for len(b.String()) >= 0 { b.WriteString("abcdefgh") }; Add(b.String())`),
		"long comparisons":      inInit(`a, b := strings.Repeat("a", 8<<20), strings.Repeat("a", 8<<20); for a == b {}; Add(a)`),
		"long searches":         inInit(`a := strings.Repeat("a", 1<<20); for !strings.Contains(a, "b") {}; Add(a)`),
		"long keys":             inInit(`a := strings.Repeat("a", 8<<20); m := map[string]bool{a: true}; for m[a] {}; Add(a)`),
		"long copies":           inInit(`a := make([]string, 1<<16); for copy(a, a) > 0 {}; Add(a[0])`),
		"slice growth":          inInit(`var s []string; for len(s) >= 0 { s = append(s, "a") }; Add(s[0])`),
		"slice doubling":        inInit(`s := []string{"a"}; for range 100 { s = append(s, s...) }; Add(s[0])`),
		"huge make":             inInit(`Add(make([]string, 1<<40)[0])`),
		"huge array":            inInit(`var a [1 << 20][1 << 20]string; Add(a[7][7])`),
		"many large values":     inInit(`var s []string; for len(s) >= 0 { s = append(s, strings.Repeat("a", 8<<20)) }; Add(s[0])`),
		"Sprintf repeats":       inInit(`Add(fmt.Sprintf(strings.Repeat("%[1]s", 5000), strings.Repeat("a", 1<<20)))`),
		"Join":                  inInit(`s := []string{strings.Repeat("a", 1<<20)}; for range 13 { s = append(s, s...) }; Add(strings.Join(s, ""))`),
		"shared halves":         inInit(`var v any = "a"; for range 60 { v = []any{v, v} }; Add(fmt.Sprint(v))`),
		"map growth":            inInit(`m := map[int]string{}; for i := 0; i >= 0; i++ { m[i] = "a" }; Add(m[0])`),
		"registry growth":       inInit(`for i := 0; ; i++ { Add(fmt.Sprint("campus_", i)) }`),
		"closure chain":         inInit(`f := func() string { return "a" }; for f != nil { g := f; f = func() string { return g() } }; Add(f())`),
		"linked list":           inInit(`type n struct{ next *n; s string }; p := &n{}; for p != nil { p = &n{next: p} }; Add(p.s)`),
		"constant doubling":     chain(`const c0 = "a"`, "const c%[1]d = c%[2]d + c%[2]d", 60) + "func init() { Add(c60) }",
		"deep calls":            "func f(s string) string { return s }\nfunc init() { Add(" + nest("f(", `"campus_a"`, ")", 30_000) + ") }",
		"deep parentheses":      inInit("Add(" + nest("(", `"campus_a"`, ")", 90_000) + ")"),
		"deep blocks":           inInit(nest("{", `Add("campus_a")`, "}", 90_000)),
		"deep closures":         inInit(nest("func() {", `Add("campus_a")`, "}()", 20_000)),
	}
}

func nest(before, core, after string, depth int) string {
	return strings.Repeat(before, depth) + core + strings.Repeat(after, depth)
}

// chain declares first, and then each next one in terms of the one before.
func chain(first, next string, length int) string {
	lines := []string{first}
	for i := range length {
		lines = append(lines, fmt.Sprintf(next, i+1, i))
	}
	return strings.Join(lines, "\n") + "\n"
}

// The cases run one after another, because each may take all the memory that is allowed.
func TestLimits(t *testing.T) {
	t.Parallel()
	const message = `^provider/\w+\.go:\d+: cannot tell .*, which is regcheck's limit; `
	// These lose one value, and the analysis goes on.
	survivable := []string{"ReplaceAll", "Split", "Join", "huge make", "huge array"}
	for name, declarations := range runaways() {
		want := doubts("", message)
		if slices.Contains(survivable, name) {
			want = doubts("room", message)
		}
		t.Run(name, func(t *testing.T) { newTree(t, code(declarations)).expect(want) })
	}
}

// An endless loop makes only garbage, which must be collected before the address space ends.
func TestLimitsUnderUlimit(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux enforces ulimit -v")
	}
	tr := newTree(t, code("func sum(a, b int) int { return a + b }\nfunc init() { for i := 0; ; i++ { sum(i, i) } }"))
	tr.env = append(tr.env, "GOMAXPROCS=2") // Each thread takes address space too.
	capped := tr.command("sh", "-c", `ulimit -v 2097152 && exec "$0" list --format=json`, regcheck)
	doubts("", "which is regcheck's limit").check(t, execute(t, capped))
}

func TestLargeButFinite(t *testing.T) {
	t.Parallel()
	tooDeep := refuses(`extra\.go:2:\d+: .*nesting depth`)
	play(t, map[string]scenario{
		"too deep to parse":          {files: code("func init() { Add(" + nest("(", `"campus_a"`, ")", 200_000) + ") }"), want: tooDeep},
		"deep, and not evaluated":    {files: code("func read() {" + nest("{", "", "}", 2_000_000) + "}"), want: lists("room")},
		"deep within the limit":      {files: code("func init() { Add(" + nest("(", `"campus_a"`, ")", 5000) + ") }"), want: lists("a room")},
		"endless, and not evaluated": {files: code("func poll() { for {} }"), want: lists("room")},
		"long sum":                   {files: code("func init() { Add(" + nest(`""+`, `"campus_a"`, "", 90_000) + ") }"), want: lists("a room")},
		"struct doubling": {
			files: code(chain(`type t0 struct{}`, "type t%[1]d struct{ a, b t%[2]d }", 60) + `func init() { var a, b t60; if a == b { Add("campus_a") } }`),
			want:  lists("a room"),
		},
	})
}

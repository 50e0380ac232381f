//go:build unix

package e2e_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func rewrite(files string, change func(string) string) string {
	archive := txtar.Parse([]byte(files))
	for i, file := range archive.Files {
		archive.Files[i].Data = []byte(change(string(file.Data)))
	}
	return string(txtar.Format(archive))
}

func crlf(files string) string {
	return rewrite(files, func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") })
}

func bom(files string) string {
	return rewrite(files, func(text string) string { return "\uFEFF" + text })
}

func TestSpellings(t *testing.T) {
	t.Parallel()
	tagged := campus + goWork("go 1.25\nuse ./p") + adds("on.go", "//go:build !lab\n\n", "on") + adds("off.go", "//go:build lab\n\n", "off")
	const taggedList = "on@provider/on.go:4 room@provider/provider.go:6"
	const embeds = "import (_ \"embed\"; \"strings\")\n//go:embed names.txt\nvar text string\n" +
		"func init() { for _, name := range strings.Fields(text) { Add(name) } }"
	play(t, map[string]scenario{
		"CRLF":         {files: crlf(tagged), want: lists(taggedList)},
		"BOM":          {files: bom(tagged), want: lists(taggedList)},
		"BOM and CRLF": {files: bom(crlf(tagged)), want: lists(taggedList)},
		"CRLF in a raw string": {
			files: crlf(code("import \"strings\"\nfunc init() { for _, name := range strings.Split(`campus_a\ncampus_b`, \"\\n\") { Add(name) } }")),
			want:  lists("a b room"),
		},
		"embedded names":       {files: code(embeds) + "-- provider/names.txt --\ncampus_a\ncampus_b", want: lists("a b room")},
		"embedded names, CRLF": {files: crlf(code(embeds) + "-- provider/names.txt --\ncampus_a\ncampus_b"), want: lists("a b room")},
		"embedded file absent": {files: code(embeds), want: doubts("room", `names\.txt`)},
		"embedded folder": {
			files: code("import \"embed\"\n//go:embed types\nvar types embed.FS\n"+
				"func init() { all, _ := types.ReadDir(\"types\"); for _, e := range all { Add(e.Name()) } }") + "-- provider/types/campus_a --",
			want: lists("a room"),
		},
		"file read at run time": {
			files: code("import \"os\"\nfunc init() { if name, err := os.ReadFile(\"name.txt\"); err == nil { Add(string(name)) } }") + "-- name.txt --\ncampus_a",
			want:  lists("room"),
		},
		"files run in the order of their names": {
			files: adds("B.go", "", "b") + adds("b_.go", "", "c") + "-- provider/a.go --\npackage provider\nfunc init() { clear(resources) }",
			want:  lists("c"),
		},
		"all on one line": {
			files: "-- provider/extra.go --\npackage provider;import(\"strings\");const(a=\"campus_A\");type t struct{};var _=0;func init(){Add(strings.ToLower(a))};func init(){Add(\"campus_b\")}",
			want:  lists("a b room"),
		},
		"indented and spread out": {
			files: code("   func\n\ninit (\n) {\nAdd (\n\"campus_a\" ,\n)\n      }\n\tvar (\n_ = func() int {\nAdd(\"campus_b\")\nreturn 0\n}()\n)"),
			want:  lists("a b room"),
		},
		"comments between all tokens": {
			files: code(`/**/func/*{*/init/*"*/(/*)*/)/**/{/*}*/Add/**/("campus_a"/*'*/)}//{`), want: lists("a room"),
		},
		"code in strings and comments": {
			files: code("var _ = `\n}\nfunc init() { Add(\"campus_a\") }\n`\n/*\nfunc init() { Add(\"campus_b\") }\n*/\nvar _, _ = '\"', \"\\\\\"\nfunc init() { Add(\"campus_c\") }"),
			want:  lists("c room"),
		},
		"identifiers beyond ASCII": {
			files: code("var 門 = Add\nfunc añadir() { 門(\"campus_\\x61\") }\nfunc init() { añadir() }"), want: lists("a room"),
		},
		"dot imports": {
			files: `-- main.go --
package main
import . "github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
import . "example.com/terraform-provider-campus/provider"
import . "strings"
func init() { Add(ToLower("campus_GATE")) }
func main() { Serve(&ServeOpts{ProviderFunc: New}) }`,
			want: lists("gate room"),
		},
		"dot import of an absent module": {
			files: goMod("require example.com/names v1.0.0") + code("import . \"example.com/names\"\nfunc init() { Add(Name()) }"),
			want:  notDownloaded,
		},
		"renamed imports": {
			files: `-- main.go --
package main
import provider "github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
import plugin ` + "`example.com/terraform-provider-campus/provider`" + `
func init() { plugin.Add("campus_gate") }
func main() { provider.Serve(&provider.ServeOpts{ProviderFunc: plugin.New}) }`,
			want: lists("gate room"),
		},
		"one package under two names": {
			files: mainWith("main.go", module+"/gates") + `-- gates/gates.go --
package gates
import one "example.com/terraform-provider-campus/provider"
import two "example.com/terraform-provider-campus/provider"
func init() { one.Add("campus_a") }
func init() { two.Add("campus_b") }`,
			want: lists("a b room"),
		},
		"variable written under the first of two names": {
			files: code("var Names []string\nfunc Load() { for _, name := range Names { Add(name) } }") + `-- gates.go --
package main
import one "example.com/terraform-provider-campus/provider"
import two "example.com/terraform-provider-campus/provider"
func init() { one.Names = append(one.Names, "campus_a") }
func init() { two.Load() }`,
			want: lists("a room"),
		},
		"package named unlike its folder": {
			files: "-- gates/gates.go --\npackage doors\nconst Name = \"campus_door\"\n" +
				code("import \""+module+"/gates\"\nfunc init() { Add(doors.Name) }"),
			want: lists("door room"),
		},
		"line comments": {
			files: code("//line gen.y:100\nfunc init() { /*line other.y:7:7*/ Add(\"campus_a\") }"), want: lists("a@provider/extra.go:3 room"),
		},
		"linkname": {
			files: mainWith("main.go", module+"/gates") + "-- gates/gates.go --\npackage gates\nimport _ \"unsafe\"\nimport _ \"" + module + "/provider\"\n" +
				"//go:linkname add " + module + "/provider.Add\nfunc add(string)\nfunc init() { add(\"campus_a\") }",
			want: doubts("room", `gates\.go`),
		},
	})
}

func TestVariants(t *testing.T) {
	t.Parallel()
	cgo := code("// static int one(void) { return 1; }\nimport \"C\"\nfunc one() int { return int(C.one()) }\nfunc init() { Add(\"campus_c\") }") +
		adds("pure.go", "//go:build !cgo\n\n", "pure")
	systems := adds("a_linux.go", "", "linux") + adds("a_windows_arm64.go", "", "arm") + adds("b.go", "//go:build unix\n\n", "unix") +
		code("import \"runtime\"\nfunc init() { Add(\"campus_on_\" + runtime.GOOS) }")
	tags := adds("a.go", "// Copyright\n\n//go:build lab && !beta\n\n", "lab") + adds("b.go", "// +build beta\n\n", "beta") +
		adds("c.go", "/*\n//go:build never\n*/\n\n", "always")
	beta := code("import \"os\"\nfunc init() { if v, ok := os.LookupEnv(\"BETA\"); ok { Add(\"campus_beta\" + v) } }")
	play(t, map[string]scenario{
		"cgo on":  {files: cgo, env: []string{"CGO_ENABLED=1"}, want: lists("c room")},
		"cgo off": {files: cgo, env: []string{"CGO_ENABLED=0"}, want: lists("pure room")},
		"name from C": {
			files: code("// const char *name = \"campus_c\";\nimport \"C\"\nfunc init() { Add(C.GoString(C.name)) }"),
			env:   []string{"CGO_ENABLED=1"}, want: doubts("room", `extra\.go:4: .* C\.`),
		},
		"name from assembly": {
			files: code("func name() string\nfunc init() { Add(name()) }") + "-- provider/name.s --", want: doubts("room", `extra\.go:\d: `),
		},
		"Linux":               {files: systems, env: []string{"GOOS=linux"}, want: lists("linux on_linux room unix")},
		"Windows":             {files: systems, env: []string{"GOOS=windows", "GOARCH=arm64"}, want: lists("arm on_windows room")},
		"no tags":             {files: tags, want: lists("always room")},
		"one tag":             {files: tags, args: "--tags=lab", want: lists("always lab room")},
		"two tags":            {files: tags, args: "--tags=lab --tags=beta", want: lists("always beta room")},
		"tag in a dependency": {files: usesNames + names(cache, "plain") + "-- " + cache + "/names.go --\n//go:build lab\n\npackage names\nfunc Name() string { return \"campus_lab\" }", args: "--tags=lab", want: lists("lab room")},
		"main behind a tag":   {files: strings.Replace(mainWith("main.go"), "package", "//go:build lab\n\npackage", 1), args: "--tags=lab", want: lists("room")},
		"package behind a tag": {
			files: mainWith("main.go", module+"/lab") + "-- lab/lab.go --\n//go:build lab\n\npackage lab",
			want:  doubts("room", `^main\.go:2: .*--tags`),
		},
		"broken constraint":       {files: adds("a.go", "//go:build lab &&\n\n", "a"), want: refuses(`a\.go.*go:build`)},
		"broken in another build": {files: "-- provider/a.go --\n//go:build lab\n\npackage provider\nfunc {", want: lists("room")},
		"variable not set":        {files: beta, env: []string{"BETA=1"}, want: lists("room")},
		"variable empty":          {files: beta, args: "--env=BETA=", want: lists("beta room")},
		"variable set twice":      {files: beta, args: "--env=BETA=1 --env=BETA=2", want: lists("beta2 room")},
	})
}

func TestBrokenSource(t *testing.T) {
	t.Parallel()
	conflict := func(ours, theirs string) string {
		return "<<<<<<< HEAD\n" + ours + "\n=======\n" + theirs + "\n>>>>>>> main\n"
	}
	const addsA = "func init() { Add(\"campus_a\") }"
	syntaxError := func(line string) outcome { return refuses(`provider/extra\.go:` + line + `:\d+: syntax error`) }
	conflictAt := func(place string) outcome { return refuses(place + `:1: unresolved merge conflict`) }
	play(t, map[string]scenario{
		"in evaluated code":   {files: code("func init() { Add(\"campus_a\" \"b\") }"), want: syntaxError("2")},
		"in unevaluated code": {files: code("func read() { x := = 1 }\n" + addsA), want: lists("a room")},
		"in a large map": {
			files: code("var more = map[string]int{\n" + strings.Repeat("// padding\n", 40) + "\"campus_a\" 1,\n}\nfunc init() { for name := range more { Add(name) } }"),
			want:  syntaxError("43"),
		},
		"brace left open":         {files: code("func read() {\n" + addsA), want: syntaxError("3")},
		"brace too many":          {files: code("func read() {}}\n" + addsA), want: syntaxError("2")},
		"braces that cancel":      {files: code("func read() {\n" + addsA + "\nfunc write() {}}"), want: syntaxError("3")},
		"string left open":        {files: code("var s = \"a\n" + addsA), want: syntaxError("2")},
		"raw string left open":    {files: code("var s = `a\n" + addsA), want: syntaxError("2")},
		"comment left open":       {files: code("/* a\n" + addsA), want: syntaxError("2")},
		"misspelt keyword":        {files: code("fnuc init() { Add(\"campus_a\") }"), want: syntaxError("2")},
		"statement at the top":    {files: code("Add(\"campus_a\")"), want: syntaxError("2")},
		"after a line comment":    {files: code("//line gen.y:100\nfunc init() { Add( }"), want: syntaxError("3")},
		"empty file":              {files: "-- provider/extra.go --", want: syntaxError("1")},
		"no package clause":       {files: "-- provider/extra.go --\n" + addsA, want: syntaxError("1")},
		"UTF-16":                  {files: "-- provider/extra.go --\n\xff\xfep\x00a\x00", want: syntaxError("1")},
		"Git LFS pointer":         {files: "-- provider/extra.go --\nversion https://example.com/spec/v1\nsize 12", want: syntaxError("1")},
		"in a package not linked": {files: "-- draft/draft.go --\npackage draft\nfunc {", want: lists("room")},
		"in a test":               {files: "-- provider/a_test.go --\npackage provider\nfunc {", want: lists("room")},
		"in main":                 {files: "-- append main.go --\nfunc {", want: refuses(`main\.go:12:\d+: syntax error`)},
		"in a second main": {
			files: strings.Replace(mainWith("cmd/beta/main.go"), "package main", "package main\nfnuc", 1), want: refuses(`beta/main\.go:2:\d+: syntax error`),
		},
		"on a second main's way to Serve": {
			files: callsRun("cmd/beta/main.go", module+"/run") + strings.Replace(runs("run/run.go"), "func Run", "fnuc Run", 1),
			want:  refuses(`run\.go:4:\d+: syntax error`),
		},

		"conflict between declarations": {files: code(conflict(addsA, "")), want: conflictAt(`extra\.go:2`)},
		"conflict in evaluated code":    {files: code("func init() {\n" + conflict(`Add("campus_a")`, `Add("campus_b")`) + "}"), want: conflictAt(`extra\.go:3`)},
		"conflict in unevaluated code":  {files: code("func read() {\n" + conflict("a()", "b()") + "}"), want: conflictAt(`extra\.go:3`)},
		"conflict, CRLF":                {files: crlf(code("func read() {\n" + conflict("a()", "b()") + "}")), want: conflictAt(`extra\.go:3`)},
		"conflict in a second main's imports": {
			files: strings.Replace(mainWith("cmd/beta/main.go"), "package main\n", "package main\n"+conflict(`import "a"`, `import "b"`), 1),
			want:  conflictAt(`beta/main\.go:2`),
		},
		"conflict markers in a string": {files: code("const help = `\n" + conflict("a", "b") + "`\n" + addsA), want: lists("a room")},

		"import cycle": {
			files: code("import _ \""+module+"/gates\"") + service("gates/gate.go", "gate"),
			want:  refuses(`\.go:2:\d+: import cycle: \S+/provider imports \S+/gates imports \S+/provider\n`),
		},
		"package imports itself":   {files: code("import _ \"" + module + "/provider\""), want: refuses(`extra\.go:2:\d+: import cycle`)},
		"two packages in a folder": {files: "-- provider/z.go --\npackage other", want: refuses(`z\.go: package other shares its folder with package provider`)},
		"copy of a file": {
			files: "-- provider/provider copy.go --\npackage provider\nfunc Add(string) {}", want: refuses(`Add is declared twice`),
		},
		"method declared twice": {
			files: code("type t struct{}\nfunc (t) name() string { return \"campus_a\" }\nfunc (t) name() string { return \"campus_b\" }\nfunc init() { Add(t{}.name()) }"),
			want:  refuses(`name is declared twice`),
		},
		"package not generated yet":      {files: mainWith("main.go", module+"/gen"), want: doubts("room", `^main\.go:2: .*generate the package`)},
		"function not generated yet":     {files: code("func init() { for _, name := range generated() { Add(name) } }"), want: doubts("room", `^provider/extra\.go:2: .*generated`)},
		"registration not generated yet": {files: code("func init() { registerGenerated() }"), want: doubts("room", `^provider/extra\.go:2: .*registerGenerated`)},
		"package not checked out": {
			files: "-- gates.go --\npackage main\nimport \"" + module + "/gates\"\nfunc init() { gates.Register() }",
			want:  doubts("room", `^gates\.go:\d: .*generate the package`),
		},
		"package not checked out, and used only later": {
			files: "-- gates.go --\npackage main\nimport \"" + module + "/gates\"\nfunc read() { gates.Open() }",
			want:  doubts("room", `^gates\.go:2: .*generate the package`),
		},
		"import missing":       {files: code("func init() { Add(strings.ToLower(\"campus_A\")) }"), want: doubts("room", `^provider/extra\.go:2: .*strings`)},
		"argument missing":     {files: code("func init() { Add() }"), want: doubts("room", `^provider/extra\.go:2: `)},
		"constants in a cycle": {files: code("const a, b = b, a\nfunc init() { Add(a) }"), want: doubts("room", `^provider/extra\.go:\d: `)},
		"variables in a cycle": {files: code("var a = b + \"campus_a\"\nvar b = a\nfunc init() { Add(a) }"), want: doubts("room", `^provider/extra\.go:\d: `)},
		"types in a cycle":     {files: code("type a struct{ b }\ntype b struct{ a }\nfunc init() { Add(a{}.name) }"), want: doubts("room", `^provider/extra\.go:\d: `)},
	})
}

// An editor runs regcheck after each keystroke. What is being typed must never hide the next declaration.
func TestHalfWritten(t *testing.T) {
	t.Parallel()
	for _, declaration := range []string{
		`import ( s "strings" )`,
		`const c , d = 1 + 2 , 3`,
		`var v , w map [ int ] * t . u = f ( ) . g , func ( ) { }`,
		`var v chan <- func ( ) [ ] int`,
		`type t [ P any ] = struct { }`,
		`type t * [ ] int`,
		`func ( r * t ) m ( ) * t . u { }`,
		`func f [ P any ] ( ) [ ] func ( ) { }`,
	} {
		t.Run(declaration, func(t *testing.T) {
			t.Parallel()
			tr := newTree(t, "")
			for words := strings.Fields(declaration); len(words) > 0; words = words[:len(words)-1] {
				typed := strings.Join(words, " ")
				tr.write(code(typed + "\nfunc init() { Add(\"campus_a\") }"))
				r := tr.run("--format=names")
				if !strings.Contains(r.stdout, "campus_a") && !strings.Contains(r.stderr, "syntax error") {
					t.Errorf("after %q: status %d, %q, %q", typed, r.status, r.stdout, r.stderr)
				}
			}
		})
	}
}

//go:build unix

package e2e_test

import (
	"strings"
	"testing"
)

// usesNames makes the provider take a resource's name from the module example.com/names.
const usesNames = `
-- append go.mod --
require example.com/names v1.0.0
-- provider/extra.go --
package provider
import "example.com/names"
func init() { Add(names.Name()) }
`

// names is an archive with the module example.com/names in a folder.
func names(dir, name string) string {
	return "-- " + dir + "/go.mod --\nmodule example.com/names\ngo 1.25\n" +
		"-- " + dir + "/names.go --\npackage names\nfunc Name() string { return \"campus_" + name + "\" }\n"
}

func goMod(lines string) string { return "-- append go.mod --\n" + lines + "\n" }

func goWork(lines string) string { return "-- ../go.work --\n" + lines + "\n" }

func vendored(line, name string) string {
	return "-- vendor/modules.txt --\n# example.com/names " + line + "\n## explicit; go 1.25\nexample.com/names\n" +
		names("vendor/example.com/names", name) + "-- remove vendor/example.com/names/go.mod --\n"
}

const cache = "../cache/example.com/names@v1.0.0"

var notDownloaded = doubts("room", `^provider/extra.go:3: .*example.com/names is not on this machine; run: go mod download example.com/names\n`)

func TestDependencies(t *testing.T) {
	t.Parallel()
	play(t, map[string]scenario{
		"absent":                   {files: usesNames, want: notDownloaded},
		"in the cache":             {files: usesNames + names(cache, "cached"), want: lists("cached@provider/extra.go:3 room")},
		"another version is there": {files: usesNames + names("../cache/example.com/names@v1.1.0", "newer"), want: notDownloaded},
		"half extracted": {
			files: usesNames + names(cache, "cached") + "-- ../cache/cache/download/example.com/names/@v/v1.0.0.partial --",
			want:  notDownloaded,
		},
		"broken in the cache": {
			files: usesNames + "-- " + cache + "/names.go --\npackage names\nfunc Name( {",
			want:  doubts("room", `cannot be read: .*names\.go:2:\d+: syntax error`),
		},
		"broken, and not needed": {
			files: goMod("require example.com/names v1.0.0") + "-- " + cache + "/names.go --\npackage names\nfunc Name( {\n" +
				code("import \"example.com/names\"\nfunc read() string { return names.Name() }"),
			want: lists("room"),
		},
		"not required": {
			files: code("import \"example.com/names\"\nfunc init() { Add(names.Name()) }"),
			want:  doubts("room", `run: go get example.com/names`),
		},
		"named unlike its path": {
			files: goMod("require example.com/names v1.0.0") + "-- " + cache + "/names.go --\npackage labels\nconst Gate = \"campus_gate\"\n" +
				code("import \"example.com/names\"\nfunc init() { Add(labels.Gate) }"),
			want: lists("gate room"),
		},
		"with the loop variables of an old Go": {
			files: usesNames + "-- " + cache + "/go.mod --\nmodule example.com/names\ngo 1.21\n-- " + cache + "/names.go --\npackage names\n" + firstOfLoop,
			want:  lists("last room"),
		},
		"vendored, with the loop variables of a new Go": {
			files: usesNames + vendored("v1.0.0", "") + "-- vendor/example.com/names/names.go --\npackage names\n" + firstOfLoop,
			want:  lists("first room"),
		},
		"vendored":                 {files: usesNames + vendored("v1.0.0", "vendored") + names(cache, "cached"), want: lists("room vendored")},
		"vendored, with CRLF":      {files: crlf(usesNames + vendored("v1.0.0", "vendored")), want: lists("room vendored")},
		"stale vendor":             {files: usesNames + vendored("v0.9.0", "stale"), want: notDownloaded},
		"stale vendor, then cache": {files: usesNames + vendored("v0.9.0", "stale") + names(cache, "cached"), want: lists("cached room")},
		"stale vendor, not needed": {files: vendored("v0.9.0", "stale"), want: lists("room")},
		"vendor lacks the package": {
			files: usesNames + vendored("v1.0.0", "gone") + "-- remove vendor/example.com --\n" + names(cache, "cached"),
			want:  lists("cached room"),
		},
		"vendored before a replace line": {
			files: usesNames + vendored("v1.0.0", "stale") + goMod("replace example.com/names => example.com/Fork v1.2.0") +
				names("../cache/example.com/!fork@v1.2.0", "fork"),
			want: lists("fork room"),
		},
		"local replace": {
			files: usesNames + goMod(`replace example.com/names => "../my names"`) + names("../my names", "local") + names(cache, "cached"),
			want:  lists("local room"),
		},
		"vendored copy of a replacing folder": {
			files: usesNames + goMod("replace example.com/names => ../names") + names("../names", "local") + vendored("v1.0.0 => ../names", "vendored"),
			want:  lists("room vendored"),
		},
		"for a newer Go": {
			files: usesNames + names(cache, "cached") + "-- " + cache + "/go.mod --\nmodule example.com/names\ngo 1.99\n",
			want:  lists("cached room"),
		},
		"beside one for a newer Go": {
			files: usesNames + names(cache, "cached") + goMod("require example.com/new v1.0.0") +
				"-- ../cache/example.com/new@v1.0.0/go.mod --\nmodule example.com/new\ngo 1.99\n-- ../cache/example.com/new@v1.0.0/new.go --\npackage new\n" +
				"-- provider/new.go --\npackage provider\nimport _ \"example.com/new\"\n",
			want: lists("cached room"),
		},
		"in the cache, under a newer go line": {
			files: "-- go.mod --\nmodule " + module + "\ngo 1.99.0\n" + usesNames + names(cache, "cached"), want: lists("cached room"),
		},
		"replace of another version": {
			files: usesNames + goMod("replace example.com/names v0.9.0 => ../names") + names("../names", "local") + names(cache, "cached"),
			want:  lists("cached room"),
		},
		"replace of this version beats that of all": {
			files: usesNames + goMod("replace example.com/names => ../all\nreplace example.com/names v1.0.0 => ../one") +
				names("../all", "all") + names("../one", "one"),
			want: lists("one room"),
		},
		"replace by an absent folder": {
			files: usesNames + goMod("replace example.com/names => ../names") + names(cache, "cached"),
			want:  doubts("room", `\.\./names`),
		},
		"replace by an absent folder, not needed": {
			files: goMod("require example.com/names v1.0.0\nreplace example.com/names => ../names"), want: lists("room"),
		},
		"replaced SDK": {
			files: goMod("replace github.com/hashicorp/terraform-plugin-sdk/v2 => ./sdk") +
				"-- sdk/go.mod --\nmodule github.com/hashicorp/terraform-plugin-sdk/v2\n",
			want: lists("room"),
		},
		"replaced module that registers": {
			files: goMod("require example.com/gates v1.0.0\nreplace example.com/gates => ../gates") + mainWith("main.go", "example.com/gates") +
				"-- ../gates/go.mod --\nmodule example.com/gates\n" + service("../gates/gate.go", "gate"),
			want: lists("gate@../gates/gate.go:3 room"),
		},
		"replaced module that serves": {
			files: goMod("require example.com/run v1.0.0\nreplace example.com/run => ../run") + "-- remove main.go --\n" +
				callsRun("cmd/campus/main.go", "example.com/run") + "-- ../run/go.mod --\nmodule example.com/run\n" + runs("../run/run.go"),
			want: lists("room"),
		},
		"cached module that registers": {
			files: goMod("require example.com/gates v1.0.0") + mainWith("main.go", "example.com/gates") +
				service("../cache/example.com/gates@v1.0.0/gate.go", "gate"),
			want: lists("gate room"),
		},
		"absent nested module that registers": {
			files: goMod("require "+module+"/gates v1.0.0") + mainWith("main.go", module+"/gates"),
			want:  doubts("room", `go mod download .*/gates`),
		},
		"registry in a cached module":  {files: usesKit + kit, want: lists("gate")},
		"registry in an absent module": {files: usesKit, want: doubts("", `go mod download example.com/kit`)},
		"cached module registers with another": {
			files: usesKit + kit + goMod("require example.com/bells v1.0.0") + "-- bells.go --\npackage main\nimport _ \"example.com/bells\"\n" +
				"-- ../cache/example.com/bells@v1.0.0/b.go --\npackage bells\nimport \"example.com/kit\"\nfunc init() { kit.Add(\"campus_bell\") }",
			want: lists("bell gate"),
		},
		"vendored SDK": {
			files: "-- vendor/modules.txt --\n# github.com/hashicorp/terraform-plugin-sdk/v2 v2.40.0\n" +
				"-- vendor/github.com/hashicorp/terraform-plugin-sdk/v2/plugin/serve.go --\npackage plugin\n" + mainWith("vendor/example.com/other/main.go"),
			want: lists("room"),
		},
		"submodule not checked out": {
			files: goMod("require example.com/gates v1.0.0\nreplace example.com/gates => ./gates") + mainWith("main.go", "example.com/gates") +
				"-- gates/.keep --",
			want: doubts("room", `gates`),
		},
	})
}

// usesKit makes the provider keep its registry in the module example.com/kit, and kit puts that in the cache.
const (
	usesKit = `
-- append go.mod --
require example.com/kit v1.0.0
-- main.go --
package main
import ("example.com/kit"; "github.com/hashicorp/terraform-plugin-sdk/v2/plugin")
func init() { kit.Add("campus_gate") }
func main() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: kit.New}) }
`
	kit = `-- ../cache/example.com/kit@v1.0.0/kit.go --
package kit
import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
var all = map[string]*schema.Resource{}
func Add(name string) { all[name] = &schema.Resource{} }
func New() *schema.Provider { return &schema.Provider{ResourcesMap: all} }
`
)

// firstOfLoop declares a Name that is campus_last if iterations share their variable, and else campus_first.
const firstOfLoop = `func Name() string {
	var all []*string
	for _, name := range []string{"campus_first", "campus_last"} {
		all = append(all, &name)
	}
	return *all[0]
}
`

func TestModules(t *testing.T) {
	t.Parallel()
	const nested = "-- tools/go.mod --\nmodule example.com/tools\n-- tools/broken.go --\npackage {\n"
	goLine := func(lines string) string { return "-- go.mod --\nmodule " + module + "\n" + lines + "\n" }
	loop := "func init() { Add(Name()) }\n" + firstOfLoop
	play(t, map[string]scenario{
		"workspace": {
			files: usesNames + goWork("go 1.25\nuse ./p\nuse ./names") + names("../names", "work") + names(cache, "cached"),
			want:  lists("room work"),
		},
		"workspace, from its root": {
			files: usesNames + goWork("go 1.25\nuse ./p\nuse ./names") + names("../names", "work"), dir: "..",
			want: lists("room work@p/provider/extra.go:3"),
		},
		"workspace turned off": {
			files: usesNames + goWork("go 1.25\nuse ./p\nuse ./names") + names("../names", "work") + names(cache, "cached"),
			env:   []string{"GOWORK=off"}, want: lists("cached room"),
		},
		"workspace's replace beats the module's": {
			files: usesNames + goWork("go 1.25\nuse ./p\nreplace example.com/names => ./work") + goMod("replace example.com/names v1.0.0 => ../own") +
				names("../work", "work") + names("../own", "own"),
			want: lists("room work"),
		},
		"workspace's other module registers": {
			files: goWork("go 1.25\nuse ./p/\nuse ./gates") + "-- ../gates/go.mod --\nmodule example.com/gates\n" +
				service("../gates/gate.go", "gate") + mainWith("main.go", "example.com/gates"),
			want: lists("gate room"),
		},
		"workspace leaves the module out": {files: goWork("go 1.25\nuse ./names") + names("../names", "work"), want: lists("room")},
		"workspace uses an absent folder": {files: goWork("go 1.25\nuse ./p\nuse ./gone"), want: refuses(`gone/go\.mod`)},
		"broken go.work":                  {files: goWork("use (\n./p"), want: refuses(`go\.work:\d`)},
		"nested module":                   {files: nested, want: lists("room")},
		"nested module has the provider": {
			files: "-- ../go.mod --\nmodule example.com/all", dir: "..", want: refuses(`nested module, such as p, name its folder`),
		},
		"nested module is required": {
			files: usesNames + names("names", "nested") + names(cache, "cached"), want: lists("cached room"),
		},
		"two modules named": {
			files: "-- ../q/go.mod --\nmodule " + module + "\n" + mainWith("../q/main.go") +
				"-- ../q/provider/p.go --\npackage provider\nimport \"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema\"\n" +
				"func New() *schema.Provider { return &schema.Provider{ResourcesMap: map[string]*schema.Resource{\"campus_hall\": {}}} }",
			args: ". ../q", want: lists("room hall"),
		},
		"module path with no dot": {
			files: "-- go.mod --\nmodule campus\ngo 1.25\n" + callsRun("main.go", "campus/run") + `-- run/run.go --
package run
import ("campus/provider"; "github.com/hashicorp/terraform-plugin-sdk/v2/plugin")
func Run() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: provider.New}) }`,
			want: lists("room"),
		},
		"SDK before v2": {
			files: strings.ReplaceAll(campus, "-sdk/v2", "-sdk") + "-- go.mod --\nmodule " + module + "\nrequire github.com/hashicorp/terraform-plugin-sdk v1.17.2",
			want:  lists("room"),
		},
		"wrong go.sum":               {files: "-- go.sum --\n<<<<<<< HEAD\n", want: lists("room")},
		"newer go line":              {files: goLine("go 1.99.0") + adds("new.go", "//go:build go1.98\n\n", "new"), want: lists("new room")},
		"newer go line in go.work":   {files: goWork("go 1.99.0\nuse ./p") + adds("new.go", "//go:build go1.98\n\n", "new"), want: lists("new room")},
		"newer toolchain line":       {files: goLine("go 1.25\ntoolchain go1.99.0"), want: lists("room")},
		"release candidate":          {files: goLine("go 1.99rc1"), want: lists("room")},
		"newer Go's directive":       {files: goLine("go 1.99.0\nnovelty on"), want: lists("room")},
		"tool and godebug lines":     {files: goMod("tool example.com/gen\ngodebug default=go1.21\nretract v0.1.0"), want: lists("room")},
		"no go line":                 {files: goLine("") + code(loop), want: lists("last room")},
		"old go line":                {files: goLine("go 1.21") + code(loop), want: lists("last room")},
		"new go line":                {files: code(loop), want: lists("first room")},
		"file for an old Go":         {files: "-- provider/old.go --\n//go:build go1.21\n\npackage provider\n" + loop, want: lists("last room")},
		"file for a new Go":          {files: goLine("go 1.21") + "-- provider/new.go --\n//go:build go1.22\n\npackage provider\n" + loop, want: lists("first room")},
		"broken go.mod":              {files: goMod("require example.com/names"), want: refuses(`go\.mod:6`)},
		"conflict in go.mod":         {files: goMod("<<<<<<< HEAD\nrequire a.b/c v1.0.0\n=======\nrequire a.b/c v1.1.0\n>>>>>>> main"), want: refuses(`go\.mod:6.*merge conflict`)},
		"empty go.mod":               {files: "-- go.mod --", want: refuses(`go\.mod: no module line`)},
		"settings that stop a build": {env: []string{"GO111MODULE=off", "GOFLAGS=-mod=vendor -nonsense"}, want: lists("room")},
	})
}

func TestGoFlags(t *testing.T) {
	t.Parallel()
	beta := adds("beta.go", "//go:build beta\n\n", "beta") + adds("lab.go", "//go:build lab\n\n", "lab")
	both := usesNames + vendored("v1.0.0", "vendored") + names(cache, "cached")
	saved := func(line string) string { return "-- ../goenv --\n" + line + "\n" }
	play(t, map[string]scenario{
		"tags":                      {files: beta, env: []string{"GOFLAGS=-trimpath --tags=beta,lab"}, want: lists("beta lab room")},
		"quoted tags":               {files: beta, env: []string{"GOFLAGS='-tags=beta lab'"}, want: lists("beta lab room")},
		"--tags replaces them":      {files: beta, env: []string{"GOFLAGS=-tags=beta"}, args: "--tags=lab", want: lists("lab room")},
		"saved by go env -w":        {files: beta + saved("GOFLAGS=-tags=beta"), env: []string{"GOFLAGS=", "GOENV=../goenv"}, want: lists("beta room")},
		"environment before saved":  {files: beta + saved("GOFLAGS=-tags=beta"), env: []string{"GOFLAGS=-tags=lab", "GOENV=../goenv"}, want: lists("lab room")},
		"saved platform":            {files: adds("gate_plan9.go", "", "gate") + saved("GOOS=plan9"), env: []string{"GOENV=../goenv"}, want: lists("gate room")},
		"race":                      {files: adds("gate.go", "//go:build race\n\n", "gate"), env: []string{"GOFLAGS=-race"}, want: lists("gate room")},
		"-mod=vendor":               {files: both, env: []string{"GOFLAGS=-mod=vendor"}, want: lists("room vendored")},
		"-mod=mod passes over it":   {files: both, env: []string{"GOFLAGS=-mod=mod"}, want: lists("cached room")},
		"so does -mod=readonly":     {files: both, env: []string{"GOFLAGS=-mod=readonly"}, want: lists("cached room")},
		"-modfile that isn't there": {env: []string{"GOFLAGS=-modfile=dev.mod"}, want: refuses(`dev\.mod`)},
		"-ldflags -X": {
			files: code("var edition, tier = \"free\", \"low\"\nfunc init() { Add(\"campus_\" + edition + tier) }"),
			env:   []string{"GOFLAGS='-ldflags=-s -X " + module + "/provider.edition=paid -X=" + module + "/provider.tier=2 -X main.tier=3'"},
			want:  lists("paid2 room"),
		},
		"-overlay": {
			files: adds("gate.go", "", "gate") + adds("../hall.txt", "", "hall") +
				"-- overlay.json --\n" + `{"Replace": {"provider/gate.go": "", "provider/hall.go": "hall.txt"}}`,
			env: []string{"GOFLAGS=-overlay=overlay.json"}, want: lists("hall room"),
		},
		"-modfile": {
			files: usesNames + names(cache, "cached") + names("names", "local") +
				"-- mods/dev.mod --\nmodule " + module + "\ngo 1.25\nrequire example.com/names v1.0.0\nreplace example.com/names => ./names",
			env: []string{"GOFLAGS=-modfile=mods/dev.mod"}, want: lists("local room"),
		},
	})
}

// Package copies adds a name for each that it finds, so the list tells whether it started before package halls.
func TestInitOrder(t *testing.T) {
	t.Parallel()
	packages := func(copiesImports, bookImports string) string {
		return "-- book/book.go --\npackage book\n" + bookImports + "\nvar Names = []string{\"campus_gate\"}\nvar Seen = map[string]bool{}\n" +
			"-- copies/copies.go --\npackage copies\nimport \"" + module + "/book\"\n" + copiesImports + "\n" +
			"func init() { for _, name := range book.Names { book.Names = append(book.Names, name+\"_copy\") } }\n" +
			"-- halls/halls.go --\npackage halls\nimport \"" + module + "/book\"\nfunc init() { book.Names = append(book.Names, \"campus_hall\") }\n" +
			code("import (\""+module+"/book\"; _ \""+module+"/copies\"; _ \""+module+"/halls\")\nfunc init() { for _, name := range book.Names { Add(name) } }")
	}
	copiesFirst, hallsFirst := lists("gate gate_copy hall room"), lists("gate gate_copy hall hall_copy room")
	dependency := goMod("require example.com/names v1.0.0")
	play(t, map[string]scenario{
		"by path":                  {files: packages("", ""), want: copiesFirst},
		"after what it imports":    {files: packages(`import _ "os"`, ""), want: hallsFirst},
		"an import with no work":   {files: packages(`import _ "unicode/utf8"`, ""), want: copiesFirst},
		"both wait for the same":   {files: packages(`import _ "os"`, `import _ "fmt"`), want: copiesFirst},
		"both wait for the SDK":    {files: packages(`import _ "os"`, `import _ "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"`), want: copiesFirst},
		"a dependency decides":     {files: packages(`import _ "example.com/names"`, "") + dependency + "-- " + cache + "/n.go --\npackage names\nimport _ \"os\"", want: hallsFirst},
		"an absent one decides":    {files: packages(`import _ "example.com/names"`, "") + dependency, want: doubts("gate gate_copy hall room", `the order in which packages`)},
		"no standard library here": {files: packages(`import _ "os"`, ""), env: []string{"PATH="}, want: doubts("gate gate_copy hall room", `the order in which packages`)},
	})
}

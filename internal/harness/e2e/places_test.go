//go:build unix

package e2e_test

import (
	"runtime"
	"testing"
)

func TestPlaces(t *testing.T) {
	t.Parallel()
	const room = "room@provider/provider.go:6"
	play(t, map[string]scenario{
		"fresh clone": {want: lists(room)},
		"subfolder":   {dir: "provider", want: refuses(`no provider in the current folder .* is in \.\.: name that folder`)},
		"subfolder, naming the root": {
			dir: "provider", args: "..", want: lists("room@provider.go:6"),
		},
		"subfolder, naming the import path": {
			dir: "provider", args: module, want: lists("room@provider.go:6"),
		},
		"above the module":            {dir: "..", want: refuses(`no Go module`)},
		"above the module, naming it": {dir: "..", args: "./p/...", want: lists("room@p/provider/provider.go:6")},
		"a file for a folder":         {args: "main.go", want: refuses(`main\.go: no such folder`)},
		"absent folder":               {args: "./absent", want: refuses(`\./absent: no such folder`)},
		"folder named twice":          {args: ". ./... ../p", want: lists(room)},
		"argument through a link": {
			files: "-- link ../link -> p --", dir: "..", args: "link", want: lists("room@p/provider/provider.go:6"),
		},
		"link into a subfolder": {
			files: "-- link ../link -> p/provider --", dir: "../link", args: "..", want: lists("room@provider.go:6"),
		},
		"link that loops": {files: "-- link provider/loop -> .. --\n-- link self -> self --", want: lists(room)},
		"linked file": {
			files: adds("../../gate.txt", "", "gate") + "-- link provider/gate.go -> ../../gate.txt --",
			want:  lists("gate@provider/gate.go:2 room"),
		},
		"linked package": {
			files: service("../gates/gate.go", "gate") + mainWith("main.go", module+"/gates") + "-- link gates -> ../gates --",
			want:  lists("gate room"),
		},
		"dangling link":               {files: "-- link provider/gate.go -> absent --", want: refuses(`gate\.go: no such file`)},
		"link to a folder, named .go": {files: "-- link provider/gate.go -> .. --", want: lists(room)},
		"folder named .go":            {files: "-- provider/notes.go/README --", want: lists(room)},
		"editors' leftovers": {
			files: "-- link provider/.#provider.go -> absent --\n" + adds("gate.go~", "", "a") + adds("gate.go.orig", "", "b") +
				adds("._gate.go", "\x00\x05", "c") + adds("_gate.go", "", "d") + adds("gate_test.go", "", "e"),
			want: lists(room),
		},
		"spaces and accents": {
			files: adds("grille d'entrée.go", "", "gate") + "-- move . -> ../Mes dépôts/校园 (1) --", dir: "../Mes dépôts/校园 (1)",
			want: outcome{names: []string{"gate@provider/grille d'entrée.go:2", room}},
		},
		"wildcards in the path": {files: "-- move . -> ../[a-z]*+.../p --", dir: "../[a-z]*+.../p", want: lists(room)},
		"below folders that walks skip": {
			files: "-- move . -> ../.cache/_work/vendor/testdata --", dir: "../.cache/_work/vendor/testdata", want: lists(room),
		},
		"imported from folders that walks skip": {
			files: service("_a/a.go", "a") + service("testdata/b/b.go", "b") + service("gen/c.go", "c") +
				mainWith("main.go", module+"/_a", module+"/testdata/b", module+"/gen") + "-- append go.mod --\nignore ./gen",
			want: lists("a b c room"),
		},
		"main under cmd": {files: "-- move main.go -> cmd/campus/main.go --", want: lists(room)},
		"main under cmd, from there": {
			files: "-- move main.go -> cmd/campus/main.go --", dir: "cmd/campus", want: lists("room@../../provider/provider.go:6"),
		},
		"two mains": {
			files: service("beta/beta.go", "beta") + mainWith("cmd/beta/main.go", module+"/beta"),
			want:  lists("room beta room"),
		},
		"main beside tools": {
			files: "-- tools/gen/main.go --\npackage main\nfunc main() {}\n" +
				"-- gen.go --\n//go:build ignore\n\npackage main\nfunc main() {}\n" +
				"-- tools.go --\n//go:build tools\n\npackage tools\nimport _ \"example.com/absent\"\n",
			want: lists(room),
		},
		"no main": {files: "-- remove main.go --", want: refuses(`no provider .* no main package there calls Serve`)},
		"Serve in a folder that walks skip": {
			files: "-- remove main.go --\n" + callsRun("cmd/campus/main.go", module+"/_run") + runs("_run/run.go"),
			want:  lists(room),
		},
	})
}

func TestPathInLatin1(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("file names must be UTF-8")
	}
	tr := newTree(t, "-- move . -> ../d\xe9p\xf4t --")
	tr.dir = "../d\xe9p\xf4t"
	tr.expect(lists("room"))
}

// runs is an archive with a package whose Run serves the provider.
func runs(file string) string {
	return "-- " + file + ` --
package run
import "github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
import "example.com/terraform-provider-campus/provider"
func Run() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: provider.New}) }
`
}

// callsRun is an archive with a main package that leaves all to a package's Run.
func callsRun(file, importPath string) string {
	return "-- " + file + " --\npackage main\nimport run \"" + importPath + "\"\nfunc main() { run.Run() }\n"
}

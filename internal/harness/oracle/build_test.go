package oracle_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const (
	tfregModule = "github.com/tfreg/tfreg"
	// builtFolder exists only in an overlay. Its path is the same on every run, so the build cache works.
	builtFolder = "testdata/built"
	builtPath   = tfregModule + "/internal/harness/oracle/" + builtFolder
)

var mainClause = regexp.MustCompile(`(?m)^package main$`)

// build links the specimens into one program, because linking is most of the
// cost. It is the provider that the variable SPECIMEN names.
//
// Only import paths and the name of package main are changed. Each specimen has
// its own copy of initreg, and so its own default set, as its own process would.
// The flags go to go build.
func build(t *testing.T, specimens []*specimen, flags ...string) string {
	t.Helper()
	files := map[string]string{}
	var imports, mains strings.Builder
	var tags []string
	// Optimizing and debugging data would double the time to compile.
	const quick = "-N -l -dwarf=false"
	args := []string{"build", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=" + builtPath + "/...=" + quick}
	args = append(args, flags...)
	for i, s := range specimens {
		root := builtPath + "/" + s.name
		relocate := strings.NewReplacer(
			`"`+campusModule+`/kit"`, `"`+builtPath+`/kit"`,
			`"`+tfregModule+`/initreg"`, `"`+root+`/initreg"`,
			`"example.com/`, `"`+root+`/`,
		)
		for name, src := range s.files {
			if folder, rest := dependency(name); folder != "" {
				name = path.Join(s.name, rest)
			} else if path.Dir(name) != "kit" {
				name = path.Join(s.name, "campus", name)
			}
			files[name] = relocate.Replace(mainClause.ReplaceAllString(string(src), "package campus"))
		}
		files[s.name+"/campus/exported.go"] = "package campus\n\nfunc Main() { main() }\n"
		if s.imports(tfregModule + "/initreg") {
			copyInitreg(t, files, s.name+"/initreg/")
		}
		fmt.Fprintf(&imports, "import p%d %q\n", i, root+"/campus")
		fmt.Fprintf(&mains, "%q: p%d.Main,\n", s.name, i)
		tags = append(tags, s.tags...)
		if s.goVersion != defaultGoVersion {
			// This is how the go command passes a go line on.
			args = append(args, "-gcflags="+root+"/campus/...="+quick+" -lang=go"+s.goVersion)
		}
	}
	files["main.go"] = fmt.Sprintf("package main\nimport \"os\"\n%sfunc main() { map[string]func(){\n%s}[os.Getenv(\"SPECIMEN\")]() }\n", &imports, &mains)

	program := filepath.Join(t.TempDir(), "specimens.exe")
	args = append(args, "-overlay", overlay(t, files), "-tags", strings.Join(tags, ","), "-o", program, builtPath)
	if out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return program
}

func copyInitreg(t *testing.T, files map[string]string, folder string) {
	t.Helper()
	names, err := filepath.Glob("../../../initreg/*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		src, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[folder+filepath.Base(name)] = string(src)
	}
}

// overlay returns the go command's -overlay file that puts files into builtFolder.
func overlay(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, replace := t.TempDir(), map[string]string{}
	for name, src := range files {
		actual := filepath.Join(dir, strconv.Itoa(len(replace)), name)
		writeFile(t, actual, []byte(src))
		replace[filepath.Join(builtFolder, name)] = actual
	}
	content, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "overlay.json")
	writeFile(t, file, content)
	return file
}

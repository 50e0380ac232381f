//go:build unix

package e2e_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/harness/tftest"
)

func TestManualLinks(t *testing.T) {
	t.Parallel()
	link := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`) // A colon means another site.
	eachPage(t, func(t *testing.T, p page) {
		for _, match := range link.FindAllStringSubmatch(p.prose, -1) {
			target, anchor := p.resolve(match[1]), match[2]
			if _, err := os.Stat(filepath.Join(checkout(t), target)); err != nil {
				t.Error(err)
			} else if anchor != "" && !slices.Contains(readPage(t, target).anchors(), anchor) {
				t.Errorf("%s has no heading for #%s", target, anchor)
			}
		}
		if p.name != "README.md" && !strings.Contains(readFile(t, "README.md"), "]("+p.name+")") {
			t.Error("the README does not link to this page")
		}
	})
}

// The manual's Go is a file of the new provider, or is quoted from a file that is compiled.
func TestManualQuotesRealCode(t *testing.T) {
	t.Parallel()
	source := regexp.MustCompile(`\]\(([^)]+\.(?:go|txtar))\):\s*$`)
	eachPage(t, func(t *testing.T, p page) {
		for _, b := range p.blocks {
			if b.language != "go" || p.name == newProviderPage && b.name != "" {
				continue
			}
			if link := source.FindStringSubmatch(b.intro); link == nil {
				t.Errorf("this follows no link to its source:\n%s", b.code)
			} else if !strings.Contains(unwrapped(readFile(t, p.resolve(link[1]))), unwrapped(b.code)) {
				t.Errorf("%s does not say:\n%s", link[1], b.code)
			}
		}
	})
}

func unwrapped(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestManualShowsRealOutput(t *testing.T) {
	t.Parallel()
	eachPage(t, func(t *testing.T, p page) {
		tr := muxed(t)
		switch p.name {
		case newProviderPage: // TestInstallFromCheckout replays it.
			return
		case "docs/code-generation.md": // Its commands write.
		case "README.md": // Its commands change a clone.
			tr.dir = "../tfreg"
			must(t, os.Mkdir(tr.path(tr.dir), 0o755))
			tr.commit("--work-tree=" + checkout(t))
			tr.do("git", "restore", ".")
		default:
			must(t, os.Symlink(checkout(t), tr.path("../tfreg")))
			tr.dir = "../tfreg"
		}
		tr.replay(p)
	})
}

// replay runs each command of a page's console blocks, and wants the output that follows it.
func (tr *tree) replay(p page) {
	tr.t.Helper()
	for _, b := range p.blocks {
		if b.language != "console" {
			continue
		}
		for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(b.code, -1)[1:] {
			command, want, _ := strings.Cut(step, "\n")
			got := execute(tr.t, tr.command("sh", "-c", "exec 2>&1; "+command)).stdout
			if diff := cmp.Diff(layoutAside(want), layoutAside(got)); diff != "" {
				tr.t.Errorf("%s: %s (-shown +real):\n%s", p.name, command, diff)
			}
		}
	}
}

// layoutAside spells JSON in one way, and leaves other text alone.
func layoutAside(text string) string {
	if indented, err := json.MarshalIndent(json.RawMessage(text), "", " "); err == nil {
		return string(indented)
	}
	return text
}

func TestManualRecipes(t *testing.T) {
	t.Parallel()
	wants := map[string]string{
		"the number of resources":                 "4\n",
		"how many are left to migrate":            "3\n",
		"their names":                             "campus_bell\ncampus_gate\n",
		"the percentage already on the framework": "40\n",
		"whether a resource is served":            "campus_room\n",
		"who has the most left to migrate":        "@acme/legacy\n",
		"the number of resources in a release":    "3\n",
		"the release that added a type":           "v1.4.0\n",
		"the resources with no page":              "campus_bell\ncampus_gate\ncampus_hall\n",
		"a chart of the migration":                "",
		"the data for a README badge":             `{"schemaVersion":1,"label":"resources","message":"4"}` + "\n",
		"a central list to commit":                "",
		"proof that the list is current":          "",
		"release notes":                           "### Added\n\n- resource `campus_hall`\n",
		"the names added since a release":         "campus_hall\n",
	}
	tr := muxed(t)
	tr.write("-- CODEOWNERS --\nlegacy.go @acme/legacy\n-- docs/resources/room.md --\n# campus_room\n")
	tr.commit()
	tr.do("git", "tag", "v1.4.0")
	tr.do(regcheck, "add", "resource", "campus_hall")
	recipes := regexp.MustCompile("(?m)^\\| (.*?) \\| `(.*)` \\|$").FindAllStringSubmatch(readPage(t, "docs/ci.md").prose, -1)
	if len(recipes) != len(wants) {
		t.Fatalf("the page has %d recipes, not %d", len(recipes), len(wants))
	}
	for _, recipe := range recipes {
		purpose, command := recipe[1], strings.ReplaceAll(recipe[2], `\|`, "|")
		t.Run(purpose, func(t *testing.T) {
			if strings.Contains(command, "| jq ") {
				tftest.Require(t, "jq")
			}
			if got := execute(t, tr.command("bash", "-o", "pipefail", "-c", command)); got != (result{stdout: wants[purpose]}) {
				t.Errorf("%s: want %q, got %s", command, wants[purpose], got)
			}
		})
	}
}

// The workflow passes a sound commit, and fails one that loses a type.
func TestManualWorkflow(t *testing.T) {
	t.Parallel()
	steps := regexp.MustCompile(`run: (regcheck .*)`).FindAllStringSubmatch(readPage(t, "docs/ci.md").block(t, "yaml", "workflow"), -1)
	tr := muxed(t)
	tr.env = append(tr.env, "GITHUB_STEP_SUMMARY="+tr.path("../summary"))
	tr.commit()
	for _, change := range []struct {
		files    string
		statuses []int
	}{
		{code(`func init() { legacy["campus_hall"] = gate() }`), []int{0, 0}},
		{code(`func init() { legacy["campushall"] = gate() }`), []int{1, 1}},
		{code(""), []int{0, 1}},
	} {
		tr.write(change.files)
		tr.commit()
		var statuses []int
		for _, step := range steps {
			statuses = append(statuses, execute(t, tr.command("bash", "-o", "pipefail", "-c", step[1])).status)
		}
		if !slices.Equal(statuses, change.statuses) {
			t.Errorf("the steps end with %v, not %v, after:\n%s", statuses, change.statuses, change.files)
		}
	}
}

// The file that one step writes, even when it fails, is the one that the next uploads.
func TestManualCodeScanning(t *testing.T) {
	t.Parallel()
	steps := readPage(t, "docs/ci.md").block(t, "yaml", "scanning")
	match := regexp.MustCompile(`(?s)security-events: write\n.*run: (regcheck [^\n]*).*sarif_file: (\S+)`).FindStringSubmatch(steps)
	if match == nil {
		t.Fatalf("the steps lack the permission, the command or the file:\n%s", steps)
	}
	tr := muxed(t)
	tr.write(code(`func init() { legacy["campus_gate"] = gate() }`))
	if got := execute(t, tr.command("sh", "-c", match[1]+"; cat "+match[2])); !strings.Contains(got.stdout, `"ruleId": "duplicate"`) {
		t.Errorf("the file lacks the finding: %s", got)
	}
}

func TestManualHistory(t *testing.T) {
	t.Parallel()
	tr := muxed(t)
	tr.env = append(tr.env, "GIT_COMMITTER_DATE=2024-05-06T12:00:00Z")
	const moved = `import "github.com/hashicorp/terraform-plugin-framework/resource"
func init() {
	resources = append(resources, func() resource.Resource { return &named{"campus_hall"} })
	delete(legacy, "campus_bell")
}`
	for _, release := range [][2]string{{"v1.0.0", ""}, {"v1.1.0", `func init() { legacy["campus_hall"] = gate() }`}, {"v2.0.0", moved}} {
		tr.write(code(release[1]))
		tr.commit()
		tr.do("git", "tag", release[0])
	}
	for block, args := range map[string][]string{"history": {"history"}, "name": {"history", "--name", "campus_hall"}} {
		if got, want := tr.run(args...), readPage(t, "docs/counting.md").block(t, "text", block); got != (result{stdout: want}) {
			t.Errorf("the page shows:\n%s\nbut got %s", want, got)
		}
	}
}

// The page's settings are valid together, and its allowance lets the removal pass.
func TestManualConfiguration(t *testing.T) {
	t.Parallel()
	p := readPage(t, "docs/configuration.md")
	tr := muxed(t)
	tr.commit()
	tr.write(code(`func init() { delete(legacy, "campus_bell") }`))
	if got := tr.run("diff", "HEAD"); got.status != 1 {
		t.Fatalf("the removal passes with no allowance: %s", got)
	}
	tr.write("-- .regcheck.hcl --\n" + p.block(t, "hcl", "settings") + p.block(t, "hcl", "allow"))
	if got := tr.run("diff", "HEAD"); got.status != 0 || !strings.Contains(got.stdout, "(allowed: ") {
		t.Errorf("the removal is not allowed: %s", got)
	}
}

func TestManualShowsTerraformsError(t *testing.T) {
	t.Parallel()
	w := tftest.Find(t, tftest.Terraform).Workspace(t, tftest.Build(t, "campus", "../../../initreg/testdata/duplicate"))
	w.Write("main.tf", readPage(t, newProviderPage).block(t, "hcl", "main.tf"))
	_, err := w.Run("validate")
	if err == nil {
		t.Fatal("validate passed")
	}
	// The page shows paths as -trimpath leaves them.
	got := strings.ReplaceAll(err.Error(), checkout(t)+"/", "")
	if want := readPage(t, "docs/library.md").block(t, "text", "validate"); !strings.Contains(unwrapped(got), unwrapped(want)) {
		t.Errorf("the page shows:\n%s\nTerraform prints:\n%s", want, got)
	}
}

// muxed returns a tree with the provider of the command's own tests, and regcheck on PATH.
func muxed(t *testing.T) *tree {
	t.Helper()
	tr := newTree(t, "-- remove . --\n")
	tr.write(readFile(t, "cmd/regcheck/testdata/campus.txtar"))
	tr.env = []string{"PATH=" + home + ":" + os.Getenv("PATH")}
	return tr
}

// newProvider returns a tree with the files that the page on a new provider names.
func newProvider(t *testing.T) *tree {
	t.Helper()
	tr := newTree(t, "-- remove . --\n")
	for _, b := range readPage(t, newProviderPage).blocks {
		if filepath.Ext(b.name) != "" {
			tr.write("-- " + b.name + " --\n" + b.code)
		}
	}
	tr.do("go", "mod", "init", module)
	return tr
}

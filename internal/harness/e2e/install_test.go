//go:build unix

package e2e_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/harness/tftest"
)

// installing returns a tree with the manual's new provider in "p", and a git repository
// of the work tree at TFREG_URL. Other modules come from this machine's cache.
func installing(t *testing.T) *tree {
	t.Helper()
	if testing.Short() {
		t.Skip("this test compiles")
	}
	tr := newProvider(t)
	tr.dir = "../origin"
	must(t, os.Mkdir(tr.path(tr.dir), 0o755))
	tr.commit("--work-tree=" + checkout(t))
	tr.dir = ""

	// This fetches the go.mod files that building tfreg itself does not need.
	must(t, exec.Command("go", "mod", "graph").Run())
	tr.env = []string{
		"TFREG_URL=file://" + tr.path("../origin"), "GIT_ALLOW_PROTOCOL=file",
		"GOPROXY=file://" + goEnv(t, "GOMODCACHE") + "/cache/download", "GOCACHE=" + goEnv(t, "GOCACHE"), "GOTOOLCHAIN=local",
		"GOBIN=" + tr.path("../bin"), "PATH=" + tr.path("../bin") + ":" + os.Getenv("PATH"),
		"CHECKPOINT_DISABLE=1", "TF_CLI_ARGS=-no-color",
	}
	return tr
}

func goEnv(t *testing.T, name string) string {
	t.Helper()
	out, err := exec.Command("go", "env", name).Output()
	must(t, err)
	return strings.TrimSpace(string(out))
}

// follow runs a page's shell blocks of these names in one shell, and wants some text in their output.
func (tr *tree) follow(page, want string, names ...string) {
	tr.t.Helper()
	var script strings.Builder
	for _, name := range names {
		block := readPage(tr.t, page).block(tr.t, "sh", name)
		// The cache need not have the modules that the tests of dependencies import.
		script.WriteString(strings.ReplaceAll(block, "go mod tidy", "go mod tidy -e"))
	}
	if out := tr.do("sh", "-ec", script.String()); !strings.Contains(out, want) {
		tr.t.Errorf("%s: no %q in:\n%s", names, want, out)
	}
}

func TestInstallFromCheckout(t *testing.T) {
	t.Parallel()
	tr := installing(t)
	// With the usual module cache, little has to be compiled again.
	tr.env = append(tr.env, "GOMODCACHE="+goEnv(t, "GOMODCACHE"), "GOFLAGS=-buildvcs=false")
	tr.dir = ".."
	tr.follow(installPage, "campus_gate", "checkout")
	tr.dir = ""
	tr.follow(installPage, "", "library-checkout")
	tr.follow(newProviderPage, "ok ", "test")
	tr.expect(lists("room"))
	tr.replay(readPage(t, newProviderPage))
	tr.do("go", "test", "./...") // The provider has grown.
	tftest.Find(t, tftest.Terraform)
	tr.follow(newProviderPage, "seats = 40", "terraform")
}

func TestInstallFromURL(t *testing.T) {
	t.Parallel()
	tr := installing(t)
	// This module cache is thrown away. With -trimpath, what is compiled from it still serves the next run.
	tr.env = append(tr.env, "GOFLAGS=-modcacherw -trimpath")
	tr.follow(installPage, "regcheck v0.0.0-", "redirect", "url", "library-url")
	lists("room").check(t, execute(t, tr.command(tr.path("../bin/regcheck"), "--format=json")))
	tr.do("go", "list", "-deps", ".")
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	for _, shell := range []string{"bash", "zsh", "fish"} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(err)
			}
			tr := newTree(t, "")
			tr.env = []string{"PATH=" + home + ":" + os.Getenv("PATH")}
			script := map[string]string{
				"bash": "source <(regcheck completion bash); complete -p regcheck",
				"zsh":  "autoload compinit; compinit -uD; source <(regcheck completion zsh); echo $_comps[regcheck]",
				"fish": "regcheck completion fish | source; complete --command regcheck",
			}[shell]
			if out := tr.do(shell, "-c", script); !strings.Contains(out, "_regcheck") {
				t.Errorf("nothing completes regcheck: %q", out)
			}
		})
	}
}

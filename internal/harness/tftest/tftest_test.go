package tftest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/harness/tftest"
)

// ending records how a test would have ended.
type ending struct {
	testing.TB
	how string
}

func (e *ending) Skipf(format string, args ...any) { e.how = "skip: " + fmt.Sprintf(format, args...) }

func (e *ending) Fatalf(format string, args ...any) { e.how = "fail: " + fmt.Sprintf(format, args...) }

func (e *ending) want(prefix string) {
	e.Helper()
	if !strings.HasPrefix(e.how, prefix) {
		e.Errorf("ended with %q, want %q", e.how, prefix)
	}
}

func TestMissingCLI(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for required, want := range map[string]string{
		"":  "skip: this test needs tofu, which is not on PATH",
		"1": "fail: TFREG_REQUIRE_CLI is 1, and this test needs tofu, which is not on PATH",
	} {
		t.Setenv("TFREG_REQUIRE_CLI", required)
		e := &ending{TB: t}
		tftest.Find(e, tftest.OpenTofu)
		e.want(want)
	}
}

func TestOldCLI(t *testing.T) {
	cli := tftest.Find(t, tftest.Terraform)
	for required, want := range map[string]string{
		"":  "skip: this test needs terraform 1.100, and ",
		"1": "fail: TFREG_REQUIRE_CLI is 1, and this test needs terraform 1.100, and ",
	} {
		t.Setenv("TFREG_REQUIRE_CLI", required)
		e := &ending{TB: t}
		if cli.RequireVersion(e, "1.0"); e.how != "" {
			t.Errorf("a new enough CLI ended the test with %q", e.how)
		}
		cli.RequireVersion(e, "1.100")
		e.want(want)
	}
}

func TestFailedBuild(t *testing.T) {
	t.Parallel()
	e := &ending{TB: t}
	tftest.Build(e, "campus", "./missing")
	e.want("fail: building ./missing")
}

func TestWorkspace(t *testing.T) {
	t.Parallel()
	tftest.Each(t, func(t *testing.T, cli tftest.CLI) {
		t.Parallel()
		e := &ending{TB: t}
		w := cli.Workspace(e, tftest.Provider{Name: "campus", Dir: t.TempDir()})
		w.Write("main.tf", `output "a" { value = 6 * 7 }`)
		if got := w.MustRun("apply", "-auto-approve"); !strings.Contains(got, "a = 42") || strings.Contains(got, "\x1b") {
			t.Errorf("apply printed %q", got)
		}
		w.MustRun("output", "b")
		e.want("fail: ")
	})
}

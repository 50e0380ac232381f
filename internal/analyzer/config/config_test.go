package config_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/config"
)

const sound = `env = { A = 1, "B.C" = "x" }
exclude = ["./gen/", "*_gen.go"]
allow "type-removed" {
  type   = "campus_gate"
  reason = "gone"
}
`

func read(t *testing.T, text string) (*config.File, string, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, config.FileName), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	f, err := config.Read(filepath.Join(dir, config.FileName))
	return f, dir, err
}

func TestReadAllowsForWindows(t *testing.T) {
	t.Parallel()
	f, dir, err := read(t, "\ufeff"+strings.ReplaceAll(sound, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	if a := f.Policy.Allowances[0]; f.Env["A"] != "1" || f.Env["B.C"] != "x" || a.Kind != "resource" || a.Reason != "gone" || a.Position.Line != 3 {
		t.Errorf("got %+v", f)
	}
	for path, want := range map[string]bool{"gen/a.go": true, "a/gen/a.go": false, "a/b_gen.go": true, "../b_gen.go": false} {
		if f.Excludes(filepath.Join(dir, path)) != want {
			t.Errorf("Excludes(%s) is not %t", path, want)
		}
	}
}

// Whatever the text, there is no panic, and each mistake has its line.
func FuzzRead(f *testing.F) {
	for _, text := range []string{
		sound, "allow {}", `allow "a" "b" {}`, "allow = 1", "env {}", "env = null", "env = { A = null }", "env = { (a) = [] }", "tags = [lab]",
		"require_framework = 3", "require_framework = null", "tags = []\ntags = []", `exclude = ["\\"]`, "\xff\xfe", `allow "type-removed" { reason = " " }`,
	} {
		f.Add(text)
	}
	placed := regexp.MustCompile(`\.regcheck\.hcl:[1-9]\d*:\d+: \S`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, _, err := read(t, text); err != nil && !placed.MatchString(err.Error()) {
			t.Errorf("no line in: %v", err)
		}
	})
}

package diff_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/diff"
)

// A repo is a git repository with one commit.
type repo struct {
	*testing.T
	dir string
}

func newRepo(t *testing.T, files map[string]string) repo {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	r := repo{t, dir}
	r.must(err)
	r.git("init")
	r.write(files)
	r.git("add", ".")
	r.git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "base")
	return r
}

func (r repo) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r repo) path(name string) string { return filepath.Join(r.dir, name) }

func (r repo) git(args ...string) string {
	r.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.Fatalf("git %s: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r repo) write(files map[string]string) {
	r.Helper()
	for name, text := range files {
		r.must(os.MkdirAll(filepath.Dir(r.path(name)), 0o755))
		r.must(os.WriteFile(r.path(name), []byte(text), 0o644))
	}
}

func (r repo) index() []byte {
	r.Helper()
	data, err := os.ReadFile(r.path(".git/index"))
	r.must(err)
	return data
}

func TestOverlay(t *testing.T) {
	t.Parallel()
	r := newRepo(t, map[string]string{
		".gitignore": "ignored.go", "go.mod": "old", "vendor/modules.txt": "old", "sub/é b.go": "old\n\n", "empty.go": "",
		"deleted.go": "old", "uncached.go": "old", "touched.go": "old", "a_test.go": "old", "README.md": "old",
	})
	r.write(map[string]string{
		"go.mod": "newer", "vendor/modules.txt": "newer", "sub/é b.go": "newer", "empty.go": "newer", "a_test.go": "newer", "README.md": "newer",
		"staged.go": "new", "new/untracked.go": "new", "ignored.go": "new",
	})
	r.git("add", "staged.go")
	r.git("rm", "deleted.go")
	r.git("rm", "--cached", "uncached.go")
	// Porcelain commands answer a changed time by rewriting the index.
	r.must(os.Chtimes(r.path("touched.go"), time.Time{}, time.Unix(1e9, 0)))
	index := r.index()

	got, err := diff.Overlay(t.Context(), r.path("sub"), "HEAD")
	r.must(err)
	old := []byte("old")
	want := map[string][]byte{
		r.path("go.mod"): old, r.path("vendor/modules.txt"): old, r.path("sub/é b.go"): []byte("old\n\n"), r.path("empty.go"): {},
		r.path("deleted.go"): old, r.path("uncached.go"): old, r.path("touched.go"): old,
		r.path("staged.go"): nil, r.path("new/untracked.go"): nil, r.path("a_test.go"): nil, r.path("README.md"): nil,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("overlay (-want +got):\n%s", diff)
	}
	if !bytes.Equal(index, r.index()) {
		t.Error("the index changed")
	}
}

func TestOverlayFails(t *testing.T) {
	t.Parallel()
	r := newRepo(t, map[string]string{"a.go": "old"})
	object := r.git("rev-parse", "HEAD:a.go")
	r.write(map[string]string{"a.go": "newer"})
	r.must(os.Remove(r.path(".git/objects/" + object[:2] + "/" + object[2:])))
	for _, test := range []struct{ dir, revision, cause string }{
		{r.dir, "HEAD", "lacks that revision's " + r.path("a.go")},
		{r.dir, "v9", "no such revision"},
		{r.dir, "--all", "no such revision"},
		{t.TempDir(), "HEAD", "git rev-parse: "},
	} {
		if _, err := diff.Overlay(t.Context(), test.dir, test.revision); err == nil || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("Overlay at %s returned %v, want %q", test.revision, err, test.cause)
		}
	}
}

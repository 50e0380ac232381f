//go:build unix

package git_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/git"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newRepository runs a shell script in a new repository, and opens that.
func newRepository(t *testing.T, format, script string) *git.Repository {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	run(t, dir, "git init --object-format="+format+" && git config user.name test && git config user.email test@example.com\n"+script)
	repo, err := git.Open(t.Context(), dir)
	check(t, err)
	t.Cleanup(repo.Close)
	return repo
}

func run(t *testing.T, dir, script string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

// describe returns what each of a tree's methods says of each path.
func describe(t *testing.T, tree filetree.Tree, root string) map[string]string {
	t.Helper()
	found := map[string]string{}
	check(t, filetree.Walk(tree, root, func(path string, entry filetree.Entry) error {
		if entry.Name == ".git" {
			return filepath.SkipDir
		}
		data, readErr := tree.ReadFile(path)
		entries, listErr := tree.ReadDir(path)
		resolved, kind, _ := tree.Resolve(path)
		found[path] = fmt.Sprintf("%d, is %d at %s: %q %t %v %t", entry.Kind, kind, resolved, data, readErr == nil, entries, listErr == nil)
		return nil
	}))
	return found
}

const history = `
git config filter.loud.smudge 'tr a-z A-Z && echo more'
git config filter.loud.clean 'sed \$d | tr A-Z a-z'
printf '*.loud filter=loud\n*.crlf text eol=crlf\n' > .gitattributes
mkdir -p a/b a.b
printf 'ONE\nmore\n' > a/x.loud
printf 'one\r\ntwo\r\n' > a/x.crlf
printf 'no newline' > 'a/b/é "q".go'
printf '\0 missing\n' > 'a.b/two
lines'
: > empty
ln -s a/b folder-link; ln -s ../folder-link a/chain; ln -s ../empty a/up; ln -s nowhere broken; ln -s loop loop
git add . && git commit -m one && git tag v1
git rm -r a/b a/x.crlf && echo file > a/b && echo full > empty && printf 'TWO\nmore\n' > a/x.loud
git add . && git commit -m two && git tag -a -m two v2
git rm -r a a.b && git commit -m three && git tag v3
`

func TestRevisionEqualsCheckout(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"sha1", "sha256"} {
		repo := newRepository(t, format, history)
		tags, err := repo.Tags()
		check(t, err)
		if len(tags) != 3 {
			t.Fatal("tags:", tags)
		}
		read := map[string]map[string]string{}
		for _, tag := range tags {
			rev, err := repo.Revision(tag)
			check(t, err)
			read[tag] = describe(t, rev, repo.Root)
			rev.Close()
		}
		for _, tag := range tags {
			run(t, repo.Root, "git checkout "+tag)
			if diff := cmp.Diff(describe(t, filetree.Disk{}, repo.Root), read[tag]); diff != "" {
				t.Errorf("%s, %s (-checkout +revision):\n%s", format, tag, diff)
			}
		}
	}
}

func TestLargeFileStorage(t *testing.T) {
	t.Parallel()
	pointer := fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize 5\n", sha256.Sum256([]byte("large")))
	repo := newRepository(t, "sha1", "printf '"+pointer+"' | tee same > changed; git add .; git commit -m one; printf large > same; printf other > changed")
	rev, err := repo.Revision("HEAD")
	check(t, err)
	defer rev.Close()
	if data, err := rev.ReadFile(filepath.Join(repo.Root, "same")); string(data) != "large" || len(rev.Absent()) > 0 {
		t.Errorf("got %q, %v", data, err)
	}
	if _, err := rev.ReadFile(filepath.Join(repo.Root, "changed")); err == nil || !strings.Contains(rev.Absent()[0].Message, "Git LFS") {
		t.Errorf("got %v", err)
	}
}

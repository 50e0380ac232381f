// Package git reads the revisions of a repository as file trees, with no checkout.
//
// It runs only git commands that read, and never lets them download. Objects come
// from long-lived processes and are shared between revisions, so that reading
// one release after another costs little more than what changed.
package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Repository is a git repository. It is safe for concurrent use.
type Repository struct {
	// Root is the top folder of the work tree, or the folder of a bare repository.
	Root string

	ctx context.Context
	// dir and env are where and how git runs.
	dir     string
	env     []string
	objects *objectReader
	files   fileCache
	// folders maps a tree object's ID to its []entry.
	folders sync.Map

	mu         sync.Mutex
	submodules map[string]*Repository // by folder
}

// Open returns the repository that holds a folder, whose path must be free of symbolic links.
func Open(ctx context.Context, dir string) (*Repository, error) {
	// Git sets these for a hook, in a way that holds only in the work tree's top folder.
	env := without(os.Environ(), "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
	up, err := newRepository(ctx, dir, dir, env).git("rev-parse", "--show-cdup")
	if err != nil && os.Getenv("GIT_DIR") != "" {
		// There is no .git to find, so it is the user who set them.
		for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE"} {
			path, _ := filepath.Abs(os.Getenv(name))
			env = append(env, name+"="+path)
		}
		up, err = newRepository(ctx, dir, dir, env).git("rev-parse", "--show-cdup")
	}
	if err != nil {
		return nil, err
	}
	root := filepath.Join(dir, up)
	return newRepository(ctx, root, root, env), nil
}

func newRepository(ctx context.Context, root, dir string, env []string) *Repository {
	r := &Repository{Root: root, ctx: ctx, dir: dir, env: env, submodules: map[string]*Repository{}}
	r.objects = &objectReader{start: func() *exec.Cmd { return r.command("cat-file", "--batch") }}
	return r
}

func without(env []string, names ...string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(names, name)
	})
}

// Close ends the repository's git processes. Close its revisions first.
func (r *Repository) Close() {
	r.objects.close()
	for _, sub := range r.submodules {
		sub.Close()
	}
}

// Range reads the two sides of git's A..B or A...B. In the second form, base is
// where B branched from A. A side that is left out is HEAD.
func (r *Repository) Range(text string) (base, head *Revision, err error) {
	from, to, _ := strings.Cut(text, "..")
	to, fromMergeBase := strings.CutPrefix(to, ".")
	from, to = cmp.Or(from, "HEAD"), cmp.Or(to, "HEAD")
	if fromMergeBase {
		base, err = r.MergeBase(from, to)
	} else {
		base, err = r.Revision(from)
	}
	if err != nil {
		return nil, nil, err
	}
	head, err = r.Revision(to)
	return base, head, err
}

// IsRange reports whether text has the form A..B or A...B.
func IsRange(text string) bool { return strings.Contains(text, "..") }

// MergeBase returns the best common ancestor of two revisions.
func (r *Repository) MergeBase(a, b string) (*Revision, error) {
	args := []string{"merge-base"}
	for _, name := range []string{a, b} {
		commit, err := r.commit(name)
		if err != nil {
			return nil, err
		}
		args = append(args, commit.id)
	}
	id, err := r.git(args...)
	if err != nil {
		return nil, fmt.Errorf("%s and %s have no common ancestor here; a shallow clone needs: git fetch --unshallow", a, b)
	}
	rev, err := r.Revision(id)
	if err == nil {
		rev.Name = a + "..." + b
	}
	return rev, err
}

// commit returns the commit that a name stands for.
func (r *Repository) commit(name string) (object, error) {
	if name == "" || strings.ContainsAny(name, "\r\n") {
		return object{}, fmt.Errorf("%q is no name of a revision", name)
	}
	// A suffix would become part of a name such as :/text, so the name is resolved first.
	commit, err := r.objects.read(name)
	if err == nil && commit.kind != "commit" {
		commit, err = r.objects.read(commit.id + "^{commit}")
	}
	if errors.Is(err, errNoObject) && IsRange(name) {
		return object{}, fmt.Errorf("%s is a range, where one revision is needed", name)
	}
	if errors.Is(err, errNoObject) {
		return object{}, fmt.Errorf("git knows no such revision as %s; a shallow clone has to fetch it first", name)
	}
	return commit, err
}

// Tags returns the names of the repository's tags.
func (r *Repository) Tags() ([]string, error) {
	out, err := r.git("for-each-ref", "--format=%(refname:strip=2)", "refs/tags")
	return strings.Fields(out), err
}

// IgnoredGoFiles returns the paths of the work tree's Go files that git ignores, outside vendor folders.
func (r *Repository) IgnoredGoFiles() (paths []string) {
	out, _ := r.git("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", "*.go", ":(exclude,glob)**/vendor/**")
	for name := range strings.SplitSeq(out, "\x00") {
		if name != "" {
			paths = append(paths, filepath.Join(r.Root, name))
		}
	}
	return paths
}

// ignores reports whether git ignores a file of the work tree, and does not track it.
func (r *Repository) ignores(path string) bool {
	_, err := r.git("check-ignore", "--quiet", "--", path)
	return err == nil
}

func (r *Repository) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.ctx, "git", args...)
	// A partial clone, or Git LFS, would otherwise download what it lacks.
	offline := []string{"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_LFS_SKIP_SMUDGE=1"}
	cmd.Dir, cmd.Env = r.dir, slices.Concat(r.env, offline, []string{"PWD=" + r.dir})
	return cmd
}

// git runs a command, and returns its output without the final newline.
func (r *Repository) git(args ...string) (string, error) {
	out, err := r.command(args...).Output()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		return "", fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// FindRoot returns the top folder of the work tree that holds a folder, or "". It does not run git.
func FindRoot(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return ""
}

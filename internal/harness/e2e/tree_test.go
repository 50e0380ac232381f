//go:build unix

package e2e_test

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

//go:embed testdata/campus.txtar
var campus string

// A tree is a scratch folder with the campus provider in "p", a module cache in
// "cache", and the folder for temporary files in "tmp".
type tree struct {
	t    *testing.T
	root string
	// dir is the working directory, relative to the provider's folder.
	dir string
	// env is added to the environment of a fresh machine.
	env []string
}

func newTree(t *testing.T, files string) *tree {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, os.Mkdir(filepath.Join(root, "tmp"), 0o755))
	tr := &tree{t: t, root: root}
	tr.write(campus)
	tr.write(files)
	return tr
}

// path resolves a name that is relative to the provider's folder.
func (tr *tree) path(name string) string { return filepath.Join(tr.root, "p", name) }

// write applies a txtar archive. Besides a plain name, a header may say
// "append NAME", "remove NAME", "move NAME -> NEW" or "link NAME -> TARGET".
func (tr *tree) write(files string) {
	tr.t.Helper()
	place := func(name string) string {
		must(tr.t, os.MkdirAll(filepath.Dir(tr.path(name)), 0o755))
		return tr.path(name)
	}
	for _, file := range txtar.Parse([]byte(files)).Files {
		verb, name, _ := strings.Cut(file.Name, " ")
		name, target, _ := strings.Cut(name, " -> ")
		switch verb {
		case "append":
			old, err := os.ReadFile(tr.path(name))
			must(tr.t, errors.Join(err, os.WriteFile(tr.path(name), append(old, file.Data...), 0o644)))
		case "remove":
			must(tr.t, os.RemoveAll(tr.path(name)))
		case "move":
			must(tr.t, os.Rename(tr.path(name), place(target)))
		case "link":
			must(tr.t, os.Symlink(target, place(name)))
		default:
			must(tr.t, os.WriteFile(place(file.Name), file.Data, 0o644))
		}
	}
	tr.recordDownloads()
}

// recordDownloads adds, for each module's folder in the cache, the files by which the go command knows that it is downloaded.
func (tr *tree) recordDownloads() {
	tr.t.Helper()
	folders, err := fs.Glob(os.DirFS(tr.path("../cache")), "*/*@*")
	must(tr.t, err)
	for _, folder := range folders {
		modulePath, version, _ := strings.Cut(folder, "@")
		goMod, err := os.ReadFile(tr.path("../cache/" + folder + "/go.mod"))
		if err != nil {
			goMod = []byte("module " + modulePath + "\n")
		}
		dir := tr.path("../cache/cache/download/" + modulePath + "/@v")
		must(tr.t, os.MkdirAll(dir, 0o755))
		must(tr.t, os.WriteFile(tr.path("../cache/cache/lock"), nil, 0o644))
		for extension, content := range map[string]string{
			".mod": string(goMod), ".info": `{"Version":"` + version + `","Time":"2024-01-01T00:00:00Z"}`,
			".ziphash": "h1:" + strings.Repeat("A", 43) + "=", ".lock": "",
		} {
			must(tr.t, os.WriteFile(filepath.Join(dir, version+extension), []byte(content), 0o644))
		}
	}
}

// command prepares a program. The deadline only turns a hang of regcheck into a failure.
func (tr *tree) command(program string, args ...string) *exec.Cmd {
	ctx := tr.t.Context()
	if program == regcheck {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, 2*time.Minute)
		tr.t.Cleanup(cancel)
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = tr.path(tr.dir)
	cmd.Env = append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "PWD=" + cmd.Dir, "TMPDIR=" + tr.path("../tmp"),
		"GOMODCACHE=" + tr.path("../cache"), "GOPROXY=off", "GOSUMDB=off", "GOFLAGS=-modcacherw",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + tr.root,
	}, tr.env...)
	return cmd
}

// do runs a step that prepares the tree, and returns its standard output.
func (tr *tree) do(program string, args ...string) string {
	tr.t.Helper()
	r := execute(tr.t, tr.command(program, args...))
	if r.status != 0 {
		tr.t.Fatalf("%s %q: %s", program, args, r)
	}
	return r.stdout
}

// commit makes the working directory a git repository with one commit.
// The options are for the git that adds the files.
func (tr *tree) commit(options ...string) {
	tr.t.Helper()
	tr.do("git", "init")
	tr.do("git", append(options, "add", "--all")...)
	tr.do("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "base")
}

// run runs regcheck, which must leave the whole scratch folder as it was.
func (tr *tree) run(args ...string) result {
	tr.t.Helper()
	defer tr.watch()()
	return execute(tr.t, tr.command(regcheck, args...))
}

// watch returns a check that nothing has been written since.
func (tr *tree) watch() func() {
	before := tr.snapshot()
	return func() {
		tr.t.Helper()
		if diff := cmp.Diff(before, tr.snapshot()); diff != "" {
			tr.t.Errorf("the tree changed (-before +after):\n%s", diff)
		}
	}
}

// snapshot has folders' times too, which show a file that was made and removed again.
func (tr *tree) snapshot() map[string]string {
	state := map[string]string{}
	must(tr.t, filepath.Walk(tr.root, func(path string, info fs.FileInfo, err error) error {
		var content []byte
		if err == nil && info.Mode().IsRegular() {
			content, err = os.ReadFile(path)
		}
		if path == tr.path("../tmp") {
			return err // Temporary files may come and go.
		}
		if err == nil {
			state[path] = fmt.Sprintf("%s %s\n%s", info.Mode(), info.ModTime(), content)
		} else if errors.Is(err, fs.ErrPermission) {
			return nil
		}
		return err
	}))
	return state
}

// A result is how a program ended. The status is -1 if a signal ended it.
type result struct {
	stdout, stderr string
	status         int
}

func (r result) String() string {
	return fmt.Sprintf("status %d\nstdout:\n%.3000s\nstderr:\n%.3000s", r.status, r.stdout, r.stderr)
}

func execute(t *testing.T, cmd *exec.Cmd) result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stderr = &stderr
	if cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func lookPath(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	must(t, err)
	return path
}

//go:build unix

package e2e_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestNoGo(t *testing.T) {
	t.Parallel()
	env := []string{"PATH="}
	play(t, map[string]scenario{
		"no dependency needed": {env: env, want: lists("room")},
		"vendored":             {env: env, files: usesNames + vendored("v1.0.0", "vendored"), want: lists("room vendored")},
		"replaced by a folder": {env: env, files: usesNames + goMod("replace example.com/names => ./names") + names("names", "local"), want: lists("local room")},
		"in the cache":         {env: env, files: usesNames + names(cache, "cached"), want: doubts("room", `no go command on PATH`)},
	})
}

func TestEveryCommandWorksWithOnlyGit(t *testing.T) {
	t.Parallel()
	tr := muxed(t)
	tr.write("-- CODEOWNERS --\n* @acme/all\n-- link ../bin/git -> " + lookPath(t, "git") + " --")
	tr.commit()
	tr.do("git", "tag", "v1.0.0")
	tr.env = []string{"PATH=" + tr.path("../bin")}
	for _, command := range []string{
		"list --columns deprecated,importable,documented,enabled_by,owners", "count --by owner --rev HEAD", "history", "schema --extended --name campus_gate",
		"check --new-from-rev HEAD provider", "diff HEAD", "explain", "version",
		"add resource campus_hall", "migrate --to init --write", "imports", "check",
	} {
		if r := execute(t, tr.command(regcheck, strings.Fields(command)...)); r.status != 0 {
			t.Errorf("%s: %s", command, r)
		}
	}
}

// The go command is asked only for a module that is both needed and downloaded, and then about several at once.
func TestGoCommandCalls(t *testing.T) {
	t.Parallel()
	var many strings.Builder
	for i := range 30 {
		many.WriteString(strings.ReplaceAll(goMod("require example.com/names v1.0.0")+names(cache, "gate"), "names", fmt.Sprint("names", i)))
		fmt.Fprintf(&many, "-- provider/uses%d.go --\npackage provider\nimport \"example.com/names%[1]d\"\nfunc init() { Add(names%[1]d.Name() + \"%[1]d\") }\n", i)
	}
	for name, test := range map[string]struct {
		files         string
		status, calls int
	}{
		"not needed":     {goMod("require example.com/names v1.0.0") + names(cache, "cached"), 0, 0},
		"not downloaded": {usesNames, 1, 0},
		"vendored":       {usesNames + vendored("v1.0.0", "vendored") + names(cache, "cached"), 0, 0},
		"one module":     {usesNames + names(cache, "cached"), 0, 1},
		"thirty modules": {many.String(), 0, 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			log := filepath.Join(t.TempDir(), "log")
			tr := newTree(t, test.files+"-- ../bin/go --\n#!/bin/sh\necho \"$@\" >> '"+log+"'\nexec '"+lookPath(t, "go")+"' \"$@\"")
			must(t, os.Chmod(tr.path("../bin/go"), 0o755))
			tr.env = []string{"PATH=" + tr.path("../bin")}
			r := tr.run()
			calls, _ := os.ReadFile(log)
			// go/packages runs the command twice a question, first for its version.
			if r.status != test.status || strings.Count(string(calls), "\n") != 2*test.calls {
				t.Errorf("want %d questions, got:\n%s\n%s", test.calls, calls, r)
			}
		})
	}
}

func TestNoHome(t *testing.T) {
	t.Parallel()
	env := []string{"HOME=", "GOMODCACHE="}
	play(t, map[string]scenario{
		"no dependency needed": {env: env, want: lists("room")},
		// With no module cache, a path in it must not become one in the working directory.
		"dependency needed": {env: env, files: usesNames + names("example.com/names@v1.0.0", "stray"), want: notDownloaded},
	})
}

func TestNoGit(t *testing.T) {
	t.Parallel()
	tr := newTree(t, "-- link ../bin/go -> "+lookPath(t, "go")+" --")
	tr.env = []string{"PATH=" + tr.path("../bin")}
	tr.expect(lists("room"))
	refuses(`"git".* not found`).check(t, tr.run("diff", "HEAD"))
}

func TestPermissions(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		unreadable string
		want       outcome
	}{
		"read-only":                     {"", lists("gate room")},
		"unreadable file":               {"gates/gate.go", refuses(`gates/gate\.go: permission denied`)},
		"unreadable package":            {"gates", refuses(`gates: permission denied`)},
		"unreadable folder, not linked": {"data", lists("gate room")},
		"unreadable second main":        {"cmd/beta/main.go", refuses(`beta/main\.go: permission denied`)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tr := newTree(t, service("gates/gate.go", "gate")+mainWith("main.go", module+"/gates")+"-- data/db --")
			if test.unreadable == "cmd/beta/main.go" {
				tr.write(mainWith(test.unreadable))
			}
			chmodAll(t, tr.root, 0o555)
			t.Cleanup(func() { chmodAll(t, tr.root, 0o755) })
			if test.unreadable != "" {
				must(t, os.Chmod(tr.path(test.unreadable), 0))
			}
			cmd := tr.command(regcheck, "--format=json")
			if os.Geteuid() == 0 {
				// No permission stops root, so regcheck runs as nobody.
				must(t, os.Chmod(home, 0o755))
				must(t, os.Chmod(filepath.Dir(tr.root), 0o755))
				cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
			}
			test.want.check(t, execute(t, cmd))
		})
	}
}

func chmodAll(t *testing.T, root string, mode fs.FileMode) {
	t.Helper()
	must(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, mode) }))
}

// Nothing ever writes to the named pipe, so to read it is to hang.
func TestSpecialFiles(t *testing.T) {
	t.Parallel()
	for name, s := range map[string]scenario{
		"source":      {files: "-- link provider/gate.go -> ../../pipe --", want: refuses(`gate\.go.*not a regular file`)},
		"modules.txt": {files: "-- link vendor/modules.txt -> ../../pipe --", want: lists("room")},
		"example":     {files: "-- link examples/main.tf -> ../../pipe --", want: lists("room")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tr := newTree(t, s.files)
			must(t, syscall.Mkfifo(tr.path("../pipe"), 0o644))
			s.want.check(t, tr.run("check", "--format=json", "--enable=all"))
		})
	}
}

func TestClosedPipe(t *testing.T) {
	t.Parallel()
	tr := newTree(t, "")
	tr.commit()
	defer tr.watch()()
	reader, writer, err := os.Pipe()
	must(t, err)
	must(t, reader.Close())
	for _, args := range [][]string{{"list"}, {"count"}, {"check", "--format=sarif"}, {"diff", "HEAD"}, {"explain"}} {
		cmd := tr.command(regcheck, args...)
		cmd.Stdout = writer
		if r := execute(t, cmd); r.stderr != "" || cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGPIPE {
			t.Errorf("%s: want a silent end by SIGPIPE, got %s", args, r)
		}
	}
	must(t, writer.Close())
}

func TestInterrupt(t *testing.T) {
	t.Parallel()
	for _, signal := range []string{"INT", "TERM"} {
		t.Run(signal, func(t *testing.T) {
			t.Parallel()
			// A stand-in for the go command signals its caller, so that the analysis is surely under way.
			tr := newTree(t, usesNames+names(cache, "cached")+
				"-- ../bin/go --\n#!/bin/sh\nkill -"+signal+" $PPID\nexec '"+lookPath(t, "go")+"' \"$@\"")
			must(t, os.Chmod(tr.path("../bin/go"), 0o755))
			tr.env = []string{"PATH=" + tr.path("../bin")}
			// A shell reports an end by SIGINT as 130 too.
			if r := tr.run(); r != (result{status: 130}) && r != (result{status: -1}) {
				t.Errorf("want a silent end, got %s", r)
			}
		})
	}
}

package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the wanted output in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"regcheck": main})
}

// The scripts run as on a fresh clone: with no network and an empty module cache.
func TestScripts(t *testing.T) {
	campus, err := txtar.ParseFile(filepath.Join("testdata", "campus.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars,
				"GOPROXY=off", "GOTOOLCHAIN=local",
				"GOMODCACHE="+filepath.Join(env.WorkDir, ".modules"), "GOCACHE="+filepath.Join(env.WorkDir, ".cache"),
				"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+filepath.Dir(env.WorkDir),
				"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
				"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com", "GIT_COMMITTER_DATE=2024-05-06T12:00:00Z",
				"CHECKOUT="+checkout)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits,
			// "commit [TAG...]" commits every file of the current folder, and tags the commit.
			"commit": func(ts *testscript.TestScript, _ bool, tags []string) {
				ts.Check(ts.Exec("git", "init", "--quiet"))
				ts.Check(ts.Exec("git", "add", "--all"))
				ts.Check(ts.Exec("git", "commit", "--quiet", "--allow-empty", "--message=change"))
				for _, tag := range tags {
					ts.Check(ts.Exec("git", "tag", tag))
				}
			},
			// "campus DIR" writes the sound provider of campus.txtar.
			"campus": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.MkdirAll(ts.MkAbs(args[0]), 0o755))
				ts.Check(txtar.Write(campus, ts.MkAbs(args[0])))
			},
		},
	})
}

// "exits STATUS COMMAND..." is exec for a command that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

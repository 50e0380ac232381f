// Package tftest runs providers under real Terraform and OpenTofu in tests.
//
// A test that needs a CLI is skipped if that CLI is not on PATH or is too old, or
// fails if TFREG_REQUIRE_CLI is 1. No CLI is allowed to install a provider, so
// nothing here uses the network.
package tftest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/mod/semver"
)

// The programs that [Find] knows.
const (
	Terraform = "terraform"
	OpenTofu  = "tofu"
)

// A CLI is an installed Terraform or OpenTofu.
type CLI struct {
	Name string // Terraform or OpenTofu
	Path string
}

// Find returns the named CLI, or ends the test.
func Find(t testing.TB, name string) CLI {
	t.Helper()
	return CLI{name, Require(t, name)}
}

// Require returns the path of a program, or ends the test.
func Require(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Lacks(t, name+", which is not on PATH")
	}
	return path
}

// Lacks ends a test that needs something which this machine does not have.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("TFREG_REQUIRE_CLI") == "1" {
		t.Fatalf("TFREG_REQUIRE_CLI is 1, and this test needs %s", what)
	} else {
		t.Skipf("this test needs %s", what)
	}
}

// versions holds the version of each CLI that has been asked, by its path.
var versions sync.Map

// Version returns the CLI's version, such as "v1.15.5".
func (c CLI) Version(t testing.TB) string {
	t.Helper()
	version, known := versions.Load(c.Path)
	if !known {
		version = strings.Fields(c.Workspace(t).MustRun("version"))[1]
		versions.Store(c.Path, version)
	}
	return version.(string)
}

// RequireVersion ends the test if the CLI is older than least, such as "1.14".
func (c CLI) RequireVersion(t testing.TB, least string) {
	t.Helper()
	if version := c.Version(t); semver.Compare(version, "v"+least) < 0 {
		Lacks(t, fmt.Sprintf("%s %s, and %s is %s", c.Name, least, c.Path, version))
	}
}

// Each runs test as a subtest for each CLI. The subtest may call t.Parallel.
func Each(t *testing.T, test func(t *testing.T, cli CLI)) {
	t.Helper()
	for _, name := range []string{Terraform, OpenTofu} {
		t.Run(name, func(t *testing.T) { test(t, Find(t, name)) })
	}
}

// A Provider is a built provider.
type Provider struct {
	Name string // its type name: "campus"
	Dir  string // holds its binary
}

// Build compiles the main package pkg, such as "./testdata/faulty", as the
// provider called name. Flags go to go build.
func Build(t testing.TB, name, pkg string, flags ...string) Provider {
	t.Helper()
	p := Provider{name, t.TempDir()}
	args := slices.Concat([]string{"build", "-buildvcs=false", "-ldflags=-s -w", "-o", p.Binary()}, flags, []string{pkg})
	if out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", pkg, err, out)
	}
	return p
}

// Binary returns the path of the provider's executable.
func (p Provider) Binary() string {
	path := filepath.Join(p.Dir, "terraform-provider-"+p.Name)
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	return path
}

// Config writes a CLI configuration file and returns its path. It has
// dev_overrides for the providers, and no way to install any other.
//
// A provider's source is example.com/tfreg/NAME. The source that a configuration
// implies by having no required_providers works too.
func Config(t testing.TB, providers ...Provider) string {
	t.Helper()
	var overrides strings.Builder
	for _, p := range providers {
		for _, namespace := range []string{"example.com/tfreg/", "hashicorp/"} {
			fmt.Fprintf(&overrides, "    %q = %q\n", namespace+p.Name, p.Dir)
		}
	}
	path := filepath.Join(t.TempDir(), "cli.tfrc")
	write(t, path, "disable_checkpoint = true\nprovider_installation {\n  dev_overrides {\n"+overrides.String()+"  }\n}\n")
	return path
}

// A Workspace is a temporary folder in which a CLI runs. It needs no init.
type Workspace struct {
	Dir string
	// Env is added to the test's own environment, as KEY=value.
	Env []string

	t   testing.TB
	cli CLI
}

// Workspace returns an empty workspace that can use the providers.
func (c CLI) Workspace(t testing.TB, providers ...Provider) *Workspace {
	t.Helper()
	return &Workspace{Dir: t.TempDir(), Env: []string{"TF_CLI_CONFIG_FILE=" + Config(t, providers...)}, t: t, cli: c}
}

// Write creates or replaces a file of the workspace, such as "main.tf".
func (w *Workspace) Write(name, content string) {
	w.t.Helper()
	write(w.t, filepath.Join(w.Dir, name), content)
}

// Run runs the CLI without colour or prompts. It returns standard output, and on
// failure an error that holds standard error, where diagnostics go.
func (w *Workspace) Run(args ...string) (string, error) {
	cmd := exec.CommandContext(w.t.Context(), w.cli.Path, args...)
	cmd.Dir = w.Dir
	cmd.Env = slices.Concat(os.Environ(), []string{"CHECKPOINT_DISABLE=1", "TF_INPUT=0", "TF_CLI_ARGS=-no-color"}, w.Env)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", w.cli.Name, strings.Join(args, " "), err, &stderr)
	}
	return string(stdout), err
}

// MustRun is like Run, but a failure ends the test.
func (w *Workspace) MustRun(args ...string) string {
	w.t.Helper()
	stdout, err := w.Run(args...)
	if err != nil {
		w.t.Fatalf("%s%v", stdout, err)
	}
	return stdout
}

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// Unwrapped undoes a CLI's wrapping of lines and its quoting of quotes.
func Unwrapped(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), `\"`, `"`)
}

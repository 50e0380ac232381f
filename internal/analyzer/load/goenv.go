package load

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// goEnv is what the go command says about a folder.
type goEnv struct {
	GOMOD, GOWORK, GOMODCACHE, GOOS, GOARCH string
	cgoEnabled                              string
}

// root is the file that defines the build.
func (e goEnv) root() string { return cmp.Or(e.GOWORK, e.GOMOD) }

// askGo runs "go env", the only command that loading runs. Unlike "go list", it
// works without dependencies or go.sum, and under a go line that is too new.
func askGo(ctx context.Context, tree *tree, dir string) (goEnv, error) {
	var env goEnv
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", "env", "GOMOD", "GOWORK", "GOMODCACHE", "GOOS", "GOARCH", "CGO_ENABLED")
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(os.Environ(), "PWD="+dir, "GOTOOLCHAIN=local", "GO111MODULE=on", "GOFLAGS=")
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return env, errors.New("there is no go command on PATH: install Go, which tells where modules are")
	} else if err != nil {
		return env, fmt.Errorf("go env: %w: %s", cmp.Or(ctx.Err(), err), bytes.TrimSpace(stderr.Bytes()))
	}
	// Unlike JSON, plain lines keep a folder name that is not UTF-8.
	lines := strings.Split(string(out), "\n")
	if len(lines) != 7 {
		return env, fmt.Errorf("go env: expected six lines, got %q", out)
	}
	env = goEnv{lines[0], lines[1], lines[2], lines[3], lines[4], lines[5]}
	if len(tree.overlay) > 0 {
		// The go command does not see the overlay.
		if env.GOMOD = tree.nearest(dir, "go.mod"); env.GOWORK != "off" && os.Getenv("GOWORK") == "" {
			env.GOWORK = tree.nearest(dir, "go.work")
		}
	}
	if env.GOWORK == "off" {
		env.GOWORK = ""
	}
	if env.GOMOD == os.DevNull {
		env.GOMOD = ""
	}
	if env.root() == "" {
		return env, fmt.Errorf("no Go module: there is no go.mod in %s or above it", dir)
	}
	return env, nil
}

// Platform returns the operating system and architecture whose files are read.
func (p *Program) Platform() (goos, goarch string) { return p.build.GOOS, p.build.GOARCH }

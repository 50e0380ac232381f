//go:build unix

// Package e2e_test runs the built regcheck on trees as people have them.
//
// Unless a test says otherwise, the machine is a fresh one: the module cache is
// empty, and the tree has no go.sum and is no git repository.
package e2e_test

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	_ "github.com/tfreg/tfreg/internal/analyzer/cli" // so that a change to regcheck voids cached results
)

// regcheck is the path of the binary, and home is the home folder that it is given.
var regcheck, home string

func TestMain(m *testing.M) {
	var err error
	if home, err = os.MkdirTemp("", "e2e"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home) //nolint:errcheck // The tests are over.

	regcheck = filepath.Join(home, "regcheck")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", regcheck, "../../../cmd/regcheck")
	telemetry := exec.Command("go", "telemetry", "off") // or else the go command keeps counters
	telemetry.Env = []string{"HOME=" + home}
	for _, cmd := range []*exec.Cmd{build, telemetry} {
		if out, err := cmd.CombinedOutput(); err != nil {
			log.Panicf("%s: %v\n%s", cmd, err, out)
		}
	}
	m.Run()
}

// Regcheck lists, counts and checks what a Terraform provider serves, from its
// source alone. Run "regcheck --help" for its commands.
package main

import (
	"os"
	"runtime/debug"

	"github.com/tfreg/tfreg/internal/analyzer/cli"
)

var ballast []byte //nolint:unused // Only its size matters.

func main() {
	// Nearly all that a run allocates stays in use until it ends, so collect late, within a soft limit.
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(1850 << 20)
	// Without a ballast, which nothing touches, the first collections would come while the source is still being read.
	ballast = make([]byte, 64<<20)
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}

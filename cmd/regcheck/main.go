// Regcheck lists, counts and checks what a Terraform provider serves, from its
// source alone. Run "regcheck --help" for its commands.
package main

import (
	"os"

	"github.com/tfreg/tfreg/internal/analyzer/cli"
)

func main() {
	collectLate(os.Args[1:])
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}

package main

import (
	"flag"
	"io"
	"path/filepath"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/cli"
)

var providers = flag.String("providers", "../../examples/large", "a pattern for the folders that BenchmarkCommands reads")

// BenchmarkCommands times the commands that read a whole provider. Its profile is default.pgo.
func BenchmarkCommands(b *testing.B) {
	dirs, err := filepath.Glob(*providers)
	if err != nil || len(dirs) == 0 {
		b.Fatalf("-providers %s matches no folder: %v", *providers, err)
	}
	for _, dir := range dirs {
		for _, command := range []string{"list", "schema", "check"} {
			b.Run(filepath.Base(dir)+"/"+command, func(b *testing.B) {
				collectLate([]string{command})
				for b.Loop() {
					if status := cli.Main([]string{command, dir}, io.Discard, io.Discard); status > 1 {
						b.Fatalf("exit status %d", status)
					}
				}
			})
		}
	}
}

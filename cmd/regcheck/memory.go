package main

import (
	"runtime/debug"
	"slices"
)

// ballast is never touched, and so takes no memory. It only makes the heap look larger to the collector.
var ballast []byte //nolint:unused // Only its size matters.

// collectLate tunes the garbage collector for a command line. Most of what a run
// allocates stays in use until it ends, so an early collection costs much and frees little.
func collectLate(args []string) {
	if hasAddressLimit() {
		return // Go reserves so much address space that none is left for garbage.
	}
	debug.SetMemoryLimit(1850 << 20)
	if readsSchemas := len(args) > 0 && slices.Contains([]string{"schema", "check", "diff"}, args[0]); readsSchemas {
		debug.SetGCPercent(-1) // Only the limit starts a collection.
		return
	}
	debug.SetGCPercent(800)
	ballast = make([]byte, 64<<20)
}

package core

import (
	"runtime"
	"strings"
	"sync"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// A reentryGuard notices when the provider's code, called by a registry, calls
// that registry in turn. It would otherwise wait for itself, or recur without end.
type reentryGuard struct{ inside sync.Map }

// reentry is what a reentryGuard panics with. The outer call recovers it, and
// reports it as a problem.
type reentry struct{}

// enter marks this goroutine as busy with kind k until it calls leave.
func (g *reentryGuard) enter(k kind.Kind) (leave func()) {
	key := goroutine() + string(k)
	if _, busy := g.inside.LoadOrStore(key, true); busy {
		panic(reentry{})
	}
	return func() { g.inside.Delete(key) }
}

// goroutine returns the number that starts the caller's stack trace: "goroutine 7".
// Nothing else tells a caller that must wait from one that must not.
func goroutine() string {
	var trace [32]byte
	return strings.Fields(string(trace[:runtime.Stack(trace[:], false)]))[1]
}

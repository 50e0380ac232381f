package served

import (
	"fmt"
	"runtime"
	"strings"
)

// Guard calls f, which runs the provider's code, and reports whether it
// returned. A panic becomes a fault that blames what.
func (s *Server) Guard(at Place, what string, f func()) (returned bool) {
	defer func() {
		if !returned {
			s.Report(at, Panicked,
				fmt.Sprintf("%s panicked at %s: %v", what, panicSite(), recover()),
				"Terraform calls this before it configures the provider, so it must work without a client")
		}
	}()
	f()
	return true
}

// Try calls f and ignores a panic, where that is reported elsewhere or means nothing.
func Try(f func()) {
	defer func() { _ = recover() }()
	f()
}

// panicSite returns the innermost line of the current panic that is outside the
// runtime and HashiCorp's plugin libraries.
func panicSite() string {
	var stack [64]uintptr
	const skip = 3 // runtime.Callers, this function and the deferred one
	frames := runtime.CallersFrames(stack[:runtime.Callers(skip, stack[:])])
	for {
		frame, more := frames.Next()
		if !more || !isLibrary(frame.Function) {
			return fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
}

func isLibrary(function string) bool {
	return strings.HasPrefix(function, "runtime.") || strings.HasPrefix(function, "github.com/hashicorp/terraform-plugin-")
}

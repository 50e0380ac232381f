package offer

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/library/core"
)

// Guard calls f, which runs the provider's code, and reports whether it
// returned. A panic becomes a fault that blames what.
func (s *Server) Guard(at Place, what string, f func()) (returned bool) {
	defer func() {
		if !returned {
			frame := core.Culprit("github.com/hashicorp/terraform-plugin-")
			s.Report(at, Panicked,
				fmt.Sprintf("%s panicked at %s:%d: %v", what, frame.File, frame.Line, recover()),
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

package intake

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

// Pending holds sources until their first use. It is the underlying type of
// registry.Registry, which lets a style make one by conversion.
type Pending struct {
	sources  []Source
	once     sync.Once
	resolved any
	// resolver names the goroutine that is inside once, if one is.
	resolver atomic.Pointer[string]
}

// New returns a Pending that holds sources.
func New(sources ...Source) *Pending { return &Pending{sources: sources} }

// Sources returns what p was made from: nothing, if it is nil or zero.
func (p *Pending) Sources() []Source {
	if p == nil {
		return nil
	}
	return p.sources
}

// Reentry is what Resolve panics with when resolve leads back to it, and it
// would otherwise wait for itself. It is for resolve to recover.
type Reentry struct{}

// Resolve returns the result of the first call to resolve that was made for p.
func Resolve[T any](p *Pending, resolve func([]Source) T) T {
	if p == nil {
		return resolve(nil)
	}
	if resolver := p.resolver.Load(); resolver != nil && *resolver == goroutine() {
		panic(Reentry{})
	}
	p.once.Do(func() {
		resolver := goroutine()
		p.resolver.Store(&resolver)
		defer p.resolver.Store(nil)
		p.resolved = resolve(p.sources)
	})
	return p.resolved.(T)
}

// goroutine returns the number that starts the caller's stack trace: "goroutine 7".
// Nothing else tells a caller that must wait from one that must not.
func goroutine() string {
	var trace [32]byte
	return strings.Fields(string(trace[:runtime.Stack(trace[:], false)]))[1]
}

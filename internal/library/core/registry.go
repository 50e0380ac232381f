// Package core is the part of the library that is the same for every SDK.
//
// A style, such as mapreg, puts registrations in a [Set] and makes a [Registry]
// with that set as its [Source]. On first use the registry has an [SDK] adapter
// call each factory, gives what it saw to package judge, and keeps the [Result].
// The adapters are packages registry and sdkv2reg.
package core

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Source is the registrations that one call gave to one provider.
type Source struct {
	// Set is nil if the source stands for a nil or zero part of a merge.
	Set  *Set
	Site Site
	// ProviderName is called on first use. It is nil if the source tells no name.
	ProviderName func(context.Context) string
	NilProvider  bool

	// prefixes holds what the provider's wrapper puts before the names of a kind.
	prefixes map[kind.Kind]string
}

// An SDK adapts the core to the framework or to SDKv2.
type SDK struct {
	SDKv2 bool
	// Probe calls a record's factory once, and fills in the record. It may panic.
	Probe func(ctx context.Context, r *Record, providerName string)
}

// A Registry holds sources until their first use. A nil one has none.
type Registry struct {
	sources []Source
	result  atomic.Pointer[Result]

	callers reentryGuard
	mu      sync.Mutex
	check   *check // what is done so far, until there is a result
}

// Result returns the result of checking r, which it does once.
//
// If the provider's code calls runtime.Goexit, so does this call. The next one
// goes on from there, and reports that as a problem.
func (r *Registry) Result(ctx context.Context, sdk SDK) *Result {
	if r == nil {
		r = new(Registry)
	}
	if result := r.result.Load(); result != nil {
		return result
	}
	defer r.callers.enter("")()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.result.Load() == nil {
		if r.check == nil {
			r.check = newCheck(sdk, r.sources, everyKind)
		}
		r.result.Store(r.check.run(ctx))
		r.check = nil
	}
	return r.result.Load()
}

// Build checks the types of kind k afresh, and calls only their factories. If there
// is a problem it checks all of r, so that the result has every problem.
func (r *Registry) Build(ctx context.Context, sdk SDK, k kind.Kind) *Result {
	if r == nil {
		r = new(Registry)
	}
	result := newCheck(sdk, r.sources, k).run(ctx)
	if len(result.problems) > 0 {
		// A factory that failed only once leaves the first result as the only witness.
		if whole := newCheck(sdk, r.sources, everyKind).run(ctx); len(whole.problems) > 0 {
			return whole
		}
	}
	return result
}

// Sources returns r's sources, to be part of a registry that is made at site.
func (r *Registry) Sources(site Site) []Source {
	if r == nil || len(r.sources) == 0 {
		return []Source{{Site: site}}
	}
	return r.sources
}

// WithPrefix returns s, for a provider whose wrapper puts prefix before the
// names of kind k.
func (s Source) WithPrefix(k kind.Kind, prefix string) Source {
	prefixes := map[kind.Kind]string{}
	maps.Copy(prefixes, s.prefixes)
	prefixes[k] = prefix
	s.prefixes = prefixes
	return s
}

// Opaque is what a public registry type embeds. It exports nothing, so the
// public type shows only its own methods, and yet [New] can make one from
// another package.
type Opaque struct{ registry Registry }

func (o *Opaque) inner() *Registry { return &o.registry }

// public is a pointer to a struct R that embeds [Opaque].
type public[R any] interface {
	*R
	inner() *Registry
}

// New returns a public registry of the sources.
func New[R any, P public[R]](sources ...Source) *R {
	r := new(R)
	P(r).inner().sources = sources
	return r
}

// Of returns the inside of a public registry, which may be nil.
func Of[R any, P public[R]](r P) *Registry {
	if r == nil {
		return nil
	}
	return r.inner()
}

// Merge returns a public registry with the sources of all the parts.
func Merge[R any, P public[R]](site Site, parts []P) *R {
	var sources []Source
	for _, part := range parts {
		sources = append(sources, Of(part).Sources(site)...)
	}
	return New[R, P](sources...)
}

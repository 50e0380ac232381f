// Package intake carries unchecked registrations from mapreg and initreg to
// package registry, so that none of this is public API.
package intake

import (
	"runtime"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/tfreg/tfreg/internal/kind"
)

// A Site is the program counter of a call. It is cheap to take, and becomes a
// file and line only when someone asks.
type Site uintptr

// Caller returns the call to the function that calls Caller.
func Caller() Site {
	const skip = 3 // runtime.Callers, Caller and the function that asks
	var pc [1]uintptr
	runtime.Callers(skip, pc[:])
	return Site(pc[0])
}

// A Registration is one factory as the provider's author handed it in.
type Registration struct {
	Kind kind.Kind
	// Name is the key. An element of a slice has none.
	Name string
	// Element is the place in a slice, from 1. It is 0 if there is a key.
	Element int
	// Factory is the framework's factory type for Kind, such as
	// func() resource.Resource.
	Factory any
	Site    Site
}

// A Source is the registrations that one call gave to one provider.
type Source struct {
	Provider provider.Provider
	Site     Site
	// Load is called on first use, with the provider's type name. Its result is
	// only read. An error completes a sentence that starts "the registry".
	Load func(providerName string) ([]*Registration, error)
}

// Fixed returns a Source whose registrations are already known.
func Fixed(p provider.Provider, site Site, registrations []*Registration) Source {
	return Source{p, site, func(string) ([]*Registration, error) { return registrations, nil }}
}

// Pending holds sources until their first use. It is the underlying type of
// registry.Registry, which lets a style make one by conversion.
type Pending struct {
	sources  []Source
	once     sync.Once
	resolved any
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

// Resolve returns the result of the first call to resolve that was made for p.
func Resolve[T any](p *Pending, resolve func([]Source) T) T {
	if p == nil {
		return resolve(nil)
	}
	p.once.Do(func() { p.resolved = resolve(p.sources) })
	return p.resolved.(T)
}

// Package intake carries unchecked registrations from mapreg and initreg to
// package registry, so that none of this is public API. It also finds the lines
// that a report about them names.
package intake

import (
	"runtime"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/tfreg/tfreg/internal/library/kind"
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

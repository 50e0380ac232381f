package judge

import (
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Registry is all that was handed to one registry, and what running the
// provider's code showed of it. The zero Registry is one that was never set.
type Registry struct {
	// SDKv2 is set for a registry of package sdkv2reg. Its types have no Metadata
	// method, and are named by their keys alone.
	SDKv2         bool
	Sources       []Source
	Registrations []Registration
	Renames       []Rename
}

// A Source is one call that made a registry, such as mapreg.New. A merged
// registry has the sources of all its parts.
type Source struct {
	// Missing is set if this stands for a nil or zero argument of Merge.
	Missing bool
	// NilProvider is set if the call was given a nil provider.
	NilProvider bool
	// Failure is set if the provider's Metadata method did not return.
	Failure *Failure
	// Provider is the provider's type name, which may be empty. It counts only if
	// Named is set: an SDKv2 map tells no name.
	Provider string
	Named    bool
	// Owner is the provider that first used the set. It counts only if
	// DefaultSet is set.
	Owner      string
	DefaultSet bool
}

// A Registration is one factory, or one finished SDKv2 value.
type Registration struct {
	// Source is an index in [Registry.Sources].
	Source int
	Kind   kind.Kind
	// Key is the name that it was registered under. An element of a slice has none.
	Key string
	// Element is the place in a slice, from 1. It is 0 if there is a key.
	Element int
	// Failure is set if no instance could be asked for its name.
	Failure *Failure
	// Metadata is the name that the instance's Metadata method gave, and Prefix is
	// what the provider's wrapper is declared to put before it.
	Metadata, Prefix string
	// GoType is the instance's type, as %T prints it.
	GoType string
}

// Name returns the name that r is meant to be served under, which is empty for
// an element of a slice that gave none.
func (r *Registration) Name() string {
	switch {
	case r.keyed():
		return r.Key
	case r.Metadata == "":
		return ""
	default:
		return r.Prefix + r.Metadata
	}
}

func (r *Registration) keyed() bool { return r.Element == 0 }

// A Failure is what went wrong in calling the provider's code.
type Failure struct {
	// Cause is NilFactory, NilInstance, SharedInstance, Panicked, Exited or UsedTooEarly.
	Cause registration.Cause
	In    Step
	// Detail is the value of a panic, or the first name of a shared instance.
	Detail string
}

// A Step is a part of getting a type's instance and its name.
type Step int

// The steps.
const (
	InFactory  Step = iota
	InMetadata      // a Metadata method
	InValue         // a finished SDKv2 value, which has no factory
)

// A Rename says that the type now named To was named From.
type Rename struct {
	// Source is an index in [Registry.Sources].
	Source   int
	Kind     kind.Kind
	From, To string
	// Retired is set if From is no longer served, and only moved blocks may name it.
	Retired bool
}

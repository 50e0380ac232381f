package inventory

import "github.com/tfreg/tfreg/internal/analyzer/tfschema"

// A Switch is a value of an environment variable under which a provider's list is another.
type Switch struct {
	Name string
	// Value is empty if the list depends on the variable, and no value was found that changes it.
	Value string
	// Registrations are those that are served only under the value, or through another SDK.
	Registrations []Registration
	// Schema has their schemas, if the provider has its own.
	Schema *tfschema.Provider
}

// String gives the switch as --env takes it.
func (s Switch) String() string { return s.Name + "=" + s.Value }

// Package tfreg is the root of the module. A provider imports one of the packages below it:
//
//   - mapreg, to list the framework's types in one map, or mapreg/sdkv2map for SDKv2's.
//   - initreg, to have each file register its own type, or initreg/sdkv2init for SDKv2's.
package tfreg

import _ "embed"

// GoMod is the module's go.mod. regcheck reads it to say which of a provider's versions the library would raise.
//
//go:embed go.mod
var GoMod string

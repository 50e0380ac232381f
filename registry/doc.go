// Package registry is the immutable list of a provider's types, in the form
// that terraform-plugin-framework asks for.
//
// Make a [Registry] with package mapreg (one map, the default) or package
// initreg (each file registers itself), and embed it in the provider. Come to
// this package to combine those with each other ([Merge]) or with factory slices
// that the provider already has ([FromSlices]), and for the helpers that write a
// type's Metadata method from its key ([NamedResource] and its siblings).
// For SDKv2, see package [github.com/tfreg/tfreg/registry/sdkv2reg].
//
// # First use
//
// Making a registry calls no factory. The first call to any of its methods reads
// the provider's type name, calls every factory once, and checks each instance's
// Metadata against its key. It builds no schema and keeps no instance. Since
// they run during that call, a factory or Metadata method that uses the registry
// is a bad registration. One that waits for another goroutine to use it hangs.
//
// # Bad registrations
//
// A registry with any bad registration serves nothing. [Registry.Err] lists
// every problem with its places, and Terraform gets the same text as an ordinary
// error, whichever type it asks about.
package registry

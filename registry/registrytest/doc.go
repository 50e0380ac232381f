// Package registrytest proves in a unit test that a provider will load. It needs
// no Terraform binary, credentials or network, and works with or without tfreg.
//
//	func TestProviderLoads(t *testing.T) {
//		registrytest.Check(t, registrytest.Framework6(provider.New()))
//	}
//
// For a muxed provider, pass each of its servers:
//
//	registrytest.Check(t, registrytest.Framework5(provider.New()), sdkv2test.Server(legacy.New()))
//
// Every problem is reported at once: bad registrations, what the framework,
// SDKv2, terraform-plugin-mux or Terraform would refuse, and panics. What
// Terraform accepts is no problem, however odd. [Verify] returns the problems as
// values.
package registrytest

// Package sdkv2map registers an SDKv2 provider's types in maps of factories. It
// is package mapreg for SDKv2, and links nothing of the framework.
//
// Each service package can have a map of its own. [sdkv2reg.Merge] joins them,
// and reports a name that two of them have, where a hand-written loop would keep
// the last.
package sdkv2map

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/sdkv2reg"
)

// A Map holds factories, by kind and then by full name: "campus_locker", not "locker".
type Map struct {
	Resources   Resources
	DataSources DataSources

	// RenamedResources and RenamedDataSources keep serving each old name, with a
	// warning that gives the new one, and let a moved block change the type.
	// RetiredResources is for an old name that only moved blocks may still use.
	//
	// The provider's server must be wrapped by package
	// [github.com/tfreg/tfreg/registry/rename], or Terraform refuses to load it.
	RenamedResources   Renames
	RenamedDataSources Renames
	RetiredResources   Renames
}

// Renames maps an old name to the new one, which is in the same registry.
type Renames map[string]string

// Resources maps the name of a resource to its factory.
type Resources map[string]func() *schema.Resource

// DataSources maps the name of a data source to its factory.
type DataSources map[string]func() *schema.Resource

// New returns a registry of a copy of m. It calls no factory, and never panics:
// see [sdkv2reg.Registry.Err].
func New(m Map) *sdkv2reg.Registry {
	set, site := new(core.Set), core.Caller()
	core.AddMap(set, kind.Resource, m.Resources, site)
	core.AddMap(set, kind.DataSource, m.DataSources, site)
	core.AddRenames(set, m.RenamedResources, m.RenamedDataSources, m.RetiredResources, site)
	return core.New[sdkv2reg.Registry](core.Source{Set: set, Site: site})
}

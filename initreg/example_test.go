package initreg_test

import (
	"fmt"
	"path/filepath"

	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/registry"
)

// In a provider, this is in the file that defines the resource.
func init() { initreg.RegisterResource("campus_room", stub.NewResource) }

func Example() {
	p := &stub.Provider{Name: "campus"} // embeds *registry.Registry
	p.Registry = initreg.Registry(p)

	entry, err := p.Lookup(registry.Resource, "campus_room")
	fmt.Println(entry.Name, filepath.Base(entry.Position.Filename), err)
	// Output: campus_room example_test.go <nil>
}

func ExampleSet() {
	var types initreg.Set // in a provider, a package variable
	types.RegisterResource("town_hall", stub.NewResource)

	p := &stub.Provider{Name: "town"}
	p.Registry = types.Registry(p)

	for _, entry := range p.Entries() {
		fmt.Println(entry.Kind, entry.Name)
	}
	// Output: resource town_hall
}

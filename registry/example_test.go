package registry_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
)

func ExampleMerge() {
	p := &stub.Provider{Name: "campus"} // embeds *registry.Registry
	newGate := suffixed("_gate")        // its Metadata says "campus_gate"
	p.Registry = registry.Merge(
		registry.FromSlices(p, registry.Slices{Resources: []func() resource.Resource{newGate}}),
		mapreg.New(p, mapreg.Map{Resources: mapreg.Resources{"campus_room": stub.NewResource}}),
	)
	for _, entry := range p.Entries() {
		fmt.Println(entry.Kind, entry.Name, filepath.Base(entry.Position.Filename))
	}
	// Output:
	// resource campus_gate example_test.go
	// resource campus_room example_test.go
}

func ExampleNamedResource() {
	// A stub.Resource embeds registry.NamedResource, so one factory serves two names.
	p := &stub.Provider{Name: "campus"}
	p.Registry = mapreg.New(p, mapreg.Map{Resources: mapreg.Resources{
		"campus_hall": stub.NewResource,
		"campus_room": stub.NewResource,
	}})
	for _, factory := range p.Resources(context.Background()) {
		fmt.Println(factory().(*stub.Resource).TypeName())
	}
	// Output:
	// campus_hall
	// campus_room
}

func ExampleRegistry_Lookup() {
	p := &stub.Provider{Name: "campus"}
	p.Registry = mapreg.New(p, mapreg.Map{Resources: mapreg.Resources{"campus_room": stub.NewResource}})

	_, err := p.Lookup(registry.Resource, "campus_rooms")
	fmt.Println(err)
	// Output: resource "campus_rooms" is not registered; did you mean "campus_room"?
}

func ExampleRegistry_Err() {
	p := &stub.Provider{Name: "campus"}
	p.Registry = mapreg.New(p, mapreg.Map{Resources: mapreg.Resources{"campus_gate": nil, "2nd_room": stub.NewResource}})

	var bad *registry.Error
	if errors.As(p.Err(), &bad) {
		for _, problem := range bad.Problems {
			fmt.Println(problem.Message)
		}
	}
	// Output:
	// resource "2nd_room" has a name that Terraform cannot use: a name must start with a letter or an underscore, not '2'
	// resource "campus_gate" has a nil factory
}

package mapreg_test

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/mapreg"
)

func ExampleNew() {
	p := &stub.Provider{Name: "campus"} // embeds *registry.Registry
	p.Registry = mapreg.New(p, mapreg.Map{
		Resources:   mapreg.Resources{"campus_room": stub.NewResource, "campus_gate": stub.NewResource},
		DataSources: mapreg.DataSources{"campus_room": stub.NewDataSource},
	})

	for _, entry := range p.Entries() {
		fmt.Println(entry.Kind, entry.Name)
	}
	// Output:
	// resource campus_gate
	// resource campus_room
	// data_source campus_room
}

package main

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/campustest"
	"github.com/tfreg/tfreg/internal/harness/tftest"
	"github.com/tfreg/tfreg/registry/registrytest"
	"github.com/tfreg/tfreg/registry/rename"
)

var servers = resource.TestCase{
	ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
		"campus": func() (tfprotov6.ProviderServer, error) {
			return rename.Protocol6(providerserver.NewProtocol6(newProvider()))(), nil
		},
	},
}

func TestProviderLoads(t *testing.T) {
	t.Parallel()
	registrytest.Check(t, registrytest.Framework6(newProvider()).WithRenames())
}

func TestOldNameKeepsWorking(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		campustest.Lifecycle(c, "campus_hall",
			campus.Room{Name: "lab", Seats: 24},
			campus.Room{Name: "lab", Seats: 30},
			campus.Room{Name: "studio", Seats: 30})
	})
}

func TestSampleMovesAHall(t *testing.T) {
	t.Parallel()
	built := tftest.Build(t, "campus", ".")
	tftest.Each(t, func(t *testing.T, cli tftest.CLI) {
		t.Parallel()
		w, client := campustest.Sample(t, cli, built, "examples")
		campustest.ApplyThenMove(t, w, "resource \"campus_hall\" \"lab\" {\nname = \"lab\"\nseats = 24\n}", "campus_room")
		campustest.Want(t, client, campus.Room{Name: "lab", Seats: 24})
	})
}

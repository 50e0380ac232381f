package main

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/campustest"
	"github.com/tfreg/tfreg/internal/harness/tftest"
	"github.com/tfreg/tfreg/registry/registrytest"
	"github.com/tfreg/tfreg/registry/registrytest/sdkv2test"
)

var servers = resource.TestCase{
	ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){"campus": newServer},
}

func TestProviderLoads(t *testing.T) {
	t.Parallel()
	registrytest.Check(t, registrytest.Framework5(newProvider()), sdkv2test.Server(newSDKProvider()))
}

func TestLocker(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		campustest.Lifecycle(c, "campus_locker",
			campus.Locker{Name: "A1", Holder: "Ada"},
			campus.Locker{Name: "A1", Holder: "Alan"},
			campus.Locker{Name: "B2", Holder: "Alan"})
	})
}

func TestRoom(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		campustest.Lifecycle(c, "campus_room",
			campus.Room{Name: "lab", Seats: 24},
			campus.Room{Name: "lab", Seats: 30},
			campus.Room{Name: "studio", Seats: 30})
	})
}

func TestNotice(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		campustest.Lifecycle(c, "campus_notice",
			campus.Notice{Name: "hall", Text: "Open"},
			campus.Notice{Name: "hall", Text: "Shut"},
			campus.Notice{Name: "gym", Text: "Shut"})
	})
}

func TestHalvesShareOneCampus(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		c.Run([]resource.TestStep{{
			Config: campustest.Read(t, "examples/main.tf"),
			Check:  resource.TestCheckResourceAttr("data.campus_lockers.all", "holders.LIB-007", "Ada"),
		}})
	})
}

func TestSample(t *testing.T) {
	t.Parallel()
	built := tftest.Build(t, "campus", ".")
	tftest.Each(t, func(t *testing.T, cli tftest.CLI) {
		t.Parallel()
		w, client := campustest.Sample(t, cli, built, "examples")
		w.MustRun("apply", "-auto-approve")
		campustest.Want(t, client, campus.Locker{Name: "LIB-007", Holder: "Ada"})
		campustest.Want(t, client, campus.Room{Name: "lab", Seats: 24})
	})
}

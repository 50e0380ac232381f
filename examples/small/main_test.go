package main

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/campustest"
	"github.com/tfreg/tfreg/internal/harness/tftest"
	"github.com/tfreg/tfreg/registry/registrytest"
)

var servers = resource.TestCase{
	ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
		"campus": func() (tfprotov6.ProviderServer, error) { return providerserver.NewProtocol6WithError(newProvider())() },
	},
}

func TestProviderLoads(t *testing.T) {
	t.Parallel()
	registrytest.Check(t, registrytest.Framework6(newProvider()))
}

func TestRoom(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		campustest.Lifecycle(c, "campus_room",
			campus.Room{Name: "lab", Seats: 24},
			campus.Room{Name: "lab", Seats: 30},
			campus.Room{Name: "studio", Seats: 30})
	})
}

func TestGate(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		campustest.Lifecycle(c, "campus_gate",
			campus.Gate{Name: "north", Hours: early},
			campus.Gate{Name: "north", Hours: never},
			campus.Gate{Name: "south", Hours: never})
	})
}

var (
	usual = []campus.Hours{{Opens: "07:00", Closes: "22:00"}}
	early = []campus.Hours{{Opens: "05:00", Closes: "08:00"}}
	never = []campus.Hours{}
)

func TestOmittedEmptyAndFilledHoursDiffer(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		step := func(argument string, action plancheck.ResourceActionType, want []campus.Hours) resource.TestStep {
			return resource.TestStep{
				Config:           "resource \"campus_gate\" \"test\" {\nname = \"north\"\n" + argument + "\n}",
				ConfigPlanChecks: campustest.Plans("campus_gate.test", action),
				Check: resource.ComposeTestCheckFunc(
					campustest.Holds(c.Client, campus.Gate{Name: "north", Hours: want}),
					resource.TestCheckResourceAttr("campus_gate.test", "hours.#", strconv.Itoa(len(want))),
				),
			}
		}
		c.Run([]resource.TestStep{
			step("", plancheck.ResourceActionCreate, usual),
			step("hours = []", plancheck.ResourceActionUpdate, never),
			step("", plancheck.ResourceActionNoop, never),
			step(`hours = [{ opens = "05:00", closes = "08:00" }]`, plancheck.ResourceActionUpdate, early),
			step("", plancheck.ResourceActionNoop, early),
		})
	})
}

func TestErrors(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		c.Run([]resource.TestStep{{
			Config:      `data "campus_room" "test" { name = "attic" }`,
			ExpectError: regexp.MustCompile(`room "attic" does not exist`),
		}, {
			Config: `
				resource "campus_gate" "twins" {
					count = 2
					name  = "north"
				}`,
			ExpectError: regexp.MustCompile(`gate "north" already exists`),
		}})
	})
}

func TestRoomData(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		c.Run([]resource.TestStep{{
			Config: campustest.Read(t, "examples/rooms.tf"),
			Check:  resource.TestCheckResourceAttr("data.campus_room.lab", "seats", "24"),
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
		if got := w.MustRun("output", "-raw", "seats"); got != "24" {
			t.Errorf("seats = %q, want 24", got)
		}
		campustest.Want(t, client,
			campus.Gate{Name: "deliveries", Hours: early},
			campus.Gate{Name: "main", Hours: usual},
			campus.Gate{Name: "old", Hours: never})
	})
}

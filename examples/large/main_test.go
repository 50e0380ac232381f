package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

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

func TestLocker(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		campustest.Lifecycle(c, "campus_locker",
			campus.Locker{Name: "A1", Holder: "Ada"},
			campus.Locker{Name: "A1", Holder: "Alan"},
			campus.Locker{Name: "B2", Holder: "Alan"})
	})
}

func TestDataSourceAndFunction(t *testing.T) {
	campustest.Each(t, servers, func(c *campustest.Test) {
		c.Run([]resource.TestStep{{
			Config: campustest.Read(t, "examples/rooms.tf", "examples/lockers.tf"),
			Check: resource.ComposeTestCheckFunc(
				resource.TestCheckResourceAttr("data.campus_seats.all", "total", "24"),
				resource.TestCheckResourceAttr("campus_locker.ada", "name", "LIB-007"),
			),
		}})
	})
}

// TestSample is also where both CLIs run the ephemeral resource. The testing
// library cannot: it takes OpenTofu's plan to open one for a change.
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
		campustest.Want(t, client, campus.Locker{Name: "LIB-007", Holder: "Ada"})
		passes, err := campus.Open[campus.Pass](client).List()
		if err != nil || len(passes) == 0 || slices.ContainsFunc(passes, func(p campus.Pass) bool { return !p.Revoked }) {
			t.Errorf("passes = %+v, %v, want some, all revoked", passes, err)
		}
	})

	t.Run("action and list resource", func(t *testing.T) {
		t.Parallel()
		cli := tftest.Find(t, tftest.Terraform)
		cli.RequireVersion(t, "1.14")
		w, client := campustest.Sample(t, cli, built, "examples/terraform-only")
		w.MustRun("apply", "-auto-approve", "-invoke=action.campus_announce.exams")
		campustest.Want(t, client, campus.Notice{Name: "library", Text: "Open all night during exams."})

		if err := campus.Open[campus.Locker](client).Put(&campus.Locker{Name: "A1", Holder: "Ada"}); err != nil {
			t.Fatal(err)
		}
		if got := w.MustRun("query"); !strings.Contains(got, "name=A1") || !strings.Contains(got, "Ada's locker") {
			t.Errorf("query does not find Ada's locker:\n%s", got)
		}
	})
}

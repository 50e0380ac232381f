package main

import (
	"testing"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/campustest"
	"github.com/tfreg/tfreg/internal/harness/tftest"
	"github.com/tfreg/tfreg/registry/registrytest/sdkv2test"
)

func TestProviderLoads(t *testing.T) {
	t.Parallel()
	sdkv2test.Check(t, sdkv2test.Server(newProvider()).WithRenames())
}

func TestSampleMovesACubby(t *testing.T) {
	t.Parallel()
	built := tftest.Build(t, "campus", ".")
	tftest.Each(t, func(t *testing.T, cli tftest.CLI) {
		t.Parallel()
		w, client := campustest.Sample(t, cli, built, "examples")
		campustest.ApplyThenMove(t, w, "resource \"campus_cubby\" \"ada\" {\nname = \"LIB-007\"\nholder = \"Ada\"\n}", "campus_locker")
		campustest.Want(t, client, campus.Locker{Name: "LIB-007", Holder: "Ada"})
		if got := w.MustRun("output", "-raw", "holder"); got != "Ada" {
			t.Errorf("holder = %q, want Ada", got)
		}
	})
}

package main

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfreg/tfreg/initreg"
)

// Copied from room.go, and the name was not changed.
func init() { initreg.RegisterResource("campus_room", newHall) }

type hall struct{ inert }

func newHall() resource.Resource { return &hall{} }

package main

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfreg/tfreg/initreg"
)

func init() { initreg.RegisterResource("campus_room", newRoom) }

type room struct{ inert }

func newRoom() resource.Resource { return &room{} }

package soundness

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/internal/library/offer"
)

func (c checker) identity(root offer.Place, identity *tfprotov6.ResourceIdentitySchema) {
	if identity == nil {
		return
	}
	c.version(root, identity.Version)
	for _, a := range identity.IdentityAttributes {
		if a == nil {
			c.unsound(root, "IdentityAttributes holds a nil", "remove it")
			continue
		}
		at := root.Child(a.Name)
		switch {
		case a.RequiredForImport && a.OptionalForImport:
			c.unsound(at, "both RequiredForImport and OptionalForImport are set", "remove one")
		case !a.RequiredForImport && !a.OptionalForImport:
			c.unsound(at, "neither RequiredForImport nor OptionalForImport is set", "set one")
		}
		c.elementTypes(at, "the attribute", a.Type)
		switch a.Type.(type) {
		case nil:
			c.unsound(at, "the attribute has no type", "set Type")
		case tftypes.Map, tftypes.Set, tftypes.Object:
			c.unsound(at, "an identity cannot hold a map, a set or an object", "use a string, a number, a bool or a list")
		}
	}
}

package oracle_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// Earlier SDKs tell Terraform less. They cannot be built here, so the wanted values follow from each one's core_schema.go.
func TestEarlierSDKsSendLess(t *testing.T) {
	t.Parallel()
	const main = `package main

import (
	"%[1]s/helper/schema"
	"%[1]s/plugin"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *schema.Provider {
		return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"campus_room": {
			DeprecationMessage: "Use a hall.",
			Schema: map[string]*schema.Schema{
				"name": {Type: schema.TypeString, Optional: true, Description: "Its name.", Deprecated: "Use a label."},
				"door": {Type: schema.TypeList, Optional: true, Description: "Its door.", Elem: &schema.Resource{}},
			},
		}}}
	}})
}
`
	pointers := []string{"/attributes/name/description", "/block_types/door/block/description", "/deprecated", "/attributes/name/deprecated", "/deprecation_message"}
	for _, test := range []struct{ module, version, want string }{
		{"terraform", "v0.12.31", `["Its name.",null,null,null,null]`},
		{"terraform-plugin-sdk", "v1.8.0", `["Its name.",null,null,null,null]`},
		{"terraform-plugin-sdk", "v1.9.0", `["Its name.","Its door.",true,true,null]`},
		{"terraform-plugin-sdk/v2", "v2.38.2", `["Its name.","Its door.",true,true,null]`},
		{"terraform-plugin-sdk/v2", "v2.39.0", `["Its name.","Its door.",true,true,"Use a hall."]`},
	} {
		dir, module := t.TempDir(), "github.com/hashicorp/"+test.module
		writeFile(t, filepath.Join(dir, "go.mod"), fmt.Appendf(nil, "module %s\n\nrequire %s %s\n", campusModule, module, test.version))
		writeFile(t, filepath.Join(dir, "main.go"), fmt.Appendf(nil, main, module))
		room := readSchemas(t, inspect.Options{Dir: dir}, inventory.Schemas, schemas.Selection{}).schemas
		var got []any
		for _, pointer := range pointers {
			got = append(got, room.at("/resource_schemas/campus_room/block"+pointer))
		}
		if asJSON(got) != test.want {
			t.Errorf("%s %s: %s are %s, want %s", test.module, test.version, pointers, asJSON(got), test.want)
		}
	}
}

package inspect_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

const vendoringProvider = `package main

import (
	"example.com/api"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
)

var first, unrelated = INITIALIZERS

func sizes() []string { return []string{first, LAST} }

func room() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{
		"size": {Type: schema.TypeString, Optional: true, ValidateFunc: validation.StringInSlice(sizes(), false)},
	}}
}

func main() {
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *schema.Provider {
		return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"campus_room": room()}}
	}})
}
`

const vendoredAPI = `package api

const Small, Large = "small", "large"

var Table = endless()

func endless() (n int) {
	for {
		n++
	}
}
`

func TestVendoredConstantsTakeNoSecondEvaluation(t *testing.T) {
	t.Parallel()
	read := func(initializers, last string) (allowed string, evaluations int) {
		opts := inspect.Options{Dir: t.TempDir(), Facts: inventory.ExtendedSchemas, Overlay: map[string][]byte{}}
		for name, text := range map[string]string{
			"go.mod":                        "module terraform-provider-campus\n\ngo 1.22\n\nrequire example.com/api v1.0.0\n",
			"vendor/modules.txt":            "# example.com/api v1.0.0\n## explicit\nexample.com/api\n",
			"vendor/example.com/api/api.go": vendoredAPI,
			"main.go":                       strings.NewReplacer("INITIALIZERS", initializers, "LAST", last).Replace(vendoringProvider),
		} {
			opts.Overlay[filepath.Join(opts.Dir, name)] = []byte(text)
		}
		opts.Schemas.Progress = func(done, _ int) {
			if done == 0 {
				evaluations++
			}
		}
		inv, err := inspect.Read(t.Context(), opts)
		if err != nil {
			t.Fatal(err)
		}
		size := inv.Providers[0].Schema.Types[kind.Resource]["campus_room"].Attributes["size"]
		if size == nil {
			return "no attribute", evaluations
		}
		text, _ := json.Marshal(size.Constraints)
		return string(text), evaluations
	}
	hasBoth := func(allowed string) bool {
		return strings.Contains(allowed, "small") && strings.Contains(allowed, "large")
	}
	if allowed, evaluations := read("api.Small, 0", "api.Large"); !hasBoth(allowed) || evaluations != 1 {
		t.Errorf("%d evaluations gave %s", evaluations, allowed)
	}
	// The schema needs nothing of the package here, and so must not be lost with it.
	if allowed, _ := read(`"small", []any{api.Small, api.Table}`, `"large"`); !hasBoth(allowed) {
		t.Errorf("beside an endless initializer, the constraints are %s", allowed)
	}
}

package tfconfig

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The quick search must never pass over a valid file in which parsing finds something.
func FuzzWorthParsing(f *testing.F) {
	f.Add(`resource "campus_gate" "a" { provider = campus.b }`)
	f.Add("check \"a\" {\n data campus_room a { b = provider::campus::split(\"${1}\") }\n}")
	f.Add("# regcheck:ignore unknown-type why\nlocals {\n a = <<E\n%{ if b }c%{ endif }\nE\n}")
	f.Add(`a = provider :: campus :: split(1)`)
	f.Add(`data "c\u0061mpus_gate" "a" {}`)
	f.Add(`import { to = campus_gate.a }`)
	provider := Providers{"campus": {Serves: func(key inventory.Key) bool {
		return key.Kind == kind.Resource && key.Name == "campus_room" || key.Name == "parse"
	}}}
	f.Fuzz(func(t *testing.T, text string) {
		config := file{providers: provider, path: "main.tf", src: []byte(text), firstLine: 1}
		found, err := config.parse()
		if err != nil || len(found.manual("campus").Unserved)+len(found.Comments) == 0 || config.search() {
			return
		}
		if _, faults := hclsyntax.ParseConfig([]byte(text), "main.tf", hcl.InitialPos); !faults.HasErrors() {
			t.Errorf("passed over %+v", found)
		}
	})
}

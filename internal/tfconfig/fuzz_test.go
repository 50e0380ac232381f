package tfconfig

import (
	"testing"

	"github.com/tfreg/tfreg/internal/kind"
)

// The quick search must never pass over a file in which parsing finds something.
func FuzzWorthParsing(f *testing.F) {
	f.Add(`resource "campus_gate" "a" { provider = campus.b }`)
	f.Add("check \"a\" {\n data campus_room a { b = provider::campus::split(\"${1}\") }\n}")
	f.Add("# regcheck:ignore unknown-type why\nlocals {\n a = <<E\n%{ if b }c%{ endif }\nE\n}")
	provider := Provider{Prefix: "campus", Serves: func(k kind.Kind, name string) bool {
		return k == kind.Resource && name == "campus_room" || name == "parse"
	}}
	f.Fuzz(func(t *testing.T, text string) {
		found, err := provider.parse("main.tf", []byte(text))
		if err == nil && len(found.Unserved)+len(found.Comments) > 0 && !provider.worthParsing([]byte(text)) {
			t.Errorf("passed over %+v", found)
		}
	})
}

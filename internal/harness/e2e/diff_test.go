//go:build unix

package e2e_test

import (
	"strings"
	"testing"
)

// Each change removes campus_gate, and not by editing a Go file in place.
func TestDiffSeesRemoval(t *testing.T) {
	t.Parallel()
	gate := adds("gate.go", "", "gate")
	for name, test := range map[string]struct{ base, change string }{
		"file renamed to another build": {gate, "-- move provider/gate.go -> provider/gate_plan9.go --"},
		"odd file name":                 {adds(`la "grille" d'entrée.go`, "", "gate"), `-- remove provider/la "grille" d'entrée.go --`},
		"CRLF checkout":                 {gate, crlf(campus) + "-- remove provider/gate.go --"},
		"main moved":                    {gate, "-- move main.go -> cmd/campus/main.go --\n-- remove provider/gate.go --"},
		"embedded file": {
			code("import (_ \"embed\"; \"strings\")\n//go:embed name.txt\nvar name string\nfunc init() { Add(strings.TrimSpace(name)) }") +
				"-- provider/name.txt --\ncampus_gate",
			"-- provider/name.txt --\ncampus_door",
		},
		"dependency raised": {
			usesNames + names(cache, "gate") + names("../cache/example.com/names@v1.1.0", "door"), goMod("require example.com/names v1.1.0"),
		},
		"vendored dependency raised": {
			usesNames + vendored("v1.0.0", "gate"), goMod("require example.com/names v1.1.0") + vendored("v1.1.0", "door"),
		},
		"workspace added": {
			usesNames + names(cache, "gate") + names("names", "door"), "-- go.work --\ngo 1.25\nuse .\nuse ./names",
		},
		"workspace removed": {
			usesNames + names(cache, "door") + names("names", "gate") + "-- go.work --\ngo 1.25\nuse .\nuse ./names", "-- remove go.work --",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tr := newTree(t, test.base)
			tr.commit()
			tr.write(test.change)
			if r := tr.run("diff", "HEAD"); r.status != 1 || !strings.Contains(r.stdout, "Removed:\n  - resource campus_gate\n") {
				t.Error(r)
			}
		})
	}
}

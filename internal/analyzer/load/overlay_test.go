package load_test

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

const onDisk = `
-- go.mod --
module m
-- a.go --
package m
const A = 1
-- b.go --
package m
const B = 1
-- sub/c.go --
package sub
const C = 1
-- nested/go.mod --
module nested
-- nested/d.go --
package nested
const D = 1
`

func TestOverlay(t *testing.T) {
	t.Parallel()
	root := extract(t, txtar.Parse([]byte(onDisk)))
	for name, test := range map[string]struct {
		overlay map[string][]byte
		want    []string
	}{
		"none":                  {nil, []string{"m.A", "m.B", "m/sub.C"}},
		"replaces a file":       {map[string][]byte{"a.go": []byte("package m; var X int")}, []string{"m.X", "m.B", "m/sub.C"}},
		"adds a file, in order": {map[string][]byte{"aa.go": []byte("package m; var X int")}, []string{"m.A", "m.X", "m.B", "m/sub.C"}},
		"adds folders":          {map[string][]byte{"x/y/z.go": []byte("package y; var X int")}, []string{"m.A", "m.B", "m/sub.C", "m/x/y.X"}},
		"removes a file":        {map[string][]byte{"a.go": nil}, []string{"m.B", "m/sub.C"}},
		"removes a package":     {map[string][]byte{"sub/c.go": nil}, []string{"m.A", "m.B"}},
		"removes what is not":   {map[string][]byte{"x/y.go": nil}, []string{"m.A", "m.B", "m/sub.C"}},
		"adds a constraint":     {map[string][]byte{"a.go": []byte("//go:build never\n\npackage m; var X int")}, []string{"m.B", "m/sub.C"}},
		"renames the module":    {map[string][]byte{"go.mod": []byte("module n")}, []string{"n.A", "n.B", "n/sub.C"}},
		"adds a module":         {map[string][]byte{"sub/go.mod": []byte("module sub")}, []string{"m.A", "m.B"}},
		"removes a module":      {map[string][]byte{"nested/go.mod": nil}, []string{"m.A", "m.B", "m/nested.D", "m/sub.C"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			overlay := map[string][]byte{}
			for name, content := range test.overlay {
				overlay[filepath.Join(root, name)] = content
			}
			programs, err := load.Open(t.Context(), load.Config{Dir: root, Overlay: overlay})
			check(t, err)
			var got []string
			for _, pkg := range programs[0].Selected {
				check(t, pkg.Err)
				for decl := range pkg.Decls {
					got = append(got, pkg.Path+"."+decl.Name())
				}
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("declarations (-want +got):\n%s", diff)
			}
		})
	}
}

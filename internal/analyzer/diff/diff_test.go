package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/diff"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/regcheck"
)

// provider makes a complete provider from its "name package" and entries of the form "kind name sdk".
// A fourth word is the present name of an old one, which is retired if its sdk is "-".
func provider(label string, entries ...string) inventory.Provider {
	name, pkg, _ := strings.Cut(label, " ")
	p := inventory.Provider{Name: name, Package: pkg}
	for _, entry := range entries {
		words := strings.Fields(entry)
		key, present := inventory.Key{Kind: kind.Kind(words[0]), Name: words[1]}, strings.Join(words[3:], "")
		if words[2] == "-" {
			p.Retired = append(p.Retired, inventory.Rename{Key: key, RenamedTo: present})
		} else {
			p.Registrations = append(p.Registrations, inventory.Registration{Kind: key.Kind, Name: key.Name, SDK: inventory.SDK(words[2]), AliasOf: present})
		}
	}
	return p
}

func incomplete(p inventory.Provider, kinds ...kind.Kind) inventory.Provider {
	if len(kinds) == 0 {
		kinds = []kind.Kind{""}
	}
	for _, k := range kinds {
		p.Gaps = append(p.Gaps, inventory.Gap{Kind: k})
	}
	return p
}

func TestCompare(t *testing.T) {
	t.Parallel()
	type list = []inventory.Provider
	old := provider("campus m", "resource gate sdkv2", "resource room sdkv2", "resource same sdkv2")
	now := provider("campus m", "resource room framework", "resource same sdkv2", "data_source gate framework")
	const added, removed, moved = "m added data_source gate >framework", "m removed resource gate sdkv2>", "m moved resource room sdkv2>framework"
	hall := provider("campus m", "resource hall sdkv2")
	renamed := provider("campus m", "resource hall framework room", "resource room framework")
	retired := provider("campus m", "resource hall - room", "resource room framework")
	tests := map[string]struct {
		base, head list
		filter     regcheck.Filter
		want       []string
	}{
		"same":            {base: list{old}, head: list{old}},
		"changed":         {base: list{old}, head: list{now}, want: []string{added, removed, moved, "breaks"}},
		"renamed":         {base: list{hall}, head: list{renamed}, want: []string{"m renamed resource hall sdkv2>framework room"}},
		"renamed earlier": {base: list{renamed}, head: list{renamed}},
		"retired":         {base: list{renamed}, head: list{retired}, want: []string{"m removed resource hall framework> room", "breaks"}},
		"retired earlier": {base: list{retired}, head: list{retired}},
		"renamed and retired at once": {
			base: list{hall}, head: list{retired},
			want: []string{"m removed resource hall sdkv2> room", "m renamed resource hall sdkv2> room", "breaks"},
		},
		"an alias that was never a type": {
			base: list{provider("campus m")}, head: list{renamed},
			want: []string{"m added resource hall >framework room", "m added resource room >framework"},
		},
		"by kind": {
			base: list{old}, head: list{incomplete(now, kind.Resource)}, filter: regcheck.Filter{Kinds: []regcheck.Kind{"data_source"}}, want: []string{added},
		},
		"by SDK": {base: list{old}, head: list{now}, filter: regcheck.Filter{SDKs: []regcheck.SDK{regcheck.Framework}}, want: []string{added, moved}},
		"incomplete": {
			base: list{incomplete(old)}, head: list{incomplete(now, kind.Resource)},
			want: []string{"m incomplete", moved, "m appeared data_source gate >framework", "m missing resource gate sdkv2>", "breaks"},
		},
		"incomplete in other kinds": {
			base: list{incomplete(old, kind.Resource)}, head: list{incomplete(now, kind.Action)},
			want: []string{"m incomplete", added, removed, moved, "breaks"},
		},
		"new major version": {base: list{provider("campus m", "action a framework")}, head: list{provider("campus m/v2", "action a framework")}},
		"providers come and go": {
			base: list{provider("campus m/a", "action a framework"), provider("campus m/b", "action b framework")},
			head: list{provider("campus m/b", "action b framework"), provider("town m/c", "action a framework")},
			want: []string{"m/a removed action a framework>", "m/c added action a >framework", "breaks"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := diff.Compare(test.base, test.head, diff.Options{Filter: test.filter})
			var got []string
			for _, p := range d.Providers {
				if !p.Complete {
					got = append(got, p.Package+" incomplete")
				}
				for i, changes := range [][]schemadiff.TypeChange{p.Added, p.Removed, p.Moved, p.Renamed, p.Appeared, p.Missing} {
					for _, c := range changes {
						sort := []string{"added", "removed", "moved", "renamed", "appeared", "missing"}[i]
						got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s %s %s>%s %s", p.Package, sort, c.Kind, c.Name, c.From, c.To, c.RenamedTo)))
					}
				}
			}
			if d.Breaks() {
				got = append(got, "breaks")
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("changes (-want +got):\n%s", diff)
			}
		})
	}
}

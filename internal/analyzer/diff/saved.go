package diff

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema/tfjson"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/regcheck"
)

// Decode reads a saved base: a report of list or check, or the schemas that regcheck or
// Terraform printed. Those have no package, and Terraform's may be of other providers too,
// so each provider of head takes the schemas that are most like it.
func Decode(data []byte, head []inventory.Provider) ([]inventory.Provider, error) {
	saved, err := tfjson.Read(data)
	if errors.Is(err, tfjson.ErrNotSchemas) {
		return decodeReport(data)
	}
	if err != nil {
		return nil, err
	}
	var base []inventory.Provider
	for _, h := range head {
		if s := likest(saved, h); s != nil {
			base = append(base, fromSchemas(s, h))
		}
	}
	if len(base) == 0 {
		var addresses []string
		for _, s := range saved {
			addresses = append(addresses, s.Address)
		}
		return nil, fmt.Errorf("it has the schemas of %q, and none of those is a provider here", addresses)
	}
	return base, nil
}

// likest returns the schemas that have most of p's types, or else its name. It is nil if none has either.
func likest(saved []*tfschema.Provider, p inventory.Provider) *tfschema.Provider {
	likeness := func(s *tfschema.Provider) (n int) {
		if path.Base(s.Address) == p.Name {
			n++
		}
		for _, r := range p.Registrations {
			if s.Types[r.Kind][r.Name] != nil {
				n++
			}
		}
		return n
	}
	if len(saved) == 0 {
		return nil
	}
	if best := slices.MaxFunc(saved, func(a, b *tfschema.Provider) int { return likeness(a) - likeness(b) }); likeness(best) > 0 {
		return best
	}
	return nil
}

// fromSchemas returns the list that some schemas imply, as an earlier state of head.
func fromSchemas(s *tfschema.Provider, head inventory.Provider) inventory.Provider {
	p := inventory.Provider{Name: head.Name, Package: head.Package, Schema: s}
	for _, info := range kind.All() {
		if s.Incomplete[info.Kind] != nil {
			p.Gaps = append(p.Gaps, inventory.Gap{Kind: info.Kind})
		}
		for name, schema := range s.Types[info.Kind] {
			p.Registrations = append(p.Registrations, inventory.Registration{Kind: info.Kind, Name: name, SDK: inventory.SDK(schema.SDK), Position: schema.Position})
		}
	}
	return p
}

func decodeReport(data []byte) (providers []inventory.Provider, err error) {
	r, err := regcheck.ReadReport(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if !r.Filter.IsZero() {
		return nil, errors.New("it was saved with --kind, --name or --sdk, so it lacks types")
	}
	for _, p := range r.Providers {
		providers = append(providers, fromReport(p))
	}
	return providers, nil
}

func fromReport(saved regcheck.Provider) inventory.Provider {
	p := inventory.Provider{Name: saved.Name, Package: saved.Package}
	for _, k := range saved.IncompleteKinds {
		p.Gaps = append(p.Gaps, inventory.Gap{Kind: kind.Kind(k)})
	}
	// A report that does not say which kinds are incomplete is doubted in all.
	if !saved.Complete && len(p.Gaps) == 0 {
		p.Gaps = []inventory.Gap{{}}
	}
	for _, r := range saved.Registrations {
		p.Registrations = append(p.Registrations, inventory.Registration{
			Kind: kind.Kind(r.Kind), Name: r.Name, AliasOf: r.AliasOf, SDK: inventory.SDK(r.SDK), Position: inventory.Position(r.Position),
		})
	}
	for _, r := range saved.Retired {
		p.Retired = append(p.Retired, inventory.Rename{Key: inventory.Key{Kind: kind.Kind(r.Kind), Name: r.Name}, RenamedTo: r.RenamedTo})
	}
	return p
}

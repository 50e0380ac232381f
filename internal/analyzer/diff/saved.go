package diff

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema/tfjson"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// Decode reads a saved base: a report of list or check, or the schemas that regcheck or
// Terraform printed. Those have no package, and Terraform's may be of other providers too,
// so each provider of head takes the schemas that are most like it.
func Decode(data []byte, head []report.Provider) ([]report.Provider, error) {
	saved, err := tfjson.Read(data)
	if errors.Is(err, tfjson.ErrNotSchemas) {
		r, err := report.Decode(data)
		if err != nil {
			return nil, err
		}
		return r.Providers, nil
	}
	if err != nil {
		return nil, err
	}
	var base []report.Provider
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
func likest(saved []*tfschema.Provider, p report.Provider) *tfschema.Provider {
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
func fromSchemas(s *tfschema.Provider, head report.Provider) report.Provider {
	p := report.Provider{Heading: report.Heading{Name: head.Name, Package: head.Package, Complete: len(s.Incomplete) == 0}, Schema: s}
	for _, info := range kind.All() {
		if s.Incomplete[info.Kind] != nil {
			p.IncompleteKinds = append(p.IncompleteKinds, info.Kind)
		}
		for name, schema := range s.Types[info.Kind] {
			key := inventory.Key{Kind: info.Kind, Name: name}
			p.Registrations = append(p.Registrations, report.Registration{Key: key, SDK: inventory.SDK(schema.SDK), Position: schema.Position})
		}
	}
	return p
}

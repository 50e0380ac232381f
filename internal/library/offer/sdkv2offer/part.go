package sdkv2offer

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
)

// A part is the provider's own schemas, or one type, as a provider of its own.
type part struct {
	root     offer.Place
	provider *schema.Provider
	// resource holds the attributes.
	resource *schema.Resource
}

func parts(p *schema.Provider) []part {
	bare := *p
	bare.ResourcesMap, bare.DataSourcesMap = nil, nil
	all := []part{{offer.Place{Schema: offer.ConfigSchema}, &bare, &schema.Resource{Schema: p.Schema}}}
	for name, r := range p.ResourcesMap {
		all = append(all, part{offer.Place{Kind: kind.Resource, Name: name}, &schema.Provider{ResourcesMap: map[string]*schema.Resource{name: r}}, r})
	}
	for name, r := range p.DataSourcesMap {
		all = append(all, part{offer.Place{Kind: kind.DataSource, Name: name}, &schema.Provider{DataSourcesMap: map[string]*schema.Resource{name: r}}, r})
	}
	return all
}

// read adds the part's schemas and faults to s.
func (p part) read(ctx context.Context, s *offer.Server) {
	var alone offer.Server
	if p.resource == nil {
		s.Report(p.root, offer.BadRegistration, "its *schema.Resource is nil", "define it or remove it")
	} else {
		ask(ctx, &alone, p.provider)
		if p.validate(s) { // Otherwise these are the same faults over again.
			for _, f := range alone.Faults {
				s.Report(p.root, f.Cause, f.Message, f.Fix)
			}
		}
	}

	switch {
	case p.root.Kind == "":
		s.Config, s.Meta = alone.Config, alone.Meta
	case len(alone.Types) > 0:
		s.Types = append(s.Types, alone.Types...)
	default:
		s.Types = append(s.Types, offer.Type{Kind: p.root.Kind, Name: p.root.Name})
	}
}

// validate adds what InternalValidate says of the part to s, and reports whether that is nothing.
func (p part) validate(s *offer.Server) bool {
	var whole, each offer.Server
	if validate(&whole, p.provider) {
		return true
	}
	offer.Try(func() { validateEach(&each, p.root, p.resource.SchemaMap(), p.resource.SchemaMap()) })

	for _, f := range whole.Faults {
		if !echoes(f.Message, each.Faults) {
			s.Report(p.root, f.Cause, strings.TrimPrefix(f.Message, prefix(p.root)), f.Fix)
		}
	}
	for _, f := range each.Faults {
		name := f.Path[strings.LastIndex(f.Path, ".")+1:]
		s.Report(f.Place, f.Cause, strings.TrimPrefix(f.Message, name+": "), f.Fix)
	}
	return false
}

// prefix is how SDKv2 starts a message about the type at root.
func prefix(root offer.Place) string {
	if root.Kind == "" {
		return ""
	}
	return root.Kind.Info().Noun + " " + root.Name + ": "
}

// validateEach validates one attribute at a time, because SDKv2 stops at a
// schema's first fault and names the attribute without its parents.
func validateEach(s *offer.Server, parent offer.Place, attributes, top schema.InternalMap) {
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		at, attribute := parent.Child(name), attributes[name]
		err := schema.InternalMap{name: attribute}.InternalValidate(top)
		if err == nil {
			continue
		}
		before := len(s.Faults)
		validateEach(s, at, children(attribute), top)
		if !echoes(err.Error(), s.Faults[before:]) {
			s.Report(at, offer.SDKv2Check, err.Error(), "")
		}
	}
}

// echoes reports whether message only passes on one of faults.
func echoes(message string, faults []offer.Fault) bool {
	return slices.ContainsFunc(faults, func(f offer.Fault) bool { return strings.HasSuffix(message, f.Message) })
}

// Package sdkv2test lets [registrytest] check an SDKv2 provider. It is a package
// of its own so that the tests of a framework-only provider don't link SDKv2.
package sdkv2test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/registry"
	"github.com/tfreg/tfreg/registry/registrytest"
	"github.com/tfreg/tfreg/registry/registrytest/internal/served"
)

// Server is an SDKv2 provider, alone or as one server of a mux.
//
// It tells more than [registrytest.Protocol5] can of the same provider: every
// faulty attribute with its path, the rest of the types after one has panicked,
// and a Required attribute whose DefaultFunc will break the mux for users who
// set its environment variable.
func Server(p *schema.Provider) registrytest.Server {
	return func(ctx context.Context, s *served.Server) {
		if p == nil {
			s.ReportNil()
			return
		}
		s.Label = "SDKv2"
		if !ask(ctx, s, p) || !validate(s, p) {
			s.StartOver()
			takeApart(ctx, s, p)
		}
		served.Try(func() { s.Fickle = fickle(served.Place{}, p.Schema) })
	}
}

func ask(ctx context.Context, s *served.Server, p *schema.Provider) bool {
	return s.Ask(ctx, served.Upgrade(ctx, p.GRPCProvider()))
}

// validate records what InternalValidate says of p, and reports whether that is nothing.
func validate(s *served.Server, p *schema.Provider) bool {
	var err error
	returned := s.Guard(served.Place{}, "InternalValidate", func() { err = p.InternalValidate() })
	if err == nil {
		return returned
	}
	errs := []error{err}
	if joined := interface{ Unwrap() []error }(nil); errors.As(err, &joined) {
		errs = joined.Unwrap()
	}
	for _, err := range errs {
		s.Report(served.Place{}, served.SDKv2Check, err.Error(), "")
	}
	return false
}

// takeApart reads the provider's own schemas, and then each type, as a provider
// of its own.
func takeApart(ctx context.Context, s *served.Server, p *schema.Provider) {
	bare := *p
	bare.ResourcesMap, bare.DataSourcesMap = nil, nil
	part := readPart(ctx, s, served.Place{Schema: served.ConfigSchema}, &bare, func() schema.InternalMap { return p.Schema })
	s.Config, s.Meta = part.Config, part.Meta

	for name, r := range p.ResourcesMap {
		readType(ctx, s, served.Type{Kind: registry.Resource, Name: name}, r, &schema.Provider{ResourcesMap: map[string]*schema.Resource{name: r}})
	}
	for name, r := range p.DataSourcesMap {
		readType(ctx, s, served.Type{Kind: registry.DataSource, Name: name}, r, &schema.Provider{DataSourcesMap: map[string]*schema.Resource{name: r}})
	}
}

func readType(ctx context.Context, s *served.Server, t served.Type, r *schema.Resource, alone *schema.Provider) {
	if r == nil {
		s.Report(t.Place(), served.BadRegistration, "its *schema.Resource is nil", "define it or remove it")
	} else if part := readPart(ctx, s, t.Place(), alone, func() schema.InternalMap { return r.SchemaMap() }); len(part.Types) > 0 {
		t = part.Types[0]
	}
	s.Types = append(s.Types, t)
}

// readPart reads a provider that holds only the schema at root, and adds its faults to s.
func readPart(ctx context.Context, s *served.Server, root served.Place, p *schema.Provider, attributes func() schema.InternalMap) *served.Server {
	var part, whole, single served.Server
	ask(ctx, &part, p)
	if validate(&whole, p) {
		whole.Faults = part.Faults // Otherwise they are those same faults over again.
	} else {
		served.Try(func() { validateEach(&single, root, attributes(), attributes()) })
	}

	for _, f := range whole.Faults {
		if !echoes(f.Message, single.Faults) {
			s.Report(root, f.Cause, strings.TrimPrefix(f.Message, prefix(root)), f.Fix)
		}
	}
	s.Faults = append(s.Faults, single.Faults...)
	return &part
}

// prefix is how SDKv2 starts a message about the type at root.
func prefix(root served.Place) string {
	if root.Kind == "" {
		return ""
	}
	return root.Kind.Info().Noun + " " + root.Name + ": "
}

// validateEach validates one attribute at a time, because SDKv2 stops at a
// schema's first fault and names the attribute without its parents.
func validateEach(s *served.Server, parent served.Place, attributes, top schema.InternalMap) {
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		at, attribute := parent.Child(name), attributes[name]
		err := schema.InternalMap{name: attribute}.InternalValidate(top)
		if err == nil {
			continue
		}
		before := len(s.Faults)
		validateEach(s, at, children(attribute), top)
		if !echoes(err.Error(), s.Faults[before:]) {
			s.Report(at, served.SDKv2Check, err.Error(), "")
		}
	}
}

// echoes reports whether message only passes on one of faults.
func echoes(message string, faults []served.Fault) bool {
	return slices.ContainsFunc(faults, func(f served.Fault) bool { return strings.HasSuffix(message, f.Message) })
}

func children(attribute *schema.Schema) schema.InternalMap {
	if block, ok := attribute.Elem.(*schema.Resource); ok {
		return block.SchemaMap()
	}
	return nil
}

// fickle returns the paths of the attributes that are Required only as long as
// their DefaultFunc finds no value.
func fickle(parent served.Place, attributes schema.InternalMap) (paths []string) {
	for name, attribute := range attributes {
		at := parent.Child(name)
		if attribute.Required && attribute.DefaultFunc != nil {
			if value, err := attribute.DefaultFunc(); value == nil && err == nil {
				paths = append(paths, at.Path)
			}
		}
		if attribute.ConfigMode != schema.SchemaConfigModeAttr { // Such an attribute's children are only part of its type.
			paths = append(paths, fickle(at, children(attribute))...)
		}
	}
	return paths
}

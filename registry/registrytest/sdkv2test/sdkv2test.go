// Package sdkv2test lets [registrytest] check an SDKv2 provider. It is a package
// of its own so that the tests of a framework-only provider don't link SDKv2.
package sdkv2test

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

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
		switch {
		case !ask(ctx, s, p):
			s.StartOver()
			for _, part := range parts(p) {
				part.read(ctx, s)
			}
		case !validate(s, p):
			s.Refusal, s.Faults = s.Faults, nil
			for _, part := range parts(p) {
				part.validate(s)
			}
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

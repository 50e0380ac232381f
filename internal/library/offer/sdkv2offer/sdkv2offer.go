// Package sdkv2offer reads what an SDKv2 provider offers, and runs its InternalValidate.
package sdkv2offer

import (
	"context"
	"errors"
	"maps"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/offer"
)

// Read reads an SDKv2 provider into s.
func Read(ctx context.Context, s *offer.Server, p *schema.Provider) {
	if p == nil {
		s.ReportNil()
		return
	}
	s.Label, s.SDKv2 = "SDKv2", true
	var refusals []error
	bare := *p
	bare.ResourcesMap, bare.DataSourcesMap = withoutReports(ctx, p.ResourcesMap, &refusals), withoutReports(ctx, p.DataSourcesMap, &refusals)
	p = &bare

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
	for _, err := range refusals {
		s.Faults = append(s.Faults, offer.RegistrationFaults(err)...)
	}
	offer.Try(func() { s.RequiredUntilSet = requiredUntilSet(offer.Place{}, p.Schema) })
}

// withoutReports returns a map without the entries in which a bad registry
// reports to Terraform, and adds that registry's error to refusals.
func withoutReports(ctx context.Context, types map[string]*schema.Resource, refusals *[]error) map[string]*schema.Resource {
	types = maps.Clone(types)
	for name, r := range types {
		if strings.Contains(name, core.Summary) && r != nil && r.CustomizeDiff != nil {
			*refusals = append(*refusals, r.CustomizeDiff(ctx, nil, nil))
			delete(types, name)
		}
	}
	return types
}

func ask(ctx context.Context, s *offer.Server, p *schema.Provider) bool {
	return s.Ask(ctx, offer.Upgrade(ctx, p.GRPCProvider()))
}

// validate records what InternalValidate says of p, and reports whether that is nothing.
func validate(s *offer.Server, p *schema.Provider) bool {
	var err error
	returned := s.Guard(offer.Place{}, "InternalValidate", func() { err = p.InternalValidate() })
	if err == nil {
		return returned
	}
	errs := []error{err}
	if joined := interface{ Unwrap() []error }(nil); errors.As(err, &joined) {
		errs = joined.Unwrap()
	}
	for _, err := range errs {
		s.Report(offer.Place{}, offer.SDKv2Check, err.Error(), "")
	}
	return false
}

func children(attribute *schema.Schema) schema.InternalMap {
	if block, ok := attribute.Elem.(*schema.Resource); ok {
		return block.SchemaMap()
	}
	return nil
}

// requiredUntilSet returns the paths of the attributes that are Required only as long as
// their DefaultFunc finds no value.
func requiredUntilSet(parent offer.Place, attributes schema.InternalMap) (paths []string) {
	for name, attribute := range attributes {
		at := parent.Child(name)
		if attribute.Required && attribute.DefaultFunc != nil {
			if value, err := attribute.DefaultFunc(); value == nil && err == nil {
				paths = append(paths, at.Path)
			}
		}
		if attribute.ConfigMode != schema.SchemaConfigModeAttr { // Such an attribute's children are only part of its type.
			paths = append(paths, requiredUntilSet(at, children(attribute))...)
		}
	}
	return paths
}

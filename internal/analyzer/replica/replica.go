// Package replica holds a provider's schemas in the real structs of its SDK, so
// that the SDK's own code can convert and validate them.
//
// A replica has none of the provider's code. Each function in it is a
// placeholder that says only that the provider has one there.
package replica

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/internal/library/offer/fwoffer"
	"github.com/tfreg/tfreg/internal/library/offer/sdkv2offer"
)

// A Server is the replica of one server: a whole provider, or one of those in a mux.
type Server struct {
	// Framework and SDKv2 tell the SDK. With neither, the provider speaks the protocol itself.
	Framework, SDKv2 bool
	// Name is a framework provider's type name.
	Name string
	// Config and Meta are the provider and provider_meta schemas, or nil.
	Config, Meta *Type
	Types        []*Type
}

// A Type is the replica of one type or of a provider's own schema. Of its last
// three fields, the one for the server's SDK is set.
type Type struct {
	Kind kind.Kind
	Name string
	// Partial says that an attribute is missing, or has a placeholder for its type or
	// a flag, because that could not be told. A fault in it may not be the provider's.
	Partial bool
	// Guessed has the paths of the SDKv2 attributes with a field that may or may not be set. The type's own path is empty.
	Guessed map[string]bool
	// These say which functions an SDKv2 provider has. They go with its own schema.
	HasConfigureFunc, HasConfigureContextFunc bool

	SDKv2     *schema.Resource
	Framework *Framework
	Protocol  *offer.Type
}

// MarkGuessed adds a path to Guessed.
func (t *Type) MarkGuessed(path string) {
	if t.Guessed == nil {
		t.Guessed = map[string]bool{}
	}
	t.Guessed[path] = true
}

// Check reads the server into what it offers, with all the validation that its SDK has.
func (s *Server) Check(ctx context.Context, into *offer.Server) {
	switch {
	case s.SDKv2:
		sdkv2offer.Read(ctx, into, s.sdkProvider())
	case s.Framework:
		fwoffer.Read(ctx, into, frameworkProvider{Server: s})
	default:
		if s.Config != nil {
			into.Config = s.Config.Protocol.Schema
		}
		if s.Meta != nil {
			into.Meta = s.Meta.Protocol.Schema
		}
		for _, t := range s.Types {
			into.Types = append(into.Types, *t.Protocol)
		}
	}
}

// Convert returns the server's schemas as the protocol has them. It is Check
// without the validation that is not part of converting.
func (s *Server) Convert(ctx context.Context) *offer.Server {
	var offered offer.Server
	switch {
	case s.Framework:
		fwoffer.Read(ctx, &offered, frameworkProvider{Server: s, acceptsLoneLists: true})
	case !s.SDKv2 || !offered.Ask(ctx, offer.Upgrade(ctx, schema.NewGRPCProviderServer(s.sdkProvider()))):
		offered = offer.Server{}
		s.Check(ctx, &offered) // It takes a failing provider apart.
	}
	return &offered
}

func (s *Server) sdkProvider() *schema.Provider {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{}, DataSourcesMap: map[string]*schema.Resource{}}
	if s.Config != nil && s.Config.SDKv2 != nil {
		p.Schema = s.Config.SDKv2.Schema
		if s.Config.HasConfigureFunc {
			p.ConfigureFunc = func(*schema.ResourceData) (any, error) { return "", nil } //nolint:staticcheck // It is deprecated, and still validated.
		}
		if s.Config.HasConfigureContextFunc {
			p.ConfigureContextFunc = func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return nil, nil }
		}
	}
	if s.Meta != nil && s.Meta.SDKv2 != nil {
		p.ProviderMetaSchema = s.Meta.SDKv2.Schema
	}
	for _, t := range s.Types {
		if t.Kind == kind.Resource {
			p.ResourcesMap[t.Name] = t.SDKv2
		} else {
			p.DataSourcesMap[t.Name] = t.SDKv2
		}
	}
	return p
}

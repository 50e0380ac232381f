// Package reader is how the models of the plugin libraries report to the analyzer.
package reader

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// A Server is a protocol server, as far as it is asked. Version 6 stands for both versions.
type Server interface {
	GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error)
}

// Serve reads the server that the program is about to serve.
func Serve(address string, server Server) { panic("native") }

// These return what a framework provider, an SDK provider and a mux of servers list.

func AskFramework(p provider.Provider) *tfprotov6.GetProviderSchemaResponse { panic("native") }
func AskSDK(p any) *tfprotov6.GetProviderSchemaResponse                     { panic("native") }
func AskMux(servers []Server) *tfprotov6.GetProviderSchemaResponse          { panic("native") }

// Registered and Instantiated report an entry of package recorder.

func Registered(entry any)   { panic("native") }
func Instantiated(entry any) { panic("native") }

// NewResponse returns a response that lists nothing.
func NewResponse() *tfprotov6.GetProviderSchemaResponse {
	return &tfprotov6.GetProviderSchemaResponse{
		ResourceSchemas:          map[string]*tfprotov6.Schema{},
		DataSourceSchemas:        map[string]*tfprotov6.Schema{},
		EphemeralResourceSchemas: map[string]*tfprotov6.Schema{},
		ListResourceSchemas:      map[string]*tfprotov6.Schema{},
		ActionSchemas:            map[string]*tfprotov6.ActionSchema{},
		Functions:                map[string]*tfprotov6.Function{},
		StateStoreSchemas:        map[string]*tfprotov6.Schema{},
	}
}

// Framework serves a framework provider.
type Framework struct{ Provider provider.Provider }

func (s *Framework) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return AskFramework(s.Provider), nil
}

// SDK serves the *schema.Provider of any version of the SDK.
type SDK struct{ Provider any }

func (s *SDK) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return AskSDK(s.Provider), nil
}

// Mux serves several servers as one.
type Mux struct{ Servers []Server }

func (s *Mux) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return AskMux(s.Servers), nil
}

func (s *Mux) ProviderServer() Server { return s }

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

// CheckOptions reports what the framework's Serve would refuse in its options.
func CheckOptions(address string, protocolVersion int) { panic("native") }

// These return what a framework provider, an SDK provider and a mux of servers list.

func AskFramework(p provider.Provider) *tfprotov6.GetProviderSchemaResponse { panic("native") }
func AskSDK(p any) *tfprotov6.GetProviderSchemaResponse                     { panic("native") }
func AskMux(servers []Server) *tfprotov6.GetProviderSchemaResponse          { panic("native") }

// AskRenaming returns what a server lists, with its markers turned into aliases.
func AskRenaming(server Server) *tfprotov6.GetProviderSchemaResponse { panic("native") }

// UsesProtocol5 reports that the schemas of a response must fit protocol 5.
func UsesProtocol5(response *tfprotov6.GetProviderSchemaResponse) { panic("native") }

// RefuseStateStores reports each state store of a response as a fault.
func RefuseStateStores(response *tfprotov6.GetProviderSchemaResponse) { panic("native") }

// Registered reports a new entry of package recorder.
func Registered(entry any) { panic("native") }

// Instantiated reports what an entry's factory returned, and the first name that tfreg gave that instance.
func Instantiated(entry, instance any, firstName string) { panic("native") }

// Used reports that the program asks a registry for its types.
func Used(registry any, sdk string) { panic("native") }

// SortByName puts the factories of package recorder into the library's order: by name, and the markers last.
func SortByName(factories any) { panic("native") }

// MarkerName returns the name of the type that stands for a rename of package recorder.
func MarkerName(rename any) string { panic("native") }

// Here returns the current place in the program's own code.
func Here() any { panic("native") }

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
type Framework struct {
	Provider    provider.Provider
	IsProtocol5 bool
}

func (s *Framework) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	response := AskFramework(s.Provider)
	if s.IsProtocol5 {
		UsesProtocol5(response)
		RefuseStateStores(response)
	}
	return response, nil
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

// Renaming serves the renames of another server.
type Renaming struct{ Server Server }

func (s *Renaming) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return AskRenaming(s.Server), nil
}

// Downgraded serves another server with protocol 5, which has no state stores.
type Downgraded struct{ Server Server }

func (s *Downgraded) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	response, err := s.Server.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	UsesProtocol5(response)
	downgraded := *response
	downgraded.StateStoreSchemas = nil
	return &downgraded, nil
}

package registry

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// placeholder is the name of the stand-in for a kind that has no names.
const placeholder = "tfreg_bad_registry"

// standIns returns the factories of a bad registry. The provider's listing
// methods cannot return diagnostics, so each name gets a type whose every method
// returns err.
func (f family[T]) standIns(records []*core.Record, err error) []func() T {
	var names []string
	for _, r := range records {
		names = append(names, r.MetadataName())
	}
	report := err.Error()
	switch {
	case f.kind == kind.ListResource:
		// GetMetadata calls no method that can return a diagnostic. It does refuse
		// a list resource that matches no resource, and quotes its name. So does
		// every list request. GetProviderSchema has failed before it gets here.
		names = []string{"(" + report + "\n)"}
	case len(names) == 0 && f.kind != kind.StateStore: // Protocol 5 refuses any state store.
		names = []string{placeholder}
	}
	diagnostic := diag.NewErrorDiagnostic(core.Summary, report+"\n\n"+core.Apology)
	factories := make([]func() T, len(names))
	for i, name := range names {
		factories[i] = func() T { return f.standIn(failure{name, diagnostic}) }
	}
	return factories
}

// A failure is the state of a stand-in.
type failure struct {
	name       string
	diagnostic diag.Diagnostic
}

// failedResource stands in for a resource or a list resource.
type failedResource struct{ failure }

var _ resource.ResourceWithIdentity = failedResource{}

func (f failedResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = f.name
}

func (f failedResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedResource) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedResource) Create(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedResource) Read(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedResource) Update(_ context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedResource) Delete(_ context.Context, _ resource.DeleteRequest, resp *resource.DeleteResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedResource) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedResource) List(_ context.Context, _ list.ListRequest, stream *list.ListResultsStream) {
	stream.Results = list.ListResultsStreamDiagnostics(diag.Diagnostics{f.diagnostic})
}

type failedDataSource struct{ failure }

func (f failedDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = f.name
}

func (f failedDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedDataSource) Read(_ context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

type failedEphemeralResource struct{ failure }

func (f failedEphemeralResource) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = f.name
}

func (f failedEphemeralResource) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedEphemeralResource) Open(_ context.Context, _ ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

type failedAction struct{ failure }

func (f failedAction) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = f.name
}

func (f failedAction) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedAction) Invoke(_ context.Context, _ action.InvokeRequest, resp *action.InvokeResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

type failedFunction struct{ failure }

func (f failedFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = f.name
}

func (f failedFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedFunction) Run(ctx context.Context, _ function.RunRequest, resp *function.RunResponse) {
	resp.Error = function.FuncErrorFromDiags(ctx, diag.Diagnostics{f.diagnostic})
}

type failedStateStore struct{ failure }

func (f failedStateStore) Metadata(_ context.Context, _ statestore.MetadataRequest, resp *statestore.MetadataResponse) {
	resp.TypeName = f.name
}

func (f failedStateStore) Schema(_ context.Context, _ statestore.SchemaRequest, resp *statestore.SchemaResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedStateStore) Initialize(_ context.Context, _ statestore.InitializeRequest, resp *statestore.InitializeResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedStateStore) GetStates(_ context.Context, _ statestore.GetStatesRequest, resp *statestore.GetStatesResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedStateStore) DeleteState(_ context.Context, _ statestore.DeleteStateRequest, resp *statestore.DeleteStateResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedStateStore) Lock(_ context.Context, _ statestore.LockRequest, resp *statestore.LockResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedStateStore) Unlock(_ context.Context, _ statestore.UnlockRequest, resp *statestore.UnlockResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedStateStore) Read(_ context.Context, _ statestore.ReadRequest, resp *statestore.ReadResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

func (f failedStateStore) Write(_ context.Context, _ statestore.WriteRequest, resp *statestore.WriteResponse) {
	resp.Diagnostics.Append(f.diagnostic)
}

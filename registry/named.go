package registry

import (
	"context"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/internal/library/core"
)

// NamedResource supplies a resource's Metadata method from the key that it is
// registered under, so that the name is written once and one factory can serve
// several names. Embed it by value, and have the factory return a pointer.
//
// The name is set as the factory returns. A resource that sets ResourceBehavior
// declares its own Metadata, and calls this one from it.
type NamedResource struct{ named }

// Metadata implements resource.Resource.
func (n *NamedResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = n.metadataName()
}

// NamedDataSource is [NamedResource] for a data source.
type NamedDataSource struct{ named }

// Metadata implements datasource.DataSource.
func (n *NamedDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = n.metadataName()
}

// NamedEphemeralResource is [NamedResource] for an ephemeral resource.
type NamedEphemeralResource struct{ named }

// Metadata implements ephemeral.EphemeralResource.
func (n *NamedEphemeralResource) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = n.metadataName()
}

// NamedListResource is [NamedResource] for a list resource. A type that is both
// a resource and a list resource embeds either one.
type NamedListResource struct{ named }

// Metadata implements list.ListResource.
func (n *NamedListResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = n.metadataName()
}

// NamedAction is [NamedResource] for an action.
type NamedAction struct{ named }

// Metadata implements action.Action.
func (n *NamedAction) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = n.metadataName()
}

// NamedFunction is [NamedResource] for a function.
type NamedFunction struct{ named }

// Metadata implements function.Function.
func (n *NamedFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = n.metadataName()
}

// NamedStateStore is [NamedResource] for a state store.
type NamedStateStore struct{ named }

// Metadata implements statestore.StateStore.
func (n *NamedStateStore) Metadata(_ context.Context, _ statestore.MetadataRequest, resp *statestore.MetadataResponse) {
	resp.TypeName = n.metadataName()
}

// named holds a name that is set once. It is atomic because a factory may return
// one instance to concurrent requests, and to several providers.
//
// The value is a *core.Record, which takes no allocation to store. An
// atomic.Pointer would make go vet complain of every copy of the type that embeds it.
type named struct{ registeredAs atomic.Value }

// TypeName returns the key that the instance is registered under. It is empty
// for an instance that did not come from a registry.
func (n *named) TypeName() string {
	if r, ok := n.registeredAs.Load().(*core.Record); ok {
		return r.Key
	}
	return ""
}

func (n *named) metadataName() string {
	if r, ok := n.registeredAs.Load().(*core.Record); ok {
		return r.MetadataName()
	}
	return ""
}

// claimName names the instance unless it has a name, and returns the one it has.
func (n *named) claimName(r *core.Record) string {
	n.registeredAs.CompareAndSwap(nil, r)
	return n.TypeName()
}

// nameable is any type that embeds one of the helpers.
type nameable interface{ claimName(r *core.Record) string }

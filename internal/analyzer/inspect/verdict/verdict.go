// Package verdict has a provider's schemas judged by the code that registrytest runs: the
// SDKs' own validation, and package soundness. It keeps the faults that rest on nothing unknown.
package verdict

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"golang.org/x/sync/errgroup"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/replica"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/internal/library/soundness"
)

// A trial is the judging of one provider.
type trial struct {
	*schemas.Evaluation
	// hasAllResources says that the list of resources is complete.
	hasAllResources bool
	// resources has the managed resources of all servers, and own has each server's own two schemas.
	resources map[string]*schemas.Unit
	own       []ownSchemas
}

type ownSchemas struct{ config, meta *schemas.Unit }

// batchSize is how many types one real server is given. Small ones keep all cores busy and little in memory.
const batchSize = 32

// Refusals returns what is wrong with the schemas of a provider. It does not use the evaluator.
func Refusals(ctx context.Context, e *schemas.Evaluation, p inventory.Provider) []inventory.Refusal {
	t := &trial{e, p.Complete(kind.Resource), map[string]*schemas.Unit{}, make([]ownSchemas, len(e.Servers))}
	types := make([][]*schemas.Unit, len(e.Servers))
	for _, u := range e.Units {
		switch {
		case u.IsMeta:
			t.own[u.Server].meta = u
		case u.Kind == "":
			t.own[u.Server].config = u
		case u.Replica != nil:
			types[u.Server] = append(types[u.Server], u)
		}
		if u.Kind == kind.Resource {
			t.resources[u.Name] = u
		}
	}
	var batches [][]*schemas.Unit
	for _, units := range types {
		batches = slices.AppendSeq(batches, slices.Chunk(units, batchSize))
	}
	found := make([][]inventory.Refusal, len(batches))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, batch := range batches {
		group.Go(func() error {
			if ctx.Err() == nil {
				found[i] = t.judgeTypes(ctx, batch)
			}
			return nil
		})
	}
	_ = group.Wait() // Nothing returns an error.
	return append(slices.Concat(found...), t.judgeServers(ctx)...)
}

// read has a server's SDK validate a replica of a part of it.
func (t *trial) read(ctx context.Context, server int, part replica.Server) *offer.Server {
	sdk := t.Servers[server].SDK
	part.Framework, part.SDKv2, part.Name = sdk == inventory.Framework, sdk == inventory.SDKv2, t.ProviderTypeName()
	offered := &offer.Server{Protocol5: t.Servers[server].IsProtocol5}
	part.Check(ctx, offered)
	offered.Label = fmt.Sprintf("server %d (%s)", server+1, sdk)
	return offered
}

// judgeTypes judges some types of one server, each by itself.
func (t *trial) judgeTypes(ctx context.Context, units []*schemas.Unit) (found []inventory.Refusal) {
	var part replica.Server
	for _, u := range units {
		if u.Kind == kind.ListResource && u.Replica.Framework != nil && !t.needsRawSchemas(u) {
			u.Replica.Framework.HasRawSchemas = true
		}
		part.Types = append(part.Types, u.Replica)
	}
	offered := t.read(ctx, units[0].Server, part)
	offered.Partial = true
	soundness.Check(ctx, []*offer.Server{offered})
	for _, f := range offered.Faults {
		if i := slices.IndexFunc(units, func(u *schemas.Unit) bool { return u.Kind == f.Kind && u.Name == f.Name }); i >= 0 && t.isCertain(units[i], f) {
			found = append(found, refusal(units[i], f))
		}
	}
	return found
}

// needsRawSchemas reports whether a list resource's managed resource is sure to be on another server.
// If there is none at all, the rule list-without-resource says so.
func (t *trial) needsRawSchemas(list *schemas.Unit) bool {
	managed := t.resources[list.Name]
	return t.hasAllResources && managed != nil && managed.Replica != nil && managed.Server != list.Server
}

// judgeServers judges the servers' own schemas, and what holds between servers and between types.
func (t *trial) judgeServers(ctx context.Context) (found []inventory.Refusal) {
	var servers []*offer.Server
	var numbers []int
	for i, own := range t.own {
		if !t.Servers[i].IsMuxed && i != t.Config {
			continue // The provider's own server stands between it and Terraform.
		}
		offered := t.read(ctx, i, replica.Server{Config: own.config.Replica, Meta: own.meta.Replica})
		offered.Config, offered.Meta = t.asSent(own.config, offered.Config), t.asSent(own.meta, offered.Meta)
		servers, numbers = append(servers, offered), append(numbers, i)
	}
	lists := t.listsAndTheirResources()
	soundness.Check(ctx, append(servers, lists))
	for i, offered := range servers {
		for _, f := range offered.Faults {
			u := t.own[numbers[i]].config
			if f.Schema == offer.MetaSchema {
				u = t.own[numbers[i]].meta
			}
			if f.Cause == offer.MuxConflict {
				found = append(found, t.conflict(u, f)...)
			} else if t.isCertain(u, f) {
				found = append(found, refusal(u, f))
			}
		}
	}
	for _, f := range lists.Faults {
		if i := slices.IndexFunc(t.Units, func(u *schemas.Unit) bool { return u.Kind == f.Kind && u.Name == f.Name }); f.Kind == kind.ListResource && f.Cause == offer.UnsoundSchema {
			found = append(found, refusal(t.Units[i], f))
		}
	}
	return found
}

// listsAndTheirResources returns a server with an outline of each list resource, and of what it lists.
func (t *trial) listsAndTheirResources() *offer.Server {
	outlines := &offer.Server{}
	for _, list := range t.Units {
		managed := t.resources[list.Name]
		if list.Kind != kind.ListResource || managed == nil {
			continue
		}
		resource := offer.Type{Kind: kind.Resource, Name: list.Name}
		if lacksIdentity(managed) { // A resource without a schema is taken to have one.
			resource.Schema = &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{}}
		}
		outlines.Types = append(outlines.Types, resource, offer.Type{Kind: kind.ListResource, Name: list.Name})
	}
	return outlines
}

// asSent returns one of a server's own schemas as the provider's versions of the libraries send it, or nil if there is none.
func (t *trial) asSent(u *schemas.Unit, s *tfprotov6.Schema) *tfprotov6.Schema {
	if u.Replica == nil || s == nil {
		return nil
	}
	adjust := func(description string, format *tfprotov6.StringKind, deprecation *string) {
		if u.Markdown && description != "" {
			*format = tfprotov6.StringKindMarkdown
		}
		if !t.SendsDeprecationMessages {
			*deprecation = ""
		}
	}
	var attributes func([]*tfprotov6.SchemaAttribute)
	attributes = func(all []*tfprotov6.SchemaAttribute) {
		for _, a := range all {
			if adjust(a.Description, &a.DescriptionKind, &a.DeprecationMessage); a.NestedType != nil {
				attributes(a.NestedType.Attributes)
			}
		}
	}
	for blocks := []*tfprotov6.SchemaBlock{s.Block}; len(blocks) > 0; blocks = blocks[1:] {
		if b := blocks[0]; b != nil {
			adjust(b.Description, &b.DescriptionKind, &b.DeprecationMessage)
			attributes(b.Attributes)
			for _, nested := range b.BlockTypes {
				blocks = append(blocks, nested.Block)
			}
		}
	}
	return s
}

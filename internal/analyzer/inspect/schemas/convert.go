package schemas

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/replica"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/marker"
	"github.com/tfreg/tfreg/internal/library/offer"
)

// batchSize is about how many structs one real server converts. Starting a server costs as much as a few types.
const batchSize = 1000

// batches cuts a list of units into parts of about batchSize, or of one larger unit.
func batches(units []*unit) (all [][]*unit) {
	size := 0
	for _, u := range units {
		if size += u.size; all == nil || size > batchSize {
			all, size = append(all, nil), u.size
		}
		all[len(all)-1] = append(all[len(all)-1], u)
	}
	return all
}

// convert has the SDKs convert the replicas, on all cores, and fills in the trees.
func (r *reader) convert(ctx context.Context) {
	byServer := make([][]*unit, len(r.Servers))
	for _, u := range append([]*unit{r.config}, r.types...) {
		if u.replica != nil {
			byServer[u.server] = append(byServer[u.server], u)
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, units := range byServer {
		f := filler{extended: r.opts.Extended, sendsDeprecationMessages: r.sendsDeprecationMessages(r.Servers[i].SDK)}
		f.isEarlySDK = r.isEarlySDK(r.Servers[i].Value)
		for _, batch := range batches(units) {
			server := r.newReplica(i)
			group.Go(func() error {
				if ctx.Err() == nil {
					f.convert(ctx, server, batch)
				}
				return nil
			})
		}
	}
	_ = group.Wait() // Nothing returns an error.
}

func (r *reader) newReplica(server int) *replica.Server {
	sdk := r.Servers[server].SDK
	return &replica.Server{Framework: sdk == inventory.Framework, SDKv2: sdk == inventory.SDKv2, Name: r.ProviderTypeName()}
}

func (f filler) convert(ctx context.Context, server *replica.Server, units []*unit) {
	for _, u := range units {
		u.addTo(server)
	}
	offered := server.Convert(ctx)
	types := map[inventory.Key]offer.Type{{}: {Schema: offered.Config}}
	for _, t := range offered.Types {
		types[inventory.Key{Kind: t.Kind, Name: t.Name}] = t
	}
	for _, u := range units {
		f.markdown = u.markdown
		if !f.fill(u.tree, types[u.Key]) {
			u.refuse(offered.Faults)
		}
	}
}

// refuse notes that the SDK could not convert the schema.
func (u *unit) refuse(faults []offer.Fault) {
	gap := &tfschema.Gap{
		Message: "cannot tell this value: the provider would fail to give this schema", Position: u.tree.Position,
		Cure: "fix the fault, which regcheck check explains",
	}
	if i := slices.IndexFunc(faults, func(f offer.Fault) bool {
		return f.Kind == u.Kind && f.Name == u.Name
	}); i >= 0 {
		gap.Message += ": " + faults[i].Message
	}
	copied := u.replica
	u.forget(gap)
	u.replica = copied
}

// sendsDeprecationMessages reports whether the provider's libraries tell Terraform why something is
// deprecated. Before these versions, they said only that it is.
func (r *reader) sendsDeprecationMessages(sdk inventory.SDK) bool {
	const mux = "github.com/hashicorp/terraform-plugin-mux/"
	isTranslated := func(translator string) bool {
		return r.Prog.IsOlder(mux+translator, "v0.22.0") && slices.ContainsFunc(r.Linked, func(pkg *load.Package) bool {
			return slices.Contains(pkg.Imports, mux+translator)
		})
	}
	switch sdk {
	case inventory.SDKv2:
		return r.Prog.ModuleOf(sdks.SDKv2Schema) != nil && !r.Prog.IsOlder(sdks.SDKv2Schema, "v2.39.0") && !isTranslated("tf5to6server")
	case inventory.Framework:
		return !r.Prog.IsOlder(sdks.Framework+"provider", "v1.18.0") && !isTranslated("tf6to5server")
	default:
		return true
	}
}

// isEarlySDK reports whether a provider is one of Terraform's own helper/schema, or of the SDK before version 1.9.
func (r *reader) isEarlySDK(provider eval.Value) bool {
	t := r.m.TypeOf(provider).Base()
	if t == nil || !sdks.IsHelperSchema(t.Package) {
		return false
	}
	return t.Package == "github.com/hashicorp/terraform/helper/schema" || r.Prog.IsOlder(t.Package, "v1.9.0")
}

// served returns a type's schema as it is served. An old name has that of the new one, deprecated.
func (r *reader) served(u *unit) *tfschema.Schema {
	current := r.byKey[inventory.Key{Kind: u.Kind, Name: u.aliasOf}]
	if current == nil {
		return u.tree
	}
	alias := *current.tree
	if alias.Unknown[tfschema.FactAll] == nil {
		alias.Unknown = alias.Without(tfschema.FactDeprecated, tfschema.FactDeprecationMessage)
		alias.Deprecated, alias.DeprecationMessage = true, marker.Deprecation(u.Kind, u.Name, u.aliasOf)
	}
	return &alias
}

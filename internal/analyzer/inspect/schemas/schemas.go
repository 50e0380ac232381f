// Package schemas is the second phase of an inspection: it reads the schema of each type that the first one listed.
//
// The first phase skips schemas, so the provider is evaluated again, in the
// program's own order. Whatever it does to a schema after building it is then seen.
// Each function that builds a type, and each method that gives a schema, has a
// budget of its own. Then each schema goes through three steps:
//
//  1. It is copied into the SDK's real structs, a replica, with placeholders for
//     what is unknown. The same walk starts its tree, with the unknowns and the extended facts.
//  2. The SDK's own server converts the replica to the protocol's form.
//  3. That form fills in the rest of the tree, as Terraform would read it.
package schemas

import (
	"context"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Selection says which schemas to read. Its zero value takes them all.
type Selection struct {
	// Kinds, unless empty, are the only kinds to read, and Names, unless nil, picks among their types.
	Kinds []kind.Kind
	Names func(string) bool
	// Providers, unless nil, picks among the providers, by their names and main packages.
	Providers func(name, pkg string) bool
	// Progress, unless nil, is told now and then how many of a provider's types are built.
	Progress func(done, total int)
}

// options are a selection, and how much of each schema to read.
type options struct {
	Selection
	// Extended asks for the extended facts, and Replicas for what validation needs, every server's own schemas included.
	Extended, Replicas bool
}

func (o *options) readsKind(k kind.Kind) bool {
	return len(o.Kinds) == 0 || slices.Contains(o.Kinds, k)
}

func (o *options) reads(key inventory.Key) bool {
	return o.readsKind(key.Kind) && (o.Names == nil || o.Names(key.Name))
}

// maxRounds bounds how often a provider is evaluated with a wider plan.
const maxRounds = 12

// An Examiner looks at the replicas, and at the values that they were copied from.
type Examiner func(*Evaluation) error

// Read reads the schemas of a provider that has been listed. It puts them into p if the facts ask for them, and shows them to examine unless that is nil.
// If the facts ask for extended schemas, extend adds the facts that lie in the code of the types' operations.
func Read(ctx context.Context, rd ask.Reader, listed *ask.Reading, p *inventory.Provider, facts inventory.Facts, sel Selection, extend, examine Examiner) error {
	opts := options{Selection: sel, Extended: facts.Has(inventory.ExtendedSchemas), Replicas: examine != nil}
	wantsTrees := opts.Extended || facts.Has(inventory.Schemas)
	if !wantsTrees && !opts.Replicas || sel.Providers != nil && !sel.Providers(p.Name, p.Package) {
		return nil
	}
	chosen := chooseTypes(listed, &opts)
	plan := chosen.plan(listed)
	for round := 1; ; round++ {
		r := newReader(&opts, chosen)
		rd.Schemas, rd.WatchTables = r, opts.Replicas
		if err := r.run(rd.Unstarted(ctx, listed.Linked, plan)); err != nil {
			return err
		}
		again := false
		if _, err := r.m.Do(func() { again = r.m.Refine(r.causes) }); err != nil {
			return err
		}
		if !again || round >= maxRounds && !r.m.Restarted() {
			if opts.Extended {
				if err := extend(r.evaluation()); err != nil {
					return err
				}
			}
			if opts.Replicas {
				if _, err := r.m.Do(r.completeServers); err != nil {
					return err
				}
				if err := examine(r.evaluation()); err != nil {
					return err
				}
			}
			if wantsTrees {
				r.convert(ctx)
				p.Schema = r.result(listed, p)
			}
			return ctx.Err()
		}
	}
}

// chosenTypes are the types whose schemas are read.
type chosenTypes struct {
	// entries has the first phase's entry for each of them, in its order. With an alias comes its type.
	entries []*ask.Entry
	keys    map[inventory.Key]bool
	// isWhole says that they are all the provider's types.
	isWhole bool
}

func (s *chosenTypes) has(e *ask.Entry) bool { return s.isWhole || s.keys[e.Key()] }

func chooseTypes(listed *ask.Reading, opts *options) *chosenTypes {
	s := &chosenTypes{keys: map[inventory.Key]bool{}, isWhole: true}
	for _, e := range listed.Entries {
		if opts.reads(e.Key()) {
			s.keys[e.Key()], s.keys[e.Original().Key()] = true, true
			s.keys[inventory.Key{Kind: e.Kind, Name: e.AliasOf}] = true
		}
	}
	seen := map[inventory.Key]bool{}
	for _, e := range listed.Entries {
		switch {
		case !s.keys[e.Key()]:
			s.isWhole = false
		case !e.Overwritten && !seen[e.Key()]:
			seen[e.Key()], s.entries = true, append(s.entries, e)
		}
	}
	return s
}

// plan returns the plan to start with. For some types only, it still skips the other types' schemas.
func (s *chosenTypes) plan(listed *ask.Reading) *eval.Plan {
	if s.isWhole {
		return listed.Plan.Whole()
	}
	plan := listed.Plan.Selective()
	for _, e := range s.entries {
		plan.Want(e.Instance)
	}
	for _, server := range listed.Servers {
		if server.SDK == inventory.SDKv2 {
			plan.Want(listed.Machine.Member(server.Value, "Schema"))
		}
	}
	return plan
}

// result assembles the converted schemas.
func (r *reader) result(listed *ask.Reading, p *inventory.Provider) *tfschema.Provider {
	all := &tfschema.Provider{Address: address(listed, p), Extended: r.opts.Extended, Config: r.config.tree}
	for _, u := range r.types {
		if r.opts.reads(u.Key) {
			all.Add(u.Kind, u.Name, r.served(u))
		}
	}
	for _, gap := range p.Gaps {
		for _, info := range kind.All() {
			if k := info.Kind; (gap.Kind == "" || gap.Kind == k) && r.opts.readsKind(k) && all.Incomplete[k] == nil {
				if all.Incomplete == nil {
					all.Incomplete = map[kind.Kind]*tfschema.Gap{}
				}
				all.Incomplete[k] = r.listGap(gap)
			}
		}
	}
	r.explainGaps(p.Gaps)
	return all
}

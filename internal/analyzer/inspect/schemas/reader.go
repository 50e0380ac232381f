package schemas

import (
	"cmp"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/replica"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A reader is one evaluation of a provider, with its schemas.
type reader struct {
	*ask.Reading
	m      *eval.Machine
	opts   *options
	chosen *chosenTypes
	gapTable

	// answers has what the framework's types and providers said when they were asked for their schemas.
	answers map[question]answer

	// types has a unit for each selected type. ownSchemas has those for the servers'
	// provider and provider_meta blocks, and config is the one that Terraform gets.
	types, ownSchemas []*unit
	config            *unit
	byKey             map[inventory.Key]*unit
	// aborts are the certain stops on the way to the schemas.
	aborts []Abort
	// unit is the one being read.
	unit *unit
}

// A unit is one schema on its way from the evaluator's values to the tree. A provider's own schema has no Key.
type unit struct {
	inventory.Key
	isMeta bool
	server int
	// entry is a type's entry in this evaluation, and aliasOf the name of the type that it is an old name of.
	entry   *ask.Entry
	aliasOf string

	tree *tfschema.Schema
	// replica is nil if nothing is known of the schema.
	replica *replica.Type
	// size counts the structs that were read for it.
	size int
	// markdown says that SDKv2 takes every description to be Markdown.
	markdown bool
	// relations are those between its attributes, until all of these are there.
	relations []relation
}

func (u *unit) addTo(s *replica.Server) {
	switch {
	case u.isMeta:
		s.Meta = u.replica
	case u.Kind == "":
		s.Config = u.replica
	default:
		s.Types = append(s.Types, u.replica)
	}
}

func newReader(opts *options, s *chosenTypes) *reader {
	return &reader{opts: opts, chosen: s, gapTable: newGapTable(), answers: map[question]answer{}, byKey: map[inventory.Key]*unit{}}
}

// run evaluates the provider, and takes the first step with each schema.
func (r *reader) run(reading *ask.Reading) (err error) {
	r.Reading, r.m = reading, reading.Machine
	if r.Halt, err = r.m.Run(r.Linked); err != nil {
		return err
	}
	r.findUnits()
	units := slices.Concat(r.ownSchemas, r.types)
	if len(r.m.Unfollowed) > 0 { // That code may have changed any schema.
		for _, r.unit = range units {
			r.unit.tree.Mark(tfschema.FactAll, r.gap(r.m.Unfollowed[0]))
		}
	}
	_, err = r.m.Do(func() {
		for i, u := range units {
			r.progress(i, len(units))
			r.step(u, r.readSchema, tfschema.FactAll)
		}
		// Terraform asks for identities afterwards, and for the rest never. What that code does must not change a schema.
		for _, u := range r.types {
			r.step(u, r.readIdentity, tfschema.FactIdentity)
		}
		r.noteAborts()
		for _, u := range units {
			if !r.opts.Extended && r.opts.Replicas && u.tree.SDK == string(inventory.SDKv2) {
				r.step(u, r.readBehavior, tfschema.FactUpgraders)
			} else if r.opts.Extended {
				r.step(u, r.readBehavior, tfschema.FactImportable, tfschema.FactUpgraders, tfschema.FactValidators)
				u.relate()
			}
		}
	})
	return err
}

// Worth implements ask.SchemaAsker.
func (r *reader) Worth(t *eval.Type, field string) eval.Worth {
	worth := eval.Incidental
	switch field {
	case "ValidateFunc", "ValidateDiagFunc", "Validators", "PlanModifiers", "Default", "DiffSuppressFunc", "StateFunc",
		"CustomizeDiff", "Importer", "StateUpgraders", "ValidateRawResourceConfigFuncs":
		if r.opts.Extended {
			worth = eval.WorthwhileIfNamed
		}
	case "Set", "Create", "Read", "Update", "Delete", "CreateContext", "ReadContext", "UpdateContext", "DeleteContext":
	default:
		return eval.Worthwhile
	}
	if !sdks.IsLibrary(t.Package) {
		return eval.Worthwhile
	}
	return worth
}

// IsExtended implements ask.SchemaAsker.
func (r *reader) IsExtended() bool { return r.opts.Extended }

func (r *reader) progress(done, total int) {
	if r.opts.Progress != nil {
		r.opts.Progress(done, total)
	}
}

// findUnits pairs the selected types with this evaluation's entries.
func (r *reader) findUnits() {
	entries := map[inventory.Key]*ask.Entry{}
	for _, e := range r.Entries {
		entries[e.Key()] = cmp.Or(entries[e.Key()], e)
	}
	for _, listed := range r.chosen.entries {
		u := &unit{Key: listed.Key(), aliasOf: listed.AliasOf, tree: &tfschema.Schema{SDK: string(listed.SDK), Position: listed.Definition}}
		r.unit, r.types, r.byKey[u.Key] = u, append(r.types, u), u
		if e := entries[u.Key]; e == nil {
			u.tree.Mark(tfschema.FactAll, r.gap(r.whyMissing(u)))
		} else if u.entry, u.server = e.Original(), e.Original().Server; u.entry.Edit != nil {
			u.tree.Mark(tfschema.FactAll, r.gap(editedAt(u.entry.Edit)))
		}
	}
	for i, server := range r.Servers {
		own := func(isMeta bool) *unit {
			u := &unit{isMeta: isMeta, server: i, tree: &tfschema.Schema{SDK: string(server.SDK), Position: r.ServePosition()}}
			r.ownSchemas = append(r.ownSchemas, u)
			return u
		}
		if i == r.Config {
			r.config = own(false)
		} else if r.opts.Replicas {
			own(false)
		}
		if r.opts.Replicas {
			own(true)
		}
	}
	if r.unit = r.config; r.config == nil {
		r.config = &unit{tree: &tfschema.Schema{Position: r.ServePosition()}}
		r.unit = r.config
		r.config.tree.Mark(tfschema.FactAll, r.gap(r.whyMissing(r.config)))
	} else if r.ConfigEdit != nil {
		r.config.tree.Mark(tfschema.FactAll, r.gap(editedAt(r.ConfigEdit)))
	}
}

// whyMissing tells why this evaluation did not get to a schema.
func (r *reader) whyMissing(u *unit) *eval.Cause {
	if r.Halt != nil {
		return r.Halt
	}
	for _, gap := range r.Gaps {
		if gap.Kind == "" || gap.Kind == u.Kind {
			return gap.Cause
		}
	}
	return &eval.Cause{Why: eval.Unmodelled, Subject: "a provider that serves no such schema"}
}

// step reads a part of a unit with a budget of its own. If that has to be given up, some facts are unknown.
func (r *reader) step(u *unit, read func(inventory.SDK), facts ...tfschema.Fact) {
	if u.tree.Gap(tfschema.FactAll) != nil || u.aliasOf != "" {
		return
	}
	r.unit = u
	if u.replica == nil {
		u.replica = &replica.Type{Kind: u.Kind, Name: u.Name}
	}
	if cause := r.m.Isolate(func() { r.m.InFull(func() { read(r.Servers[u.server].SDK) }) }); cause != nil {
		r.mark(&u.tree.Unknown, cause, facts...)
	}
	if gap := u.tree.Unknown[tfschema.FactAll]; gap != nil {
		u.forget(gap)
	}
}

// forget leaves nothing of a schema but why it is unknown.
func (u *unit) forget(gap *tfschema.Gap) {
	*u.tree = tfschema.Schema{Unknown: tfschema.Unknown{tfschema.FactAll: gap}, SDK: u.tree.SDK, Position: u.tree.Position}
	u.replica, u.relations = nil, nil
}

func (r *reader) readSchema(sdk inventory.SDK) {
	switch sdk {
	case inventory.SDKv2:
		r.readSDKSchema()
	case inventory.Framework:
		r.readFrameworkSchema()
	case inventory.Protocol:
		r.readProtocolSchema()
	}
}

func (r *reader) readIdentity(sdk inventory.SDK) {
	if r.unit.Kind != kind.Resource {
		return
	}
	switch sdk {
	case inventory.SDKv2:
		r.readSDKIdentity()
	case inventory.Framework:
		r.readFrameworkIdentity()
	case inventory.Protocol:
		r.readProtocolIdentity()
	}
}

// readBehavior reads the extended facts of a type as a whole.
func (r *reader) readBehavior(sdk inventory.SDK) {
	switch sdk {
	case inventory.SDKv2:
		r.readSDKBehavior()
	case inventory.Framework:
		r.readFrameworkBehavior()
	case inventory.Protocol:
		r.readProtocolBehavior()
	}
}

// provider returns the value of the server that has the current unit.
func (r *reader) provider() eval.Value { return r.Servers[r.unit.server].Value }

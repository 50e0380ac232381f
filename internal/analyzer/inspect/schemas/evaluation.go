package schemas

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/replica"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// An Evaluation is the last evaluation of a provider with its schemas, for those who look for faults in them.
type Evaluation struct {
	*ask.Reading
	// Units has each server's own schemas, and then the types. An old name of a type is left out.
	Units []*Unit
	// Aborts are those of the functions that build a type, and of the methods that give a schema.
	Aborts []Abort
	// SendsDeprecationMessages says that the libraries of all servers tell why something is deprecated.
	SendsDeprecationMessages bool
	// HasOlderSDK says that a server is of an SDK before version 2, whose InternalValidate allowed more.
	HasOlderSDK bool
}

// A Unit is one schema. A provider's own schema has no Key.
type Unit struct {
	inventory.Key
	IsMeta bool
	Server int
	// Instance is the SDKv2 or framework value that has the schema, or nil.
	Instance eval.Value
	// Tree has the attributes' names, their positions and what is unknown. The rest is only in Replica.
	Tree *tfschema.Schema
	// Replica is nil if nothing is known of the schema, or the server has no such schema.
	Replica *replica.Type
	// Markdown says that SDKv2 takes every description to be Markdown.
	Markdown bool
}

// An Abort is a certain panic, exit or failed answer, and the declaration of the schema that it was met in.
type Abort struct {
	Cause    *eval.Cause
	Position inventory.Position
}

// noteAborts keeps the aborts among the causes so far. It is called when Terraform would have all its answers.
func (r *reader) noteAborts() {
	for key := range r.gaps {
		if key.cause.Why == eval.Aborted && key.unit != nil {
			r.aborts = append(r.aborts, Abort{&key.cause, key.unit.tree.Position})
		} else if key.cause.Why == eval.Aborted {
			r.aborts = append(r.aborts, Abort{&key.cause, r.Prog.PositionOf(key.cause.Node)})
		}
	}
}

// noteFailure notes that Terraform cannot take the answer which has the current unit.
func (r *reader) noteFailure(why string) {
	r.aborts = append(r.aborts, Abort{&eval.Cause{Subject: why}, r.unit.tree.Position})
}

func (r *reader) evaluation() *Evaluation {
	e := &Evaluation{Reading: r.Reading, Aborts: r.aborts, SendsDeprecationMessages: true}
	for _, server := range r.Servers {
		e.SendsDeprecationMessages = e.SendsDeprecationMessages && r.sendsDeprecationMessages(server.SDK)
		if t := r.m.TypeOf(server.Value).Base(); server.SDK == inventory.SDKv2 && !t.Is(sdks.SDKv2Schema, "Provider") {
			e.HasOlderSDK = true
		}
	}
	for _, u := range slices.Concat(r.ownSchemas, r.types) {
		if u.aliasOf != "" {
			continue
		}
		r.unit = u
		unit := &Unit{Key: u.Key, IsMeta: u.isMeta, Server: u.server, Tree: u.tree, Replica: u.replica, Markdown: u.markdown}
		switch a, asked := r.answer(); {
		case u.replica == nil:
		case r.Servers[u.server].SDK == inventory.Framework:
			if unit.Instance = a.instance; !asked {
				unit.Replica = nil
			}
		case u.entry != nil:
			unit.Instance = u.entry.Instance
		case u.replica.SDKv2 == nil && u.replica.Protocol == nil:
			unit.Replica = nil // The provider is nil.
		default:
			unit.Instance = r.provider()
		}
		e.Units = append(e.Units, unit)
	}
	return e
}

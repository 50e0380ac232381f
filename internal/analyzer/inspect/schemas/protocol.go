package schemas

import (
	"cmp"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
)

// This file reads the schemas of a server that speaks the protocol itself. The
// structs of version 5 have the same fields as those of version 6, or fewer.

func (r *reader) readProtocolSchema() {
	u := r.unit
	u.replica.Protocol = &offer.Type{Kind: u.Kind, Name: u.Name}
	v := r.m.Member(r.provider(), "Provider")
	if u.entry != nil {
		v = u.entry.Instance
	} else if u.isMeta {
		v = r.m.Member(r.provider(), "ProviderMeta")
	}
	if _, isLibrarys := v.(eval.Host); isLibrarys {
		return // The server only passes it on.
	}
	rec, cause := r.record(v)
	if u.Kind == kind.Action && cause == nil {
		rec, cause = r.record(rec.get("Schema"))
	}
	if r.mark(&u.tree.Unknown, cause, tfschema.FactAll); rec == nil {
		if cause == nil && u.entry != nil {
			r.noteFailure(fmt.Sprintf("the schema of %q is nil", u.Name))
		}
		return
	}
	if u.Kind == kind.Function {
		u.replica.Protocol.Function = r.protocolFunction(rec)
		return
	}
	real := &tfprotov6.Schema{}
	rec.copyTo(real)
	r.mark(&u.tree.Unknown, rec.cause("Version"), tfschema.FactVersion)
	real.Block, cause = r.protocolBlock(rec.get("Block"), &u.tree.Unknown, &u.tree.Attributes)
	r.mark(&u.tree.Unknown, cause, tfschema.FactAll)
	u.replica.Protocol.Schema = real
}

func (r *reader) protocolBlock(v eval.Value, node *tfschema.Unknown, into *tfschema.Attributes) (*tfprotov6.SchemaBlock, *eval.Cause) {
	rec, cause := r.record(v)
	if rec == nil {
		return nil, cause
	}
	real := &tfprotov6.SchemaBlock{}
	rec.copyTo(real)
	r.protocolDocs(rec, node)
	real.Attributes = protocolMembers(r, rec.get("Attributes"), "Name", node, into, r.protocolAttribute)
	real.BlockTypes = protocolMembers(r, rec.get("BlockTypes"), "TypeName", node, into, r.protocolNestedBlock)
	return real, nil
}

func (r *reader) protocolDocs(rec record, node *tfschema.Unknown) {
	r.mark(node, rec.cause("Description"), tfschema.FactDescription)
	r.mark(node, rec.cause("DescriptionKind"), tfschema.FactMarkdown)
	r.mark(node, rec.cause("Deprecated"), tfschema.FactDeprecated)
	r.mark(node, rec.cause("DeprecationMessage"), tfschema.FactDeprecationMessage)
}

// protocolMembers copies a slice of attributes or blocks, which have their names in a field. read does the rest of each.
func protocolMembers[T any](r *reader, v eval.Value, nameField string, node *tfschema.Unknown, into *tfschema.Attributes, read func(record, *T, *tfschema.Attribute)) (all []*T) {
	defer r.m.Deeper()()
	elements, open := r.entries(v)
	if v != nil {
		all = make([]*T, 0, len(elements)) // The mux tells an empty slice from nil.
	}
	records := make([]record, len(elements))
	for i, e := range elements {
		var cause *eval.Cause
		records[i], cause = r.record(e.Value)
		open = cmp.Or(open, cause, records[i].cause(nameField))
		if records[i] == nil && cause == nil && e.Condition == nil {
			r.noteFailure(fmt.Sprintf("the schema of %q has a nil attribute or block", cmp.Or(r.unit.Name, "provider")))
		}
	}
	for i, e := range elements {
		rec := records[i]
		if rec == nil || rec.cause(nameField) != nil {
			continue
		}
		if *into == nil {
			*into = tfschema.Attributes{}
		}
		name, _ := eval.AsString(rec.get(nameField))
		a, real := &tfschema.Attribute{Position: r.positionOf(e)}, new(T)
		(*into)[name] = a
		rec.copyTo(real)
		read(rec, real, a)
		// A member whose name is unknown may have this name, and take this one's place.
		if r.mark(&a.Unknown, cmp.Or(e.Condition, open), tfschema.FactAll); a.Unknown[tfschema.FactAll] == nil {
			all = append(all, real)
		}
	}
	r.mark(node, open, tfschema.FactAttributes)
	return all
}

func (r *reader) protocolAttribute(rec record, real *tfprotov6.SchemaAttribute, a *tfschema.Attribute) {
	r.markFlags(rec, a)
	r.protocolDocs(rec, &a.Unknown)
	real.Type = r.protocolType(rec, &a.Unknown, tfschema.FactType)
	nested, cause := r.record(rec.get("NestedType"))
	if r.mark(&a.Unknown, cause, tfschema.FactAll); nested != nil {
		a.Form, real.NestedType = tfschema.Nested, &tfprotov6.SchemaObject{}
		nested.copyTo(real.NestedType)
		r.mark(&a.Unknown, nested.cause("Nesting"), tfschema.FactNesting)
		real.NestedType.Attributes = protocolMembers(r, nested.get("Attributes"), "Name", &a.Unknown, &a.Attributes, r.protocolAttribute)
	}
	r.markOwnBehavior(a)
}

func (r *reader) protocolNestedBlock(rec record, real *tfprotov6.SchemaNestedBlock, a *tfschema.Attribute) {
	a.Form, a.Required, a.Optional = tfschema.Block, real.MinItems > 0, real.MinItems == 0
	r.mark(&a.Unknown, rec.cause("Nesting"), tfschema.FactNesting)
	r.mark(&a.Unknown, rec.cause("MinItems"), tfschema.FactMinItems, tfschema.FactRequired, tfschema.FactOptional)
	r.mark(&a.Unknown, rec.cause("MaxItems"), tfschema.FactMaxItems)
	var cause *eval.Cause
	real.Block, cause = r.protocolBlock(rec.get("Block"), &a.Unknown, &a.Attributes)
	r.mark(&a.Unknown, cause, tfschema.FactAll)
	r.markOwnBehavior(a)
}

func (r *reader) protocolType(rec record, node *tfschema.Unknown, fact tfschema.Fact) tftypes.Type {
	t, cause := r.terraformType(rec.get("Type"))
	r.mark(node, cause, fact)
	return t
}

func (r *reader) protocolFunction(rec record) *tfprotov6.Function {
	f, real := &tfschema.Function{}, &tfprotov6.Function{}
	r.unit.tree.Function = f
	rec.copyTo(real)
	r.protocolDocs(rec, &r.unit.tree.Unknown)
	r.mark(&r.unit.tree.Unknown, rec.cause("DeprecationMessage"), tfschema.FactDeprecated)
	r.mark(&f.Unknown, rec.cause("Summary"), tfschema.FactSummary)
	for i, e := range r.parameters(rec, f) {
		var parameter *tfprotov6.FunctionParameter
		f.Parameters[i], parameter = r.protocolParameter(e)
		real.Parameters = append(real.Parameters, parameter)
	}
	if cause := rec.cause("VariadicParameter"); cause != nil {
		r.mark(&f.Unknown, cause, tfschema.FactVariadic)
	} else if v := rec.get("VariadicParameter"); v != nil {
		f.Variadic, real.VariadicParameter = r.protocolParameter(eval.Element{Value: v})
	}
	result, cause := r.record(rec.get("Return"))
	r.mark(&f.Unknown, cause, tfschema.FactReturn)
	real.Return = &tfprotov6.FunctionReturn{Type: r.protocolType(result, &f.Unknown, tfschema.FactReturn)}
	return real
}

func (r *reader) protocolParameter(e eval.Element) (*tfschema.Parameter, *tfprotov6.FunctionParameter) {
	p, real := &tfschema.Parameter{Position: r.positionOf(e)}, &tfprotov6.FunctionParameter{}
	rec, cause := r.record(e.Value)
	r.mark(&p.Unknown, cause, tfschema.FactAll)
	rec.copyTo(real)
	r.markParameter(rec, p)
	r.mark(&p.Unknown, rec.cause("Description"), tfschema.FactDescription)
	real.Type = r.protocolType(rec, &p.Unknown, tfschema.FactType)
	return p, real
}

func (r *reader) readProtocolIdentity() {
	u := r.unit
	q := question{server: u.server}
	if _, asked := r.answers[q]; !asked {
		r.answers[q] = r.askIdentities(r.Servers[u.server].Own)
	}
	a := r.answers[q]
	if r.mark(&u.tree.Unknown, a.cause, tfschema.FactIdentity); a.schema == nil {
		return
	}
	rec, cause := r.record(r.m.Index(a.schema, u.Name))
	if r.mark(&u.tree.Unknown, cause, tfschema.FactIdentity); rec == nil {
		return
	}
	id, real := &tfschema.Identity{}, &tfprotov6.ResourceIdentitySchema{}
	rec.copyTo(real)
	r.mark(&id.Unknown, rec.cause("Version"), tfschema.FactVersion)
	real.IdentityAttributes = protocolMembers(r, rec.get("IdentityAttributes"), "Name", &id.Unknown, &id.Attributes,
		func(rec record, real *tfprotov6.ResourceIdentitySchemaAttribute, a *tfschema.Attribute) {
			r.markFlags(rec, a)
			r.mark(&a.Unknown, rec.cause("Description"), tfschema.FactDescription)
			real.Type = r.protocolType(rec, &a.Unknown, tfschema.FactType)
		})
	u.tree.Identity, u.replica.Protocol.Identity = id, real
}

// askIdentities returns a server's map of identities. A server from before there were any has none.
func (r *reader) askIdentities(server eval.Value) answer {
	method := r.m.Method(server, "GetResourceIdentitySchemas")
	if fn, ok := method.(*eval.Func); method == nil || ok && fn.Decl == nil {
		return answer{}
	}
	result := firstResult(r.m.MustCall(method, r.Context(), r.m.New(sdks.Protocol, "GetResourceIdentitySchemasRequest")))
	r.noteErrors("GetResourceIdentitySchemas", result)
	response, cause := r.record(result)
	return answer{schema: response.get("IdentitySchemas"), cause: cause}
}

// A protocol server declares none of the extended facts: they are in the code that answers Terraform.

func (r *reader) ownBehavior() *eval.Cause {
	return r.unmodelled("the code of a server that speaks the protocol itself")
}

func (r *reader) readProtocolBehavior() {
	if r.unit.Kind == kind.Resource {
		r.unit.tree.ModifiesPlan = true
		r.unit.tree.Mark(tfschema.FactImportable, r.gap(r.ownBehavior()))
		r.unit.tree.Mark(tfschema.FactUpgraders, r.gap(r.ownBehavior()))
	}
}

func (r *reader) markOwnBehavior(a *tfschema.Attribute) {
	if r.opts.Extended && r.unit.Kind == kind.Resource {
		r.mark(&a.Unknown, r.ownBehavior(), tfschema.FactReplaces, tfschema.FactDefault, tfschema.FactSuppressesDiff)
	}
}

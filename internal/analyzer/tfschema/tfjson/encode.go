package tfjson

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// An encoder turns one schema into its JSON form, and collects a pointer to each unknown.
type encoder struct {
	extended bool
	place    func(filepos.Position) filepos.Position
	// path leads to the JSON object that is being made.
	path []string
	gaps []Unresolved
	err  error
}

func (e *encoder) enter(keys ...string) { e.path = append(e.path, keys...) }
func (e *encoder) leave(keys int)       { e.path = e.path[:len(e.path)-keys] }

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// point notes that the value at some keys below the current object is unknown, unless gap is nil.
func (e *encoder) point(gap *tfschema.Gap, keys ...string) {
	if gap == nil {
		return
	}
	var pointer strings.Builder
	for _, key := range slices.Concat(e.path, keys) {
		pointer.WriteString("/" + pointerEscapes.Replace(key))
	}
	e.gaps = append(e.gaps, Unresolved{pointer.String(), gap})
}

// facts points at those of some facts that are unknown. They are keys of the current object.
func (e *encoder) facts(u tfschema.Unknown, facts ...tfschema.Fact) {
	for i := 0; len(u) > 0 && i < len(facts); i++ {
		e.point(u[facts[i]], string(facts[i]))
	}
}

type namedGap struct {
	name string
	gap  *tfschema.Gap
}

// members points at the unknown members of the object under a key. Terraform
// leaves out an empty object, so with no known member the object itself is unknown.
func (e *encoder) members(key string, known int, unknown []namedGap, more *tfschema.Gap) {
	slices.SortFunc(unknown, func(a, b namedGap) int { return cmp.Compare(a.name, b.name) })
	switch {
	case known > 0:
		for _, u := range unknown {
			e.point(u.gap, key, u.name)
		}
		e.point(more, key, keyMore)
	case len(unknown) > 0:
		e.point(unknown[0].gap, key)
	default:
		e.point(more, key)
	}
}

func (e *encoder) schema(k kind.Kind, s *tfschema.Schema) *schema {
	to := &schema{}
	if e.extended {
		to.Extended = &schemaExtension{s.SDK, e.place(s.Position), s.Importable, s.Upgraders, s.ModifiesPlan, s.Validators}
		e.enter(keyExtended)
		e.facts(s.Unknown, tfschema.FactImportable, tfschema.FactUpgraders, tfschema.FactModifiesPlan, tfschema.FactValidators)
		e.leave(1)
	}
	switch gap := s.Unknown[tfschema.FactAll]; {
	case gap != nil:
		e.point(gap)
	case k == kind.Function:
		e.function(to, s)
	default:
		to.Block = e.block(s.Unknown, s.Docs, s.Attributes)
		if k != kind.Action {
			to.Version = e.version(s.Unknown, s.Version)
		}
	}
	return to
}

func (e *encoder) version(u tfschema.Unknown, version int64) *int64 {
	if e.facts(u, tfschema.FactVersion); u[tfschema.FactVersion] != nil {
		return nil
	}
	return &version
}

func (e *encoder) identity(s *tfschema.Schema) *schema {
	id := s.Identity
	to := &schema{Version: e.version(id.Unknown, id.Version)}
	to.Attributes = encodeMembers(e, keyAttributes, id.Unknown, id.Attributes, false, func(a *tfschema.Attribute) *attribute {
		e.facts(a.Unknown, tfschema.FactType, tfschema.FactDescription)
		for fact, key := range identityKeys {
			e.point(a.Unknown[fact], key)
		}
		to := &attribute{Type: e.typ(a.Type), docs: docs{Description: a.Description}, RequiredForImport: a.Required, OptionalForImport: a.Optional}
		if e.extended {
			to.Extended = &attributeExtension{Position: e.place(a.Position)}
		}
		return to
	})
	if e.extended {
		to.Extended = &schemaExtension{Upgraders: id.Upgraders}
		e.point(id.Unknown[tfschema.FactUpgraders], keyExtended, string(tfschema.FactUpgraders))
	}
	return to
}

func (e *encoder) function(to *schema, s *tfschema.Schema) {
	f := s.Function
	e.facts(s.Unknown, tfschema.FactDescription, tfschema.FactDeprecationMessage)
	e.facts(f.Unknown, tfschema.FactSummary, tfschema.FactReturn, tfschema.FactParameters, tfschema.FactVariadic)
	to.Description, to.DeprecationMessage, to.Summary, to.ReturnType = s.Description, s.DeprecationMessage, f.Summary, e.typ(f.Return)
	for i, p := range f.Parameters {
		to.Parameters = append(to.Parameters, e.parameter(p, string(tfschema.FactParameters), strconv.Itoa(i)))
	}
	if f.Variadic != nil {
		to.VariadicParameter = e.parameter(f.Variadic, string(tfschema.FactVariadic))
	}
}

func (e *encoder) parameter(p *tfschema.Parameter, keys ...string) *parameter {
	e.enter(keys...)
	defer e.leave(len(keys))
	e.point(p.Unknown[tfschema.FactAll])
	e.facts(p.Unknown, tfschema.FactName, tfschema.FactDescription, tfschema.FactNullable, tfschema.FactType)
	to := &parameter{Name: p.Name, Description: p.Description, IsNullable: p.Nullable, Type: e.typ(p.Type)}
	if e.extended {
		to.Extended = &attributeExtension{Position: e.place(p.Position), Constraints: e.constraints(p.Constraints, keyExtended, keyRules)}
	}
	return to
}

func (e *encoder) block(u tfschema.Unknown, d tfschema.Docs, attributes tfschema.Attributes) *block {
	e.enter(keyBlock)
	defer e.leave(1)
	return &block{
		Attributes: encodeMembers(e, keyAttributes, u, attributes, false, e.attribute),
		BlockTypes: encodeMembers(e, keyBlocks, u, attributes, true, e.blockType),
		docs:       e.docs(u, d),
	}
}

// encodeMembers encodes either the blocks of an object or its other attributes. u is the object's own.
func encodeMembers[T any](e *encoder, key string, u tfschema.Unknown, all tfschema.Attributes, blocks bool, encode func(*tfschema.Attribute) *T) map[string]*T {
	var known map[string]*T
	var unknown []namedGap
	for name, a := range all {
		switch gap := a.Unknown[tfschema.FactAll]; {
		case (a.Form == tfschema.Block) != blocks && a.Unknown[tfschema.FactForm] == nil:
		case gap != nil:
			unknown = append(unknown, namedGap{name, gap})
		default:
			if known == nil {
				known = make(map[string]*T, len(all))
			}
			e.enter(key, name)
			known[name] = encode(a)
			e.leave(2)
		}
	}
	e.members(key, len(known), unknown, u[tfschema.FactAttributes])
	return known
}

func (e *encoder) docs(u tfschema.Unknown, d tfschema.Docs) docs {
	e.facts(u, tfschema.FactDescription, tfschema.FactMarkdown, tfschema.FactDeprecated, tfschema.FactDeprecationMessage)
	to := docs{d.Description, "plain", d.Deprecated, d.DeprecationMessage}
	if u[tfschema.FactMarkdown] != nil {
		to.DescriptionKind = ""
	} else if d.Markdown {
		to.DescriptionKind = "markdown"
	}
	return to
}

func (e *encoder) flags(a *tfschema.Attribute) flags {
	e.facts(a.Unknown, tfschema.FactRequired, tfschema.FactOptional, tfschema.FactComputed, tfschema.FactSensitive, tfschema.FactWriteOnly)
	return flags{a.Required, a.Optional, a.Computed, a.Sensitive, a.WriteOnly}
}

func (e *encoder) attribute(a *tfschema.Attribute) *attribute {
	to := &attribute{docs: e.docs(a.Unknown, a.Docs), flags: e.flags(a), Extended: e.extension(a)}
	if a.Form == tfschema.Typed {
		e.facts(a.Unknown, tfschema.FactType)
		to.Type = e.typ(a.Type)
		return to
	}
	e.enter(keyNested)
	defer e.leave(1)
	e.facts(a.Unknown, tfschema.FactNesting)
	to.NestedType = &nestedType{encodeMembers(e, keyAttributes, a.Unknown, a.Attributes, false, e.attribute), a.Nesting}
	return to
}

func (e *encoder) blockType(a *tfschema.Attribute) *blockType {
	e.facts(a.Unknown, tfschema.FactNesting, tfschema.FactMinItems, tfschema.FactMaxItems)
	return &blockType{a.Nesting, e.block(a.Unknown, a.Docs, a.Attributes), a.MinItems, a.MaxItems, e.extension(a)}
}

var primitives = map[cty.Type]json.RawMessage{cty.String: quote("string"), cty.Number: quote("number"), cty.Bool: quote("bool")}

func (e *encoder) typ(t cty.Type) json.RawMessage {
	if t == cty.NilType {
		return nil
	} else if t.IsPrimitiveType() {
		return primitives[t]
	}
	text, err := t.MarshalJSON()
	e.err = cmp.Or(e.err, err)
	return text
}

func (e *encoder) extension(a *tfschema.Attribute) *attributeExtension {
	if !e.extended {
		return nil
	}
	e.enter(keyExtended)
	defer e.leave(1)
	e.facts(a.Unknown,
		tfschema.FactReplaces, tfschema.FactDefault, tfschema.FactDefaultEnv, tfschema.FactSuppressesDiff, tfschema.FactPlanModifiers,
		tfschema.FactConflictsWith, tfschema.FactRequiredWith, tfschema.FactExactlyOneOf, tfschema.FactAtLeastOneOf)
	to := &attributeExtension{
		Position: e.place(a.Position), Replaces: replacementNames[a.Replaces], Default: json.RawMessage(a.Default), DefaultEnv: a.DefaultEnv,
		SuppressesDiff: a.SuppressesDiff, Suppressors: a.Suppressors, PlanModifiers: a.PlanModifiers, Constraints: e.constraints(a.Constraints, keyRules),
		ConflictsWith: a.ConflictsWith, RequiredWith: a.RequiredWith, ExactlyOneOf: a.ExactlyOneOf, AtLeastOneOf: a.AtLeastOneOf,
	}
	switch a.Form {
	case tfschema.Block:
		to.flags = e.flags(a)
	case tfschema.Typed:
		to.Attributes = encodeMembers(e, keyAttributes, a.Unknown, a.Attributes, false, e.attribute)
	case tfschema.Nested:
	}
	return to
}

func (e *encoder) constraints(c *tfschema.Constraints, keys ...string) *constraints {
	if c == nil {
		return nil
	}
	e.enter(keys...)
	defer e.leave(len(keys))
	e.facts(c.Unknown, tfschema.FactOneOf, tfschema.FactNoneOf, tfschema.FactRange, tfschema.FactLength, tfschema.FactItems, tfschema.FactPatterns)
	e.point(c.Gap(tfschema.FactValidators), keyMore)
	return &constraints{
		OneOf: convertValues[json.RawMessage](c.OneOf), IgnoreCase: c.IgnoreCase, NoneOf: convertValues[json.RawMessage](c.NoneOf),
		Integer: c.Integer, Is32Bit: c.Is32Bit, Range: c.Range, Length: c.Length, Items: c.Items, Patterns: c.Patterns, Validators: c.Validators,
		Elements: e.constraints(c.Elements, keyElements), Keys: e.constraints(c.Keys, keyKeys),
	}
}

// convertValues converts between the two forms of JSON text. Nil stays nil.
func convertValues[To, From tfschema.Value | json.RawMessage](from []From) []To {
	if from == nil {
		return nil
	}
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = To(v)
	}
	return to
}

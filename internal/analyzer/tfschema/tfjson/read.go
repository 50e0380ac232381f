package tfjson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// ErrNotSchemas is what Read returns for JSON that has no key "provider_schemas".
var ErrNotSchemas = errors.New(`not the output of "regcheck schema" or "terraform providers schema -json": it has no "provider_schemas"`)

// Read parses the output of Write or of Terraform. The providers are sorted by
// address, and their positions are as they were written.
func Read(data []byte) ([]*tfschema.Provider, error) {
	var document struct {
		FormatVersion json.RawMessage                       `json:"format_version"`
		Providers     map[string]map[string]json.RawMessage `json:"provider_schemas"`
		Unresolved    []unresolved                          `json:"unresolved"`
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	if document.Providers == nil {
		return nil, ErrNotSchemas
	} else if !bytes.HasPrefix(document.FormatVersion, []byte(`"1.`)) {
		return nil, fmt.Errorf("the schemas have format_version %s, and regcheck reads 1.x", cmp.Or(string(document.FormatVersion), "none"))
	}
	var providers []*tfschema.Provider
	for _, address := range slices.Sorted(maps.Keys(document.Providers)) {
		p, err := decodeProvider(document.Providers[address])
		if err != nil {
			return nil, fmt.Errorf("provider %s: %w", address, err)
		}
		p.Address = address
		for _, u := range document.Unresolved {
			if u.Provider == "" || u.Provider == address {
				markProvider(p, splitPointer(u.Pointer), &tfschema.Gap{Message: u.Message, Cure: u.Cure, Position: u.Position})
			}
		}
		providers = append(providers, p)
	}
	return providers, nil
}

var pointerUnescapes = strings.NewReplacer("~1", "/", "~0", "~")

func splitPointer(pointer string) keys {
	parts := strings.Split(pointer, "/")[1:]
	for i, part := range parts {
		parts[i] = pointerUnescapes.Replace(part)
	}
	return parts
}

// A decoder turns the JSON form into the tree, and keeps the first error.
type decoder struct{ err error }

func decodeProvider(sections map[string]json.RawMessage) (*tfschema.Provider, error) {
	var d decoder
	config := decodeSection[schema](&d, sections, keyProvider)
	p := &tfschema.Provider{Extended: config.Extended != nil, Config: d.schema("", &config)}
	for _, info := range kind.All() {
		for name, from := range decodeSection[map[string]schema](&d, sections, sectionOf(info.Kind)) {
			p.Add(info.Kind, name, d.schema(info.Kind, &from))
		}
	}
	for name, from := range decodeSection[map[string]schema](&d, sections, keyIdentities) {
		if s := p.Types[kind.Resource][name]; s != nil {
			s.Identity = &tfschema.Identity{
				Version: orZero(from.Version), Attributes: d.attributes(from.Attributes, nil), Upgraders: orZero(from.Extended).Upgraders,
			}
		}
	}
	return p, d.err
}

func decodeSection[T any](d *decoder, sections map[string]json.RawMessage, key string) (section T) {
	if text, ok := sections[key]; ok {
		if err := json.Unmarshal(text, &section); err != nil && d.err == nil {
			d.err = fmt.Errorf("%s: %w", key, err)
		}
	}
	return section
}

func orZero[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}

func (d *decoder) schema(k kind.Kind, from *schema) *tfschema.Schema {
	block, extension := orZero(from.Block), orZero(from.Extended)
	s := &tfschema.Schema{
		Docs: block.decode(), Version: orZero(from.Version), Attributes: d.attributes(block.Attributes, block.BlockTypes),
		SDK: extension.SDK, Position: extension.Position, Importable: extension.Importable,
		Upgraders: extension.Upgraders, ModifiesPlan: extension.ModifiesPlan, Validators: extension.Validators,
	}
	if k != kind.Function {
		return s
	}
	s.Docs = tfschema.Docs{Description: from.Description, Deprecated: from.DeprecationMessage != "", DeprecationMessage: from.DeprecationMessage}
	s.Function = &tfschema.Function{Summary: from.Summary, Return: d.typ(from.ReturnType)}
	for _, p := range from.Parameters {
		s.Function.Parameters = append(s.Function.Parameters, d.parameter(orZero(p)))
	}
	if from.VariadicParameter != nil {
		s.Function.Variadic = d.parameter(*from.VariadicParameter)
	}
	return s
}

func (d *decoder) parameter(from parameter) *tfschema.Parameter {
	extension := orZero(from.Extended)
	return &tfschema.Parameter{
		Name: from.Name, Description: from.Description, Nullable: from.IsNullable, Type: d.typ(from.Type),
		Position: extension.Position, Constraints: extension.Constraints.decode(),
	}
}

func (from docs) decode() tfschema.Docs {
	return tfschema.Docs{
		Description: from.Description, Markdown: from.DescriptionKind == "markdown",
		Deprecated: from.Deprecated, DeprecationMessage: from.DeprecationMessage,
	}
}

func (d *decoder) attributes(attributes map[string]*attribute, blocks map[string]*blockType) tfschema.Attributes {
	if len(attributes)+len(blocks) == 0 {
		return nil
	}
	all := make(tfschema.Attributes, len(attributes)+len(blocks))
	for name, from := range attributes {
		all[name] = d.attribute(orZero(from))
	}
	for name, from := range blocks {
		all[name] = d.block(orZero(from))
	}
	return all
}

func (d *decoder) attribute(from attribute) *tfschema.Attribute {
	from.Required, from.Optional = from.Required || from.RequiredForImport, from.Optional || from.OptionalForImport
	a := d.node(from.docs, from.flags, orZero(from.Extended))
	if nested := from.NestedType; nested != nil {
		a.Form, a.Nesting, a.Attributes = tfschema.Nested, nested.NestingMode, d.attributes(nested.Attributes, nil)
	} else {
		a.Type = d.typ(from.Type)
	}
	return a
}

func (d *decoder) block(from blockType) *tfschema.Attribute {
	block := orZero(from.Block)
	extension := attributeExtension{flags: flags{Required: from.MinItems > 0, Optional: from.MinItems == 0}}
	if from.Extended != nil {
		extension = *from.Extended
	}
	a := d.node(block.docs, extension.flags, extension)
	a.Form, a.Nesting, a.MinItems, a.MaxItems = tfschema.Block, from.NestingMode, from.MinItems, from.MaxItems
	a.Attributes = d.attributes(block.Attributes, block.BlockTypes)
	return a
}

// node returns what attributes and blocks have in common.
func (d *decoder) node(docs docs, f flags, x attributeExtension) *tfschema.Attribute {
	return &tfschema.Attribute{
		Docs:     docs.decode(),
		Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive, WriteOnly: f.WriteOnly,
		Position: x.Position, Replaces: tfschema.Replacement(max(slices.Index(replacementNames, x.Replaces), 0)), //nolint:gosec // There are four.
		Default: canonical(x.Default), DefaultEnv: x.DefaultEnv, SuppressesDiff: x.SuppressesDiff, Suppressors: x.Suppressors, PlanModifiers: x.PlanModifiers,
		Constraints: x.Constraints.decode(), Attributes: d.attributes(x.Attributes, nil),
		Relations: tfschema.Relations{
			ConflictsWith: x.ConflictsWith, RequiredWith: x.RequiredWith, ExactlyOneOf: x.ExactlyOneOf, AtLeastOneOf: x.AtLeastOneOf,
		},
	}
}

func (from *constraints) decode() *tfschema.Constraints {
	if from == nil {
		return nil
	}
	c := &tfschema.Constraints{
		OneOf: convertValues[tfschema.Value](from.OneOf), IgnoreCase: from.IgnoreCase, NoneOf: convertValues[tfschema.Value](from.NoneOf),
		Integer: from.Integer, Is32Bit: from.Is32Bit, Range: from.Range, Length: from.Length, Items: from.Items, Patterns: from.Patterns, Validators: from.Validators,
		Elements: from.Elements.decode(), Keys: from.Keys.decode(),
	}
	for _, values := range [][]tfschema.Value{c.OneOf, c.NoneOf} {
		for i, v := range values {
			values[i] = canonical([]byte(v))
		}
	}
	return c
}

// canonical undoes what a tool such as jq may have done to a value's text.
func canonical(text []byte) tfschema.Value {
	var v any
	decoder := json.NewDecoder(bytes.NewReader(text))
	if decoder.UseNumber(); len(text) == 0 || decoder.Decode(&v) != nil {
		return ""
	}
	return tfschema.ValueOf(v)
}

func (d *decoder) typ(text json.RawMessage) (t cty.Type) {
	if len(text) == 0 {
		return cty.NilType
	}
	defer func() {
		// Package cty panics on an optional attribute that its object lacks.
		if r := recover(); r != nil {
			d.err = cmp.Or(d.err, fmt.Errorf("the type %.80s: %v", text, r))
		}
	}()
	if err := t.UnmarshalJSON(text); err != nil {
		d.err = cmp.Or(d.err, fmt.Errorf("the type %.80s: %w", text, err))
	}
	return t
}

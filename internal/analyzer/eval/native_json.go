package eval

import (
	"cmp"
	"go/ast"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// jsonNatives walk the program's values. The real package checks the text, and reads and writes each string and number.
var jsonNatives = map[string]Native{
	"encoding/json.decode": (*Machine).decodeJSON,
	"encoding/json.encode": (*Machine).encodeJSON,
}

// A jsonField is a struct's field as package encoding/json sees it.
type jsonField struct {
	name string
	// path has the indexes of the embedded fields that lead to it, and its own.
	path    []int
	typ     *Type
	tagged  bool
	options []string
}

func (f jsonField) has(option string) bool { return slices.Contains(f.options, option) }

// isQuoted reports whether the field's value is written inside a string.
func (f jsonField) isQuoted() bool { return f.has("string") && f.typ.Base().is(basicKind) }

// A jsonCall is one call of Marshal or Unmarshal.
type jsonCall struct {
	hostCall
	// failed says that the real function would return an error of its own.
	failed bool
	// err is the error that a method of the program returned, which ends the call.
	err    Value
	fields map[*Type][]jsonField
}

func newJSONCall(m *Machine) jsonCall {
	return jsonCall{hostCall: hostCall{m: m}, fields: map[*Type][]jsonField{}}
}

// outcome returns the call's error.
func (c *jsonCall) outcome() Value {
	switch {
	case c.cause != nil:
		return unknown(c.cause)
	case c.err != nil:
		return c.err
	case c.failed:
		return c.m.unknownError("an error of package encoding/json")
	}
	return Nil{}
}

// unknownError returns an error of which only this is known: it is not nil.
func (m *Machine) unknownError(phrase string) Value {
	return &Unknown{Cause: m.unmodelled(phrase), nonNil: true}
}

// fieldsOf returns the fields of a struct type in their order, those of embedded structs included.
func (c *jsonCall) fieldsOf(t *Type) []jsonField {
	if fields, cached := c.fields[t]; cached {
		return fields
	}
	all := c.collect(t, nil, []*Type{t})
	byName := map[string][]jsonField{}
	for _, f := range all {
		byName[f.name] = append(byName[f.name], f)
	}
	// Of the fields with one name, the shallowest wins, and then a tagged one. After a tie, none does.
	rank := func(f jsonField) int {
		if f.tagged {
			return 2 * len(f.path)
		}
		return 2*len(f.path) + 1
	}
	c.fields[t] = slices.DeleteFunc(all, func(f jsonField) bool {
		return slices.ContainsFunc(byName[f.name], func(g jsonField) bool { return rank(g) <= rank(f) && !slices.Equal(f.path, g.path) })
	})
	return c.fields[t]
}

// collect returns every candidate field of a struct at a path, inside some enclosing structs.
func (c *jsonCall) collect(t *Type, path []int, enclosing []*Type) (all []jsonField) {
	fields, cause := c.m.realFields(t)
	c.giveUp(cause)
	for i, f := range fields {
		c.m.tick()
		tag := reflect.StructTag(f.tagText()).Get("json")
		options := strings.Split(tag, ",")
		name, inner := options[0], f.typ.Base()
		if strings.ContainsFunc(name, isBadInJSONName) {
			name = ""
		}
		mayBeStruct := f.embedded && (inner.is(structKind) || inner.is(opaqueKind))
		switch fieldPath := append(slices.Clip(path), i); {
		case tag == "-" || !ast.IsExported(f.name) && !mayBeStruct:
		case name != "" || !mayBeStruct:
			all = append(all, jsonField{cmp.Or(name, f.name), fieldPath, f.typ, name != "", options[1:]})
		case !slices.Contains(enclosing, inner):
			all = append(all, c.collect(inner, fieldPath, append(slices.Clip(enclosing), inner))...)
		}
	}
	return all
}

func isBadInJSONName(r rune) bool {
	isPunctuation := r < unicode.MaxASCII && r >= ' ' && !strings.ContainsRune("\"'\\`", r)
	return !isPunctuation && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// hook returns a method by which a value encodes or decodes itself, or nil. It gives up if that is not known.
func (c *jsonCall) hook(v Value, name string) Value {
	if t := c.m.TypeOf(v).Base(); t == nil || t.Package == "" && t.kind != structKind {
		return nil
	}
	method := c.m.methodOf(v, name)
	if isUnknown(method) {
		c.giveUp(c.m.CauseOf(method))
		return nil
	}
	return method
}

// check notes the error that a method of the program returned, and reports whether it was nil.
func (c *jsonCall) check(err Value) bool {
	succeeded, cause := c.m.equal(err, Nil{})
	if c.giveUp(cause); cause == nil && !succeeded {
		c.err = err
	}
	return succeeded
}

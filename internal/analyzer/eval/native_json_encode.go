package eval

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval/host"
)

// A jsonEncoder writes the program's values as JSON.
type jsonEncoder struct {
	jsonCall
	out        bytes.Buffer
	escapeHTML bool
	depth      int
}

// encodeJSON is Marshal, given the value and whether to escape HTML. It returns a string and an error.
func (m *Machine) encodeJSON(args []Value) Value {
	e := &jsonEncoder{jsonCall: newJSONCall(m)}
	e.setFrom(args, nil, &e.escapeHTML)
	e.value(temporary(args[0]), false)
	if e.cause != nil {
		m.escape(args[0], e.cause) // The methods of the parts that were not reached may change it.
		return unknown(e.cause)
	}
	if e.err != nil {
		e.err = m.unknownError("an error of package encoding/json") // The real one wraps it.
	}
	return Tuple{m.fromHost(e.out.String()), e.outcome()}
}

// text returns what the real encoder writes for a real value.
func (e *jsonEncoder) text(v any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(e.escapeHTML)
	e.failed = encoder.Encode(v) != nil || e.failed
	e.m.spend(text.Len())
	return strings.TrimSuffix(text.String(), "\n")
}

// maxJSONDepth is where the real encoder starts to look for cycles.
const maxJSONDepth = 1000

// value writes what a cell holds. If the cell is addressable, its pointer's methods count too.
func (e *jsonEncoder) value(c *Cell, addressable bool) {
	m, v := e.m, e.m.load(c)
	m.checkSize(e.out.Len())
	m.descend()
	defer m.ascend()
	if isUnknown(v) {
		e.giveUp(m.CauseOf(v))
	} else if e.depth++; e.depth > maxJSONDepth {
		e.giveUp(m.unmodelled("a value that may lead to itself"))
	}
	defer func() { e.depth-- }()
	t := m.TypeOf(v)
	addressable = addressable && !c.typ.is(interfaceKind)
	scalar, isScalar := v.(Scalar)
	pointer, isPointer := v.(Pointer)
	switch h, isHost := v.(Host); {
	case e.cause != nil || e.failed || e.err != nil:
	case isNil(v) && (t == nil || t.kind == pointerKind):
		e.out.WriteString("null")
	case isHost && host.TypeOf(h.Value) != nil:
		e.out.WriteString(e.text(e.toHost(h, host.TypeOf(h.Value)).Interface()))
	case e.byMethod(c, addressable):
	case isScalar && t.is(basicKind):
		e.out.WriteString(e.scalar(scalar))
	case t.is(funcKind) || t.is(chanKind):
		e.failed = true
	case isNil(v):
		e.out.WriteString("null")
	case isPointer:
		e.value(pointer.cell, true)
	case t.is(structKind):
		e.object(c, addressable)
	case t.is(mapKind):
		e.entries(v)
	case isByteSlice(t) && t.Elem().kind == basicKind:
		text, cause := m.bytesOf(v)
		e.giveUp(cause)
		e.out.WriteString(e.text([]byte(text)))
	case t.is(sliceKind) && !isByteSlice(t) || t.is(arrayKind):
		e.array(m.asSlice(v), addressable || t.is(sliceKind))
	default:
		e.giveUp(m.causeOfType(t))
	}
}

func (e *jsonEncoder) scalar(s Scalar) string {
	if s.typ.Is("encoding/json", "Number") {
		return e.text(json.Number(textOf(s)))
	}
	return e.text(e.m.hostScalar(s))
}

// byMethod lets a value write itself, and reports whether it can.
func (e *jsonEncoder) byMethod(c *Cell, addressable bool) bool {
	v := e.m.load(c)
	if _, isPointer := v.(Pointer); addressable && !isPointer {
		v = Pointer{c}
	}
	if method := e.hook(v, "MarshalJSON"); method != nil {
		e.out.WriteString(e.text(json.RawMessage(e.marshalled(method))))
	} else if method := e.hook(v, "MarshalText"); method != nil {
		e.out.WriteString(e.text(e.marshalled(method)))
	} else {
		return e.cause != nil
	}
	return true
}

// marshalled calls a method that returns bytes and an error.
func (e *jsonEncoder) marshalled(method Value) string {
	results := e.m.spread(e.m.Call(method), 2)
	if !e.check(results[1]) {
		return ""
	}
	text, cause := e.m.bytesOf(results[0])
	e.giveUp(cause)
	return text
}

// separate writes a comma, unless nothing has followed the opening bracket at an offset.
func (e *jsonEncoder) separate(opening int) {
	if e.out.Len() > opening+1 {
		e.out.WriteByte(',')
	}
}

func (e *jsonEncoder) array(s Slice, addressable bool) {
	e.giveUp(s.unknownLen)
	opening := e.out.Len()
	e.out.WriteByte('[')
	for i := range s.cells {
		e.separate(opening)
		e.value(&s.cells[i], addressable)
	}
	e.out.WriteByte(']')
}

func (e *jsonEncoder) entries(v Value) {
	elements := e.elements(v)
	for i, element := range elements {
		elements[i].Key = String(e.key(element.Key))
	}
	slices.SortFunc(elements, func(a, b Element) int { return strings.Compare(textOf(a.Key), textOf(b.Key)) })
	if basic := e.m.TypeOf(v).under().key.under().basic; len(elements) == 0 && (basic == nil || basic.Info()&(types.IsString|types.IsInteger) == 0) {
		e.giveUp(e.m.unmodelled("the JSON of an empty map with such keys"))
	}
	opening := e.out.Len()
	e.out.WriteByte('{')
	for _, element := range elements {
		e.separate(opening)
		e.out.WriteString(e.text(textOf(element.Key)) + ":")
		e.value(temporary(element.Value), false)
	}
	e.out.WriteByte('}')
}

func (e *jsonEncoder) key(v Value) string {
	s, isScalar := v.(Scalar)
	if isScalar && s.Kind() == constant.String {
		return textOf(s)
	} else if method := e.hook(v, "MarshalText"); method != nil {
		return e.marshalled(method)
	} else if isScalar && s.Kind() == constant.Int {
		return fmt.Sprint(plain(s))
	}
	e.failed = true
	return ""
}

func (e *jsonEncoder) object(c *Cell, addressable bool) {
	opening := e.out.Len()
	e.out.WriteByte('{')
	for _, f := range e.fieldsOf(e.m.TypeOf(e.m.load(c))) {
		cell, behindPointer := e.fieldAt(c, f.path)
		if cell == nil || f.has("omitempty") && e.isEmpty(cell) || f.has("omitzero") && e.isZero(cell) {
			continue
		}
		e.separate(opening)
		e.out.WriteString(e.text(f.name) + ":")
		start := e.out.Len()
		e.value(cell, addressable || behindPointer)
		if f.isQuoted() && !isNil(e.m.load(cell)) {
			e.quote(start, f.typ.Base())
		}
	}
	e.out.WriteByte('}')
}

// quote puts what was written from an offset on, a value of a type, inside a string.
func (e *jsonEncoder) quote(start int, t *Type) {
	if declaredMethod(t, "MarshalJSON") != nil || declaredMethod(t, "MarshalText") != nil {
		e.giveUp(e.m.unmodelled("the option string on a value that writes itself"))
	}
	written := string(e.out.Bytes()[start:])
	e.out.Truncate(start)
	e.out.WriteString(e.text(written))
}

// fieldAt returns the cell of a field, or nil if an embedded pointer on the way is nil.
func (e *jsonEncoder) fieldAt(c *Cell, path []int) (cell *Cell, behindPointer bool) {
	for _, i := range path {
		owner := e.m.deref(c)
		s, known := e.m.load(owner).(*Struct)
		if !known {
			if v := e.m.load(owner); !isNil(v) {
				e.giveUp(e.m.CauseOf(v))
			}
			return nil, false
		}
		c, behindPointer = s.field(i), behindPointer || owner != c
	}
	return c, behindPointer
}

func (e *jsonEncoder) isEmpty(c *Cell) bool {
	m := e.m
	switch c.typ.under().kind {
	case sliceKind, mapKind, arrayKind:
		return e.holds(m.equal(m.length(m.load(c), false), Int(0)))
	case structKind:
		return false
	default:
		return e.holds(m.equal(m.load(c), m.zero(c.typ, m.clock)))
	}
}

func (e *jsonEncoder) isZero(c *Cell) bool {
	m, v := e.m, e.m.load(c)
	m.checkSize(e.out.Len())
	if !c.typ.is(pointerKind) && !c.typ.is(interfaceKind) {
		v = Pointer{c}
	}
	if method := e.hook(v, "IsZero"); method != nil && !isNil(v) && !c.typ.is(interfaceKind) {
		return e.holds(m.truth(m.Call(method)))
	}
	return e.holds(m.equal(m.load(c), m.zero(c.typ, m.clock)))
}

// holds returns an answer, and gives up if it has a cause to be unknown.
func (c *hostCall) holds(answer bool, cause *Cause) bool {
	c.giveUp(cause)
	return answer
}

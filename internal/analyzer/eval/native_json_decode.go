package eval

import (
	"encoding/json"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// A jsonDecoder reads valid JSON into the program's variables.
type jsonDecoder struct {
	jsonCall
	// rest is the text that has not been read.
	rest              string
	useNumber, strict bool
}

var (
	jsonObjectType = &Type{kind: mapKind, key: stringType, elem: anyType}
	jsonArrayType  = sliceOf(anyType)
	byteSliceType  = sliceOf(basicTypes["byte"])
)

// decodeJSON is Unmarshal, given the text, the target, and whether to keep numbers as text and to refuse unknown fields.
func (m *Machine) decodeJSON(args []Value) Value {
	d := &jsonDecoder{jsonCall: newJSONCall(m)}
	var text string
	d.setFrom(args, &text, nil, &d.useNumber, &d.strict)
	m.work(len(text) / 64)
	target, isPointer := args[1].(Pointer)
	switch {
	case d.cause != nil:
	case !json.Valid([]byte(text)):
		return m.fromHost(json.Unmarshal([]byte(text), new(any)))
	case isUnknown(args[1]):
		d.giveUp(m.CauseOf(args[1]))
	case !isPointer:
		d.failed = true
	default:
		d.rest = text
		d.value(target.cell, m.TypeOf(target).elem, false)
	}
	if d.cause != nil {
		m.escape(args[1], d.cause)
	}
	return d.outcome()
}

// setFrom sets each real variable to the argument in its place, or gives up. A nil skips one.
func (c *hostCall) setFrom(args []Value, variables ...any) {
	for i, variable := range variables {
		if variable != nil {
			v := reflect.ValueOf(variable).Elem()
			v.Set(c.toHost(args[i], v.Type()))
		}
	}
}

func (d *jsonDecoder) stopped() bool { return d.cause != nil || d.err != nil }

// peek returns the first byte of the next token. In valid text, separators need no attention.
func (d *jsonDecoder) peek() byte {
	for d.rest[0] <= ' ' || d.rest[0] == ',' || d.rest[0] == ':' {
		d.rest = d.rest[1:]
	}
	return d.rest[0]
}

// take returns the text of the next value.
func (d *jsonDecoder) take() string {
	d.peek()
	end := 0
	for depth := 0; end == 0 || depth > 0; end++ {
		switch d.rest[end] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			for end++; d.rest[end] != '"'; end++ {
				if d.rest[end] == '\\' {
					end++
				}
			}
		default:
			for end+1 < len(d.rest) && depth == 0 && !strings.ContainsRune(",]} \t\r\n", rune(d.rest[end+1])) {
				end++
			}
		}
	}
	d.m.work(end / 64)
	value := d.rest[:end]
	d.rest = d.rest[end:]
	return value
}

func unquoteJSON(quoted string) string {
	text := quoted[1 : len(quoted)-1]
	if strings.Contains(text, `\`) || !utf8.ValidString(text) {
		_ = json.Unmarshal([]byte(quoted), &text) // It is valid.
	}
	return text
}

// each calls f for each element of the array, or each member of the object, that comes next.
func (d *jsonDecoder) each(f func()) {
	for d.rest = d.rest[1:]; !d.stopped(); f() {
		if c := d.peek(); c == ']' || c == '}' {
			d.rest = d.rest[1:]
			return
		}
	}
}

// mismatch passes over a value that does not suit its variable. Decoding goes on, and then fails.
func (d *jsonDecoder) mismatch() {
	d.take()
	d.failed = true
}

// value decodes the next value into a cell of a type.
func (d *jsonDecoder) value(c *Cell, t *Type, quoted bool) {
	m := d.m
	m.descend()
	defer m.ascend()
	if quoted && d.peek() != 'n' {
		d.quoted(c, t)
		return
	}
	next := d.peek()
	if t.is(pointerKind) || t.is(interfaceKind) {
		d.indirect(c, t)
		return
	} else if d.byMethod(c, t) || d.stopped() {
		return
	}
	_, hidden := m.realFields(t)
	switch kind := t.under().kind; {
	case hidden != nil:
		m.reflectOn(t)
		d.giveUp(hidden)
	case next == 'n':
		if d.take(); kind == mapKind || kind == sliceKind {
			m.store(c, Nil{})
		}
	case next == '{' && kind == structKind:
		d.object(c, t)
	case next == '{' && kind == mapKind:
		d.entries(c, t)
	case next == '[' && (kind == sliceKind || kind == arrayKind):
		d.array(c, t)
	case next == '{' || next == '[':
		d.mismatch()
	default:
		if v := d.literal(d.take(), t); v != nil {
			m.store(c, v)
		}
	}
}

// quoted decodes a value that the option "string" puts inside a string.
func (d *jsonDecoder) quoted(c *Cell, t *Type) {
	text := d.take()
	if text[0] != '"' || !json.Valid([]byte(unquoteJSON(text))) || strings.ContainsAny(unquoteJSON(text)[:1], "[{ \t\r\n") {
		d.giveUp(d.m.unmodelled("JSON that does not suit the option string"))
		return
	}
	rest, failed := d.rest, d.failed
	d.rest, d.failed = unquoteJSON(text), false
	if d.value(c, t, false); d.failed {
		d.giveUp(d.m.unmodelled("JSON that does not suit the option string"))
	}
	d.rest, d.failed = rest, failed
}

// indirect decodes into a pointer or an interface.
func (d *jsonDecoder) indirect(c *Cell, t *Type) {
	m, old := d.m, d.m.load(c)
	pointer, isPointer := old.(Pointer)
	names, opaque := m.methodNames(t)
	// A null empties an interface, unless that holds the address of a pointer, which it then sets to nil.
	leadsToPointer := isPointer && t.is(interfaceKind) && m.TypeOf(old).elem.is(pointerKind)
	switch {
	case isUnknown(old) || opaque != nil:
		d.giveUp(m.CauseOf(old))
	case d.peek() == 'n' && !leadsToPointer:
		d.take()
		m.store(c, Nil{})
	case isPointer && pointer.cell != c:
		d.value(pointer.cell, m.TypeOf(old).elem, false)
	case t.is(pointerKind):
		fresh := m.newCell(t.Elem(), nil)
		m.store(c, Pointer{fresh})
		d.value(fresh, t.Elem(), false)
	case len(names) > 0:
		d.mismatch()
	default:
		fresh := m.newCell(d.naturalType(), nil)
		failed := d.failed
		d.failed = false
		// A number that is out of range leaves the variable alone.
		if d.value(fresh, fresh.typ, false); !d.failed || !fresh.typ.is(basicKind) {
			m.store(c, m.load(fresh))
		}
		d.failed = d.failed || failed
	}
}

// naturalType returns the type that the next value has in an empty interface.
func (d *jsonDecoder) naturalType() *Type {
	switch d.peek() {
	case '{':
		return jsonObjectType
	case '[':
		return jsonArrayType
	case '"':
		return stringType
	case 't', 'f':
		return basicTypes["bool"]
	}
	if d.useNumber {
		return asType(d.m.Lookup("encoding/json", "Number"))
	}
	return basicTypes["float64"]
}

// byMethod lets a variable decode the next value itself, and reports whether it can.
func (d *jsonDecoder) byMethod(c *Cell, t *Type) bool {
	m := d.m
	if t.Package == "" && t.kind != structKind {
		return false
	}
	if method := d.hook(Pointer{c}, "UnmarshalJSON"); method != nil {
		d.check(m.Call(method, m.newBytes(d.take(), byteSliceType)))
		return true
	}
	method := d.hook(Pointer{c}, "UnmarshalText")
	switch {
	case method == nil || d.peek() == 'n':
		return false
	case d.peek() == '"':
		d.check(m.Call(method, m.newBytes(unquoteJSON(d.take()), byteSliceType)))
	default:
		d.mismatch()
	}
	return true
}

// literal returns a string, a number or a boolean as a value of a type, or nil if it does not suit that.
func (d *jsonDecoder) literal(text string, t *Type) Value {
	m := d.m
	var target reflect.Type
	switch {
	case text[0] == '"' && t.under() == stringType && !t.Is("encoding/json", "Number"):
		m.spend(len(text))
		return Scalar{str(unquoteJSON(text)), t}
	case t.Is("encoding/json", "Number"):
		target = reflect.TypeFor[json.Number]()
	case isByteSlice(t):
		target = bytesType
	case t.is(basicKind):
		target = hostScalars[t.under().Name]
	}
	if target == nil {
		d.failed = true
		return nil
	}
	v := reflect.New(target)
	if err := json.Unmarshal([]byte(text), v.Interface()); err != nil {
		if t.Is("encoding/json", "Number") && text[0] == '"' {
			d.err = m.fromHost(err)
		}
		d.failed = true
		return nil
	}
	return m.convert(m.fromHostValue(v.Elem()), t)
}

func (d *jsonDecoder) object(c *Cell, t *Type) {
	fields := d.fieldsOf(t)
	d.each(func() {
		name := unquoteJSON(d.take())
		d.m.work(len(fields) / 16)
		i := slices.IndexFunc(fields, func(f jsonField) bool { return f.name == name })
		if i < 0 {
			i = slices.IndexFunc(fields, func(f jsonField) bool { return strings.EqualFold(f.name, name) })
		}
		if i < 0 {
			d.take()
			d.failed = d.failed || d.strict
		} else if cell := d.fieldAt(c, fields[i].path); cell != nil {
			d.value(cell, fields[i].typ, fields[i].isQuoted())
		}
	})
}

// fieldAt returns the cell of a field, and makes the embedded structs on the way. It returns nil if it cannot.
func (d *jsonDecoder) fieldAt(c *Cell, path []int) *Cell {
	m, settable := d.m, true
	for _, i := range path {
		if isNil(m.load(c)) && !settable {
			d.mismatch()
			return nil
		} else if isNil(m.load(c)) {
			m.store(c, Pointer{m.newCell(c.typ.Elem(), nil)})
		}
		v := m.load(m.deref(c))
		s, known := v.(*Struct)
		if !known {
			d.giveUp(m.CauseOf(v))
			return nil
		}
		c, settable = s.field(i), ast.IsExported(s.typ.under().fields[i].name)
	}
	return c
}

func (d *jsonDecoder) entries(c *Cell, t *Type) {
	m, keyType := d.m, t.under().key
	keyDecodesItself := d.hook(Pointer{m.newCell(keyType, nil)}, "UnmarshalText") != nil
	if basic := keyType.under().basic; !keyDecodesItself && (basic == nil || basic.Info()&(types.IsString|types.IsInteger) == 0) {
		d.mismatch()
		return
	}
	mp, exists := m.load(c).(Map)
	if isUnknown(m.load(c)) {
		d.giveUp(m.CauseOf(m.load(c)))
	} else if !exists {
		mp = m.newMap(t, 0)
		m.store(c, mp)
	}
	d.each(func() {
		text, element := d.take(), m.cell(t.Elem(), nil)
		if d.value(&element, t.Elem(), false); d.stopped() {
			return
		}
		key := d.key(text, keyType, keyDecodesItself)
		if key == nil {
			return
		}
		// Decoding updates an entry that is there. It does not register it again.
		if old, _ := m.find(mp, key); old != nil && old.condition() == nil {
			m.store(&old.Cell, m.load(&element))
		} else {
			m.put(mp, key, m.load(&element), nil)
		}
	})
}

// key returns a map's key for the name of a member, or nil.
func (d *jsonDecoder) key(text string, t *Type, decodesItself bool) Value {
	if decodesItself {
		key, rest := d.m.newCell(t, nil), d.rest
		d.rest = text
		d.byMethod(key, t)
		if d.rest = rest; d.stopped() {
			return nil
		}
		return d.m.load(key)
	}
	if t.under() == stringType {
		return Scalar{str(unquoteJSON(text)), t}
	}
	keys := reflect.New(reflect.MapOf(hostScalars[t.under().Name], reflect.TypeFor[int]()))
	if json.Unmarshal([]byte("{"+text+":0}"), keys.Interface()) != nil {
		d.failed = true
		return nil
	}
	return d.m.convert(d.m.fromHostValue(keys.Elem().MapKeys()[0]), t)
}

// array decodes into the elements that a slice has room for, as the real function does, and then adds more.
func (d *jsonDecoder) array(c *Cell, t *Type) {
	m := d.m
	s, n := m.asSlice(m.load(c)), 0
	s.typ = t
	d.giveUp(s.unknownLen)
	d.each(func() {
		if t.is(sliceKind) {
			s.cells = s.cells[:n]
			s = m.grow(s, 1)
			s.cells = s.cells[:n+1]
		}
		if n < len(s.cells) {
			d.value(&s.cells[n], t.Elem(), false)
		} else {
			d.take()
		}
		n++
	})
	switch {
	case t.is(arrayKind) && !d.stopped():
		m.clear(Slice{typ: t, cells: s.cells[min(n, len(s.cells)):]})
	case t.is(sliceKind) && n == 0:
		m.store(c, Slice{typ: t, cells: []Cell{}})
	case t.is(sliceKind):
		m.store(c, s)
	}
}

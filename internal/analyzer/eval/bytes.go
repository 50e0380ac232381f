package eval

import "go/constant"

// Bytes is a slice of bytes that was made from a string. Most such slices are only passed on
// or turned into a string again, so it takes no cell for each byte until one is needed.
type Bytes struct {
	typ *Type
	*buffer
	low, high, limit int
}

func (Bytes) isValue() {}

// A buffer is the array behind Bytes. Once it has cells, they hold its content.
type buffer struct {
	text    string
	cells   []Cell
	created int
	escaped *Cause
}

func (m *Machine) newBytes(text string, t *Type) Bytes {
	m.spend(cellSize)
	return Bytes{t, &buffer{text: text, created: m.clock}, 0, len(text), len(text)}
}

// expand returns b as an ordinary slice of the same array.
func (m *Machine) expand(b Bytes) Slice {
	if b.cells == nil && len(b.text) > maxCells {
		m.escape(b, m.tooLarge())
		return Slice{typ: b.typ, unknownLen: b.escaped, open: b.escaped}
	}
	if b.cells == nil {
		b.cells = m.makeCells(len(b.text), len(b.text), b.typ.Elem())
		for i := range b.cells {
			c := &b.cells[i]
			c.value, c.created = Scalar{constant.MakeInt64(int64(b.text[i])), c.typ}, b.created
			c.setEscaped(b.escaped)
		}
	}
	return Slice{typ: b.typ, cells: b.cells[b.low:b.high:b.limit]}
}

// unchanged returns b's content, if nothing can have changed it.
func (b Bytes) unchanged() (string, bool) {
	return b.text[b.low:b.high], b.cells == nil && b.escaped == nil
}

func (m *Machine) escapeBytes(b Bytes, cause *Cause) {
	if b.cells != nil {
		m.escape(m.expand(b), cause)
	} else if b.escaped == nil {
		b.escaped = cause
		m.changed(b.created)
	}
}

// bytesOf returns the content of a slice of bytes, or why it is not known.
func (m *Machine) bytesOf(v Value) (string, *Cause) {
	if b, ok := v.(Bytes); ok && b.cells == nil {
		text, _ := b.unchanged()
		return text, b.escaped
	}
	converted := m.stringOf(m.asSlice(v), stringType)
	if text, known := AsString(converted); known {
		return text, nil
	}
	return "", m.CauseOf(converted)
}

// resliceBytes is v[low:high:limit] for a slice of bytes, within its bounds.
func resliceBytes(v Value, low, high, limit int) Value {
	switch v := v.(type) {
	case Bytes:
		v.low, v.high, v.limit = v.low+low, v.low+high, v.low+limit
		return v
	case Slice:
		v.cells = v.cells[low:high:limit]
		return v
	}
	return v
}

func isByteSlice(t *Type) bool { return t.is(sliceKind) && t.Elem().under() == basicTypes["byte"] }

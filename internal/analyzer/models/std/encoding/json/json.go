package json

import (
	"bytes"
	"io"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

func decode(text string, target any, useNumber, strict bool) error { panic("native") }
func encode(v any, escapeHTML bool) (string, error)                { panic("native") }
func compact(text string) (string, error)                          { panic("native") }
func indent(text, prefix, step string) (string, error)             { panic("native") }
func cutValue(text string) (value string, end int, err error)      { panic("native") }

type (
	Marshaler   interface{ MarshalJSON() ([]byte, error) }
	Unmarshaler interface{ UnmarshalJSON([]byte) error }
)

func Unmarshal(data []byte, target any) error { return decode(string(data), target, false, false) }

func Marshal(v any) ([]byte, error) { return toBytes(encode(v, true)) }

func MarshalIndent(v any, prefix, step string) ([]byte, error) {
	text, err := encode(v, true)
	if err != nil {
		return nil, err
	}
	return toBytes(indent(text, prefix, step))
}

func toBytes(text string, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return []byte(text), nil
}

func Compact(out *bytes.Buffer, data []byte) error {
	text, err := compact(string(data))
	out.WriteString(text)
	return err
}

func Indent(out *bytes.Buffer, data []byte, prefix, step string) error {
	text, err := indent(string(data), prefix, step)
	out.WriteString(text)
	return err
}

type Number string

func (n Number) String() string            { return string(n) }
func (n Number) Int64() (int64, error)     { return strconv.ParseInt(string(n), 10, 64) }
func (n Number) Float64() (float64, error) { return strconv.ParseFloat(string(n), 64) }

type RawMessage []byte

func (m RawMessage) MarshalJSON() ([]byte, error) {
	if m == nil {
		return []byte("null"), nil
	}
	return m, nil
}

func (m *RawMessage) UnmarshalJSON(data []byte) error {
	if cap(*m) > 0 {
		data = append((*m)[:0], data...)
	} else {
		data = []byte(string(data))
	}
	*m = data
	return nil
}

// A Decoder takes all of its input when it is first used.
type Decoder struct {
	source            io.Reader
	rest              string
	useNumber, strict bool
}

func NewDecoder(r io.Reader) *Decoder { return &Decoder{source: r} }

func (d *Decoder) UseNumber()             { d.useNumber = true }
func (d *Decoder) DisallowUnknownFields() { d.strict = true }

func (d *Decoder) start() {
	if d.source != nil {
		content, err := io.ReadAll(d.source)
		if d.source, d.rest = nil, string(content); err != nil {
			d.rest = intrinsic.Unknown[string]("JSON that cannot be read")
		}
	}
}

func (d *Decoder) More() bool {
	d.start()
	next := strings.TrimLeft(d.rest, " \t\r\n")
	return next != "" && next[0] != ']' && next[0] != '}'
}

func (d *Decoder) Decode(target any) error {
	d.start()
	value, end, err := cutValue(d.rest)
	if err != nil {
		return err
	}
	d.rest = d.rest[end:]
	return decode(value, target, d.useNumber, d.strict)
}

type Encoder struct {
	out          io.Writer
	prefix, step string
	escapeHTML   bool
}

func NewEncoder(w io.Writer) *Encoder { return &Encoder{out: w, escapeHTML: true} }

func (e *Encoder) SetEscapeHTML(on bool)         { e.escapeHTML = on }
func (e *Encoder) SetIndent(prefix, step string) { e.prefix, e.step = prefix, step }

func (e *Encoder) Encode(v any) error {
	text, err := encode(v, e.escapeHTML)
	if err == nil && e.prefix+e.step != "" {
		text, err = indent(text, e.prefix, e.step)
	}
	if err == nil {
		_, err = e.out.Write([]byte(text + "\n"))
	}
	return err
}

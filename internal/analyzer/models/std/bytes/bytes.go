package bytes

import (
	"io"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/text"
)

type (
	builder = text.Builder
	reader  = text.Reader
)

type Reader struct {
	reader
	source []byte
}

func NewReader(b []byte) *Reader { return &Reader{text.NewReader(string(b)), b} }

// rest returns what is left to read, as the source has it now.
func (r *Reader) rest() *text.Reader {
	r.reader = text.NewReader(string(r.source[len(r.source)-r.Len():]))
	return &r.reader
}

func (r *Reader) Read(p []byte) (int, error)         { return r.rest().Read(p) }
func (r *Reader) WriteTo(w io.Writer) (int64, error) { return write(w, text.Take(r.rest(), r.Len())) }

func write(w io.Writer, s string) (int64, error) {
	if s == "" {
		return 0, nil
	}
	n, err := w.Write([]byte(s))
	return int64(n), err
}

// A Buffer keeps no array, so the slices that go in and come out are copies.
type Buffer struct {
	builder
	// lent are the slices that came out. The real ones are overwritten once the buffer is used again.
	lent [][]byte
}

func NewBuffer(b []byte) *Buffer { return NewBufferString(string(b)) }

func NewBufferString(s string) *Buffer {
	b := &Buffer{}
	b.keep(s)
	return b
}

func (b *Buffer) keep(s string) {
	b.Reset()
	_, _ = b.WriteString(s)
}

func (b *Buffer) String() string {
	if b == nil {
		return "<nil>"
	}
	return b.builder.String()
}

func (b *Buffer) Bytes() []byte {
	content := []byte(b.String())
	b.lent = append(b.lent, content)
	return content
}

func (b *Buffer) Reset() {
	if b.lent != nil {
		intrinsic.Escape(b.lent, "the bytes of a buffer that is used again")
		b.lent = nil
	}
	b.builder.Reset()
}

func (b *Buffer) Truncate(n int) { b.keep(b.String()[:n]) }

func (b *Buffer) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	r := text.NewReader(b.String())
	n, err := r.Read(p)
	b.keep(text.Rest(&r))
	return n, err
}

func (b *Buffer) ReadString(delimiter byte) (string, error) {
	r := text.NewReader(b.String())
	line, err := text.TakeLine(&r, delimiter)
	b.keep(text.Rest(&r))
	return line, err
}

func (b *Buffer) ReadFrom(r io.Reader) (int64, error) {
	content, err := io.ReadAll(r)
	n, _ := b.Write(content)
	return int64(n), err
}

func (b *Buffer) WriteTo(w io.Writer) (int64, error) {
	content := b.String()
	b.Reset()
	return write(w, content)
}

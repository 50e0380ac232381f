// Package text holds the strings behind the models of builders, buffers and readers.
package text

import (
	"io"
	"io/fs"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

// A Builder is a string that grows in linear time.
type Builder struct {
	text string
	size int
}

func (b *Builder) Grow(int)       {}
func (b *Builder) Len() int       { return b.size }
func (b *Builder) Reset()         { b.text, b.size = "", 0 }
func (b *Builder) String() string { return intrinsic.Finish(b.text) }

func (b *Builder) WriteString(s string) (int, error) {
	b.text, b.size = intrinsic.Append(b.text, s), b.size+len(s)
	return len(s), nil
}

func (b *Builder) Write(p []byte) (int, error)   { return b.WriteString(string(p)) }
func (b *Builder) WriteRune(r rune) (int, error) { return b.WriteString(string(r)) }

func (b *Builder) WriteByte(c byte) error {
	_, err := b.WriteString(string([]byte{c}))
	return err
}

// A Reader is a string that shrinks as it is read.
type Reader struct{ rest string }

// NewReader returns a reader of s.
func NewReader(s string) Reader { return Reader{s} }

func (r *Reader) Len() int { return len(r.rest) }

func (r *Reader) Read(p []byte) (int, error) {
	if r.rest == "" {
		return 0, io.EOF
	}
	return copy(p, Take(r, len(p))), nil
}

// Take reads at most n bytes.
func Take(r *Reader, n int) (taken string) {
	n = min(n, len(r.rest))
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

// TakeLine reads up to and including a byte, or else to the end.
func TakeLine(r *Reader, delimiter byte) (string, error) {
	if i := strings.IndexByte(r.rest, delimiter); i >= 0 {
		return Take(r, i+1), nil
	}
	return Take(r, r.Len()), io.EOF
}

// Rest returns what has not been read.
func Rest(r *Reader) string { return r.rest }

// A File is an open embedded file.
type File struct {
	Reader
	Info fs.FileInfo
}

func (f *File) Stat() (fs.FileInfo, error) { return f.Info, nil }
func (f *File) Close() error               { return nil }

package strings

import (
	"io"
	"iter"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/text"
)

type (
	builder = text.Builder
	reader  = text.Reader
)

type Builder struct{ builder }

type Reader struct{ reader }

func NewReader(s string) *Reader { return &Reader{text.NewReader(s)} }

func (r *Reader) WriteTo(w io.Writer) (int64, error) {
	if r.Len() == 0 {
		return 0, nil
	}
	n, err := io.WriteString(w, text.Take(&r.reader, r.Len()))
	return int64(n), err
}

func Repeat(s string, count int) string {
	if count < 0 {
		panic("strings: negative Repeat count")
	} else if count == 0 {
		return ""
	}
	half := Repeat(s, count/2)
	if count%2 == 1 {
		return half + half + s
	}
	return half + half
}

func SplitSeq(s, separator string) iter.Seq[string] { return each(strings.Split(s, separator)) }
func FieldsSeq(s string) iter.Seq[string]           { return each(strings.Fields(s)) }

func Lines(s string) iter.Seq[string] {
	lines := strings.SplitAfter(s, "\n")
	if last := len(lines) - 1; lines[last] == "" {
		lines = lines[:last]
	}
	return each(lines)
}

// each is slices.Values without the cost of inferring types.
func each(parts []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, part := range parts {
			if !yield(part) {
				return
			}
		}
	}
}

package strings

import (
	"iter"
	"slices"
	"strings"
)

type Builder struct{ text string }

func (b *Builder) Grow(int)                      {}
func (b *Builder) Len() int                      { return len(b.text) }
func (b *Builder) Reset()                        { b.text = "" }
func (b *Builder) String() string                { return b.text }
func (b *Builder) Write(p []byte) (int, error)   { return b.WriteString(string(p)) }
func (b *Builder) WriteRune(r rune) (int, error) { return b.WriteString(string(r)) }

func (b *Builder) WriteByte(c byte) error {
	b.text += string([]byte{c})
	return nil
}

func (b *Builder) WriteString(s string) (int, error) {
	b.text += s
	return len(s), nil
}

func Repeat(s string, count int) string {
	if count <= 0 {
		return ""
	}
	half := Repeat(s, count/2)
	if count%2 == 1 {
		return half + half + s
	}
	return half + half
}

func Map(mapping func(rune) rune, s string) string {
	mapped := ""
	for _, r := range s {
		if r := mapping(r); r >= 0 {
			mapped += string(r)
		}
	}
	return mapped
}

func SplitSeq(s, separator string) iter.Seq[string] {
	return slices.Values(strings.Split(s, separator))
}
func FieldsSeq(s string) iter.Seq[string] { return slices.Values(strings.Fields(s)) }

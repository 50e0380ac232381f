// Package escape keeps text from a provider's source as text, wherever it is written.
package escape

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tfreg/tfreg/internal/library/typename"
)

// Text spells out as Go does whatever a terminal would not print as it is: line
// breaks, escapes, marks that reorder text, and bytes that are not UTF-8.
func Text(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r == utf8.RuneError || !strconv.IsPrint(r) }) {
		return s
	}
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if r != utf8.RuneError && strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		}
		s = s[size:]
	}
	return b.String()
}

// Name leaves a valid type name as it is, and quotes any other as Go does, so
// that it is one visible word.
func Name(s string) string {
	if typename.Validate(s) == nil {
		return Text(s)
	}
	return strconv.Quote(s)
}

// Cell is Text that a spreadsheet does not take for a formula.
func Cell(s string) string {
	s = Text(s)
	if strings.IndexAny(strings.TrimLeft(s, " "), "=+-@") == 0 {
		return "'" + s
	}
	return s
}

// Code is Text as a Markdown code span, in which no markup, link or mention is live.
func Code(s string) string {
	s = Text(s)
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	// Markdown strips one space from both ends, and has no empty span.
	if s == "" || s != strings.Trim(s, "` ") {
		s = " " + s + " "
	}
	return fence + s + fence
}

// Prose is Text for Markdown, for a sentence of regcheck's own in which all text from
// the provider is quoted. Each quotation becomes a code span.
func Prose(s string) string {
	var b strings.Builder
	for {
		i := strings.IndexByte(s, '"')
		if i < 0 {
			return b.String() + Text(s)
		}
		b.WriteString(Text(s[:i]))
		quoted, err := strconv.QuotedPrefix(s[i:])
		if err != nil {
			return b.String() + Code(s[i:])
		}
		text, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it.
		b.WriteString(Code(cmp.Or(text, quoted)))
		s = s[i+len(quoted):]
	}
}

// TableCode is Code for a cell of a Markdown table, which a pipe would end.
func TableCode(s string) string {
	return strings.ReplaceAll(Code(s), "|", `\|`)
}

package load

import "bytes"

// A Use says what the code around a variable's name does with it.
type Use int

// The uses, from the most harmless.
const (
	// Inspected is the operand of len or of a comparison.
	Inspected Use = iota
	// Indexed is the read of elements.
	Indexed
	// Copied is any other read, or a call: what the value refers to may change.
	Copied
	// Written is an assignment to it or into it, or the taking of its address.
	Written
)

// Use tells, from the text alone, how an identifier is used. The use is of
// what the selectors that follow the identifier lead to.
func (s Span) Use() (use Use, selectors []string) {
	before := s.beforeName()
	sc := scanner{src: s.File.Src, off: s.End}
	for sc.accept('.') {
		selectors = append(selectors, sc.word())
	}
	for use = Copied; sc.accept('['); use = Indexed {
		sc.rest(false)
		sc.accept(']')
		for sc.accept('.') {
			sc.word()
		}
	}
	switch after := sc.src[sc.off:]; {
	case bytes.HasSuffix(before, []byte("&")) && !bytes.HasSuffix(before, []byte("&&")), assigns(after):
		use = Written
	case bytes.HasPrefix(after, []byte("(")):
		use = Copied
	case bytes.HasSuffix(before, []byte("len(")), bytes.HasPrefix(after, []byte("==")), bytes.HasPrefix(after, []byte("!=")):
		use = Inspected
	case bytes.HasSuffix(before, []byte("range")):
		use = Indexed
	}
	return use, selectors
}

// assigns reports whether text, which follows an operand, assigns to that operand.
func assigns(text []byte) bool {
	if bytes.HasPrefix(text, []byte("++")) || bytes.HasPrefix(text, []byte("--")) {
		return true
	}
	if bytes.HasPrefix(text, []byte(",")) || bytes.HasPrefix(text, []byte(")")) {
		// Other operands of the same assignment may follow.
		for len(text) > 0 && (isWord(text[0]) || bytes.IndexByte([]byte(",.*[]()\" \t"), text[0]) >= 0) {
			text = text[1:]
		}
	}
	operator := text[:len(text)-len(bytes.TrimLeft(text, "+-*/%&|^<>="))]
	switch string(operator[:min(len(operator), 2)]) {
	case "==", "<=", ">=":
		return false
	}
	return bytes.Contains(operator, []byte("="))
}

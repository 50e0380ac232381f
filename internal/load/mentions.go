package load

import (
	"bytes"
	"go/token"
	"slices"
)

// A nameFilter is a Bloom filter of the identifiers in a file.
type nameFilter [128]uint64

func addToHash(hash uint32, c byte) uint32 { return hash*31 + uint32(c) }

func hashOf(name string) (hash uint32) {
	for i := range len(name) {
		hash = addToHash(hash, name[i])
	}
	return hash
}

// bits picks the two bits, of one word, that stand for a hash.
func (f *nameFilter) bits(hash uint32) (*uint64, uint64) {
	hash *= 0x9E3779B1
	return &f[hash>>25], 1<<(hash>>19&63) | 1<<(hash>>13&63)
}

func (f *nameFilter) add(hash uint32) {
	word, bits := f.bits(hash)
	*word |= bits
}

// MayMention reports whether the file may hold an identifier outside its
// imports and declared names. It is quick, and errs only towards yes.
func (f *File) MayMention(name string) bool {
	word, bits := f.names.bits(hashOf(name))
	return *word&bits == bits
}

// Find returns the places in a span of code where an identifier stands.
func (s Span) Find(name string) []Span {
	if !bytes.Contains(s.Text(), []byte(name)) {
		return nil
	}
	sc := scanner{src: s.File.Src[:s.End], off: s.Start, watch: hashOf(name)}
	for ; sc.off < s.End; sc.off++ {
		sc.rest(false)
	}
	var found []Span
	for _, start := range sc.hits {
		end := start + len(name)
		if end <= s.End && string(sc.src[start:end]) == name && (end == s.End || !isWord(sc.src[end])) {
			found = append(found, Span{s.File, start, end})
		}
	}
	return found
}

// Mentions returns the places, in the source read so far, that may refer to a
// package-level name. It goes by spelling, so a local of that name counts too.
func (p *Program) Mentions(importPath, name string) []Span {
	var found []Span
	if pkg := p.packages[importPath]; pkg != nil && !pkg.IsModel() {
		found = search(pkg.Files, name, func(s Span) bool { return !s.IsSelected() })
	}
	if !token.IsExported(name) {
		return found
	}
	return append(found, search(p.importers[importPath], name, func(s Span) bool {
		qualifier := "."
		if s.IsSelected() {
			qualifier = s.qualifier()
		}
		return slices.ContainsFunc(s.File.Imports, func(imp Import) bool {
			return imp.Path == importPath && (imp.Name == qualifier || imp.Name == "" && p.PackageName(importPath) == qualifier)
		})
	})...)
}

// MethodMentions returns the places that select a field or method of a name.
func (p *Program) MethodMentions(name string) []Span {
	return search(p.files, name, func(s Span) bool {
		if !s.IsSelected() {
			return false
		}
		// A qualifier with an import's name may be a local that hides the import.
		importPath, imported := s.File.ImportNamed(s.qualifier())
		pkg := p.packages[importPath]
		return !imported || pkg == nil || pkg.Lookup(name) == nil
	})
}

func search(files []*File, name string, keep func(Span) bool) []Span {
	var found []Span
	for _, file := range files {
		if !file.MayMention(name) {
			continue
		}
		for _, decl := range file.Decls {
			for _, span := range decl.Find(name) {
				if span.Start != decl.nameAt && keep(span) {
					found = append(found, span)
				}
			}
		}
	}
	return found
}

// Reach finds all the code that may lead to some places: their declarations,
// those that mention these, and so on. For each, it returns the
// places that lead on, in order.
func (p *Program) Reach(places []Span) map[*Decl][]Span {
	reach := map[*Decl][]Span{}
	methods := map[string]bool{}
	for queue := slices.Clone(places); len(queue) > 0; queue = queue[1:] {
		decl := queue[0].Decl()
		if reach[decl] = append(reach[decl], queue[0]); len(reach[decl]) > 1 {
			continue
		}
		for _, name := range decl.Names {
			switch {
			case decl.Receiver != "" && !methods[name]:
				methods[name] = true
				queue = append(queue, p.MethodMentions(name)...)
			case decl.Receiver == "" && decl.Tok != token.TYPE && decl.File.Package.Lookup(name) == decl:
				queue = append(queue, p.Mentions(decl.File.Package.Path, name)...)
			}
		}
	}
	for _, places := range reach {
		slices.SortFunc(places, func(a, b Span) int { return a.Start - b.Start })
	}
	return reach
}

func (s Span) before() []byte { return bytes.TrimRight(s.File.Src[:s.Start], " \t\r\n") }

// IsSelected reports whether a dot leads to the identifier.
func (s Span) IsSelected() bool {
	before := s.before()
	if !bytes.HasSuffix(before, []byte(".")) || bytes.HasSuffix(before, []byte("...")) {
		return false
	}
	if bytes.IndexByte(s.File.Src[len(before):s.Start], '\n') < 0 {
		return true
	}
	// A dot on an earlier line may be the full stop of a comment.
	return !bytes.Contains(before[bytes.LastIndexByte(before, '\n')+1:], []byte("//"))
}

// qualifier returns the word before the dot of a selected identifier.
func (s Span) qualifier() string { return string(s.qualified().Text()) }

func (s Span) qualified() Span {
	word := Span{File: s.File, Start: len(s.before()) - 1}
	word.End = len(word.before())
	for word.Start = word.End; word.Start > 0 && isWord(s.File.Src[word.Start-1]); {
		word.Start--
	}
	return word
}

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
	before := s.before()
	if s.IsSelected() {
		before = s.qualified().before()
	}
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

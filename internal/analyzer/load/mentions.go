package load

import (
	"bytes"
	"cmp"
	"go/token"
	"iter"
	"slices"
	"strings"
)

// A nameFilter is a Bloom filter of the identifiers in a file.
type nameFilter []uint64

func newNameFilter(fileSize int) nameFilter { return make(nameFilter, 8+fileSize/256) }

func addToHash(hash uint32, c byte) uint32 { return hash*31 + uint32(c) }

func hashOf(name string) (hash uint32) {
	for i := range len(name) {
		hash = addToHash(hash, name[i])
	}
	return hash
}

// inFold returns the hash under which a filter also has a word that stands in a literal which may be folded.
func inFold(hash uint32) uint32 { return addToHash(hash, '{') }

// bits picks the two bits, of one word, that stand for a hash.
func (f nameFilter) bits(hash uint32) (*uint64, uint64) {
	hash *= 0x9E3779B1
	return &f[uint64(hash)*uint64(len(f))>>32], 1<<(hash>>12&63) | 1<<(hash>>6&63)
}

func (f nameFilter) add(hash uint32) {
	word, bits := f.bits(hash)
	*word |= bits
}

func (f nameFilter) has(hash uint32) bool {
	if f == nil {
		return false // The file could not be read.
	}
	word, bits := f.bits(hash)
	return *word&bits == bits
}

// MayMention reports whether the file may hold an identifier outside its
// imports and declared names. It is quick, and errs only towards yes.
func (f *File) MayMention(name string) bool { return f.names.has(hashOf(name)) }

// MaySetEnvironment reports whether a package that is at hand, or one of its module that it leads to, mentions os.Setenv.
func (p *Program) MaySetEnvironment(importPath string) bool {
	mentions := func(f *File) bool { return f.MayMention("Setenv") && len(f.mentions("os", "Setenv")) > 0 }
	for queue, i := []string{importPath}, 0; i < len(queue); i++ {
		pkg := p.Package(queue[i])
		if pkg == nil {
			continue
		} else if slices.ContainsFunc(pkg.Files, mentions) {
			return true
		}
		for _, imported := range pkg.Imports {
			if p.ModuleOf(imported) == pkg.Module && !slices.Contains(queue, imported) {
				queue = append(queue, imported)
			}
		}
	}
	return false
}

// Find returns the places in a span of code where an identifier stands.
func (s Span) Find(name string) []Span { return s.find(name, func(Span) bool { return true }) }

func (s Span) find(name string, keep func(Span) bool) []Span {
	var found []Span
	src, word, anchor := s.File.Src, []byte(name), rarestByte(name)
	for start := s.Start; ; start += len(word) {
		i := indexFrom(src[start:s.End], word, anchor)
		if i < 0 {
			break
		}
		start += i
		if end := start + len(word); (start == 0 || !isWord(src[start-1])) && (end == len(src) || !isWord(src[end])) && keep(Span{s.File, start, end}) {
			found = append(found, Span{s.File, start, end})
		}
	}
	// Only now is it worth telling code from strings and comments.
	sc := scanner{src: src, off: s.Start}
	return slices.DeleteFunc(found, func(word Span) bool {
		sc.skipTo(word.Start)
		return sc.off > word.Start
	})
}

// indexFrom is bytes.Index, which looks for the word's byte at anchor first.
func indexFrom(text, word []byte, anchor int) int {
	for at := anchor; at < len(text); at++ {
		i := bytes.Index(text[at:], word[anchor:])
		if i < 0 {
			break
		}
		if at += i; bytes.HasPrefix(text[at-anchor:], word) {
			return at - anchor
		}
	}
	return -1
}

// rarestByte returns the index of the byte of a name that Go source is likely to have least often.
// A search is many times faster if it seldom meets its first byte.
func rarestByte(name string) (rarest int) {
	for i := range len(name) {
		if rarity[name[i]] > rarity[name[rarest]] {
			rarest = i
		}
	}
	return rarest
}

var rarity = func() (table [256]uint8) {
	const commonestFirst = "etrainoscludmpfhgb_SATRCIEPDvy"
	for c := range table {
		table[c] = uint8(strings.IndexByte(commonestFirst, byte(c))) // Any other byte is rarest.
	}
	return table
}()

// Mentions returns the places, in the source read so far, that may refer to a
// package-level name. It goes by spelling, so a local of that name counts too.
func (p *Program) Mentions(importPath, name string) []Span {
	// Each evaluation of a program asks for the same names.
	key := mentionsKey{importPath, name, p.known(importPath), len(p.importersOf(importPath))}
	found, isKnown := p.mentions.Load(key)
	if !isKnown {
		found = p.searchMentions(importPath, name)
		p.mentions.Store(key, found)
	}
	return slices.Clone(found.([]Span))
}

// A mentionsKey is a name, and how much has been read of the source that may mention it.
type mentionsKey struct {
	importPath, name string
	pkg              *Package
	importers        int
}

func (p *Program) searchMentions(importPath, name string) []Span {
	var files []*File
	if pkg := p.known(importPath); pkg != nil && !pkg.IsModel() {
		files = p.filesWith(searchKey{importPath, false}, pkg.Files, name)
	}
	if token.IsExported(name) {
		files = append(files, p.filesWith(searchKey{importPath, true}, p.importersOf(importPath), name)...)
	}
	type result struct {
		file  *File
		found []Span
	}
	results := make([]*result, len(files))
	for i, file := range files {
		results[i] = &result{file: file}
	}
	Each(results, func(r *result) { r.found = r.file.mentions(importPath, name) })
	var found []Span
	for _, r := range results {
		found = append(found, r.found...)
	}
	return found
}

func (f *File) mentions(importPath, name string) (found []Span) {
	if f.Package.Path == importPath {
		return f.qualifiedMentions(".", name)
	}
	for _, imp := range f.Imports {
		if imp.Path == importPath && imp.Name != "_" {
			found = append(found, f.qualifiedMentions(cmp.Or(imp.Name, f.program.PackageName(importPath)), name)...)
		}
	}
	return found
}

// searchesWorthAnIndex is about how many searches of a file cost as much as indexing its words.
const searchesWorthAnIndex = 64

// declsWith returns the declarations that may hold a word. Generated files with
// hundreds of variables are searched for each, and so get an index.
func (f *File) declsWith(word string) []*Decl {
	if f.searches.Add(1) < searchesWorthAnIndex {
		return f.Decls
	}
	f.wordsSet.Do(func() {
		f.words = map[uint32][]*Decl{}
		for _, decl := range f.Decls {
			for hash := range wordHashes(decl.Text()) {
				if decls := f.words[hash]; len(decls) == 0 || decls[len(decls)-1] != decl {
					f.words[hash] = append(decls, decl)
				}
			}
		}
	})
	return f.words[hashOf(word)]
}

// textsWith yields the parts of declarations that may hold a word. Large literals are most of a provider's text, and seldom do.
func (f *File) textsWith(word string) iter.Seq2[*Decl, Span] {
	return func(yield func(*Decl, Span) bool) {
		mayBeFolded := f.names.has(inFold(hashOf(word)))
		for _, decl := range f.declsWith(word) {
			start := decl.Start
			for i := 0; !mayBeFolded && i < len(decl.folds); i++ {
				if !yield(decl, Span{f, start, decl.folds[i].start}) {
					return
				}
				start = decl.folds[i].end
			}
			if !yield(decl, Span{f, start, decl.End}) {
				return
			}
		}
	}
}

// qualifiedMentions finds qualifier.name or, if the qualifier is a dot, the bare name.
func (f *File) qualifiedMentions(qualifier, name string) []Span {
	var found []Span
	for decl, text := range f.textsWith(name) {
		if qualifier == "." {
			found = append(found, text.find(name, func(s Span) bool { return s.Start != decl.nameAt && !s.IsSelected() })...)
			continue
		}
		// The package's name is rarer than most of the names in it.
		selected := func(s Span) Span {
			sc := scanner{src: f.Src, off: s.End}
			if !sc.accept('.') || sc.word() != name {
				return Span{}
			}
			return Span{f, sc.off - len(name), sc.off}
		}
		for _, s := range text.find(qualifier, func(s Span) bool { return selected(s).File != nil }) {
			found = append(found, selected(s))
		}
	}
	return found
}

func (s Span) before() []byte { return bytes.TrimRight(s.File.Src[:s.Start], " \t\r\n") }

// beforeName returns what stands before a plain or qualified name.
func (s Span) beforeName() []byte {
	if s.IsSelected() {
		return s.qualified().before()
	}
	return s.before()
}

// IsReceiver reports whether an identifier is in the receiver of a method.
func (s Span) IsReceiver() bool { return s.Start < s.Decl().nameAt }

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

// qualified returns the word before the dot of a selected identifier.
func (s Span) qualified() Span {
	word := Span{File: s.File, Start: len(s.before()) - 1}
	word.End = len(word.before())
	for word.Start = word.End; word.Start > 0 && isWord(s.File.Src[word.Start-1]); {
		word.Start--
	}
	return word
}

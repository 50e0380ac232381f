package load

import (
	"bytes"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// DirectivePrefix starts the comments that are addressed to regcheck.
const DirectivePrefix = "//regcheck:"

var bom = []byte("\uFEFF")

// scan indexes the file's top level.
func (f *File) scan() error {
	f.names = newNameFilter(len(f.Src))
	s := scanner{src: f.Src, names: f.names}
	f.clause = s.clause()
	s.broken = s.broken || f.clause == ""
	for s.separators(); !s.broken && s.off < len(s.src); s.separators() {
		start := s.off
		switch tok := token.Lookup(s.word()); tok {
		case token.FUNC:
			f.scanFunc(&s, start)
		case token.IMPORT:
			f.Imports = slices.Grow(f.Imports, s.linesOfGroup())
			s.specs(func() { f.scanImport(&s) })
		case token.VAR, token.TYPE:
			s.specs(func() {
				decl := &Decl{Tok: tok, Span: Span{f, s.off, 0}, nameAt: s.off, Embeds: s.embeds}
				decl.Names = s.spec()
				f.add(&s, decl)
			})
		case token.CONST:
			// The constants of a group depend on their place in it, so it stays whole.
			decl := &Decl{Tok: tok, Span: Span{f, start, 0}, nameAt: start}
			s.specs(func() { decl.Names = append(decl.Names, s.spec()...) })
			f.add(&s, decl)
		default:
			s.broken = true
		}
	}
	for _, start := range s.directives {
		f.Directives = append(f.Directives, Span{f, start, (&scanner{src: f.Src}).comment(start)})
	}
	if !s.broken {
		return nil
	}
	if err := f.syntaxError(); err != nil {
		return err
	}
	return &Error{Span{File: f, Start: min(s.off, len(s.src))}.Position(), "cannot read the declaration here"}
}

func (f *File) add(s *scanner, decl *Decl) {
	decl.End, decl.folds = s.off, s.folds
	s.folds, s.embeds = nil, nil
	f.Decls = append(f.Decls, decl)
}

func (f *File) scanFunc(s *scanner, start int) {
	decl := &Decl{Tok: token.FUNC, Span: Span{f, start, 0}}
	if s.accept('(') {
		// The receiver's type is its last word outside square brackets.
		for depth := 1; depth > 0 && !s.broken; {
			switch word := s.word(); {
			case word != "" && !decl.isGeneric:
				decl.Receiver = word
			case word == "" && s.accept('*'):
				decl.PointerReceiver = true
			case word != "", s.accept(','), s.accept(']'):
			case s.accept('['):
				decl.isGeneric = true
			case s.accept('('):
				depth++
			case s.accept(')'):
				depth--
			default:
				s.broken = true
			}
		}
	}
	s.space()
	decl.nameAt = s.off
	decl.Names = []string{s.word()}
	s.broken = s.broken || decl.Names[0] == ""
	after := scanner{src: s.src, off: s.off}
	decl.isGeneric = decl.isGeneric || after.accept('[')
	s.rest(false)
	decl.bodyAt = s.brace
	f.add(s, decl)
}

func (f *File) scanImport(s *scanner) {
	imp := Import{Span: Span{File: f, Start: s.off}}
	if imp.Name = s.word(); imp.Name == "" && s.accept('.') {
		imp.Name = "."
	}
	s.space()
	start := s.off
	if start < len(s.src) && (s.src[start] == '"' || s.src[start] == '`') {
		s.off = s.quoted(start)
	}
	path := bytes.Trim(s.src[start:s.off], "\"`")
	if len(path) == 0 || bytes.ContainsAny(path, "\\\r") {
		unquoted, err := strconv.Unquote(string(s.src[start:s.off]))
		path, s.broken = []byte(unquoted), s.broken || err != nil
	}
	imp.target, imp.End = f.program.targetOf(path), s.off
	imp.Path = imp.target.path
	f.Imports = append(f.Imports, imp)
}

// A scanner passes over Go text many times faster than go/scanner does, by
// telling apart only words, brackets, strings and comments.
type scanner struct {
	src    []byte
	off    int
	broken bool

	// names, if set, receives every identifier.
	names nameFilter
	// foldsComments makes the folds those of line comments, and not of literals.
	foldsComments bool

	// brace is the offset of the latest opening brace outside all brackets.
	brace      int
	folds      []fold
	directives []int
	embeds     []string // the patterns of the //go:embed lines since the last declaration
}

// clause reads the package clause, and returns its name.
func (s *scanner) clause() string {
	if bytes.HasPrefix(s.src, bom) {
		s.off = len(bom)
	}
	if s.word() != "package" {
		return ""
	}
	return s.word()
}

// specs calls spec for each spec of a declaration, grouped or not.
func (s *scanner) specs(spec func()) {
	if !s.accept('(') {
		spec()
		return
	}
	for s.separators(); !s.broken && !s.accept(')'); s.separators() {
		spec()
	}
}

// linesOfGroup estimates how many specs the group that starts here has.
func (s *scanner) linesOfGroup() int {
	if !bytes.HasPrefix(s.src[s.off:], []byte(" (")) {
		return 1
	}
	group, _, _ := bytes.Cut(s.src[s.off:], []byte(")"))
	return bytes.Count(group, []byte("\n\t"))
}

// spec reads a spec, and returns the names that it declares.
func (s *scanner) spec() []string {
	var names []string
	for {
		name := s.word()
		names, s.broken = append(names, name), s.broken || name == "" || token.IsKeyword(name)
		end, directives := s.off, s.directives
		if s.broken || !s.accept(',') {
			s.off, s.directives = end, directives
			s.rest(true)
			return names
		}
	}
}

func (s *scanner) accept(c byte) bool {
	s.space()
	if s.off == len(s.src) || s.src[s.off] != c {
		return false
	}
	s.off++
	return true
}

func (s *scanner) word() string {
	s.space()
	start := s.off
	for s.off < len(s.src) && isWord(s.src[s.off]) {
		s.off++
	}
	return string(s.src[start:s.off])
}

func (s *scanner) separators() {
	for s.accept(';') {
		continue
	}
}

// space passes over white space and comments.
func (s *scanner) space() {
	for s.off < len(s.src) {
		if class := classes[s.src[s.off]]; class == blank || class == newline {
			s.off++
		} else if end := s.comment(s.off); end > s.off {
			s.off = end
		} else {
			return
		}
	}
}

// comment returns the end of the comment that starts at i, or i.
func (s *scanner) comment(i int) int {
	text := s.src[i:]
	switch {
	case len(text) < 2 || text[0] != '/':
		return i
	case text[1] == '/':
		if n := bytes.IndexByte(text, '\n'); n >= 0 {
			text = text[:n]
		}
		if bytes.HasPrefix(text, []byte(DirectivePrefix)) {
			s.directives = append(s.directives, i)
		} else if patterns, ok := bytes.CutPrefix(text, []byte("//go:embed")); ok && len(patterns) > 0 && classes[patterns[0]] == blank {
			s.embeds = append(s.embeds, embedPatterns(string(patterns))...)
		}
		return i + len(text)
	case text[1] == '*':
		if n := bytes.Index(text[2:], []byte("*/")); n >= 0 {
			return i + n + 4
		}
		s.broken = true
		return len(s.src)
	}
	return i
}

// quoted returns the end of the string or rune that starts at i.
func (s *scanner) quoted(i int) int {
	src, quote := s.src, s.src[i]
	for end := i + 1; ; {
		n := bytes.IndexByte(src[end:], quote)
		if n < 0 || quote != '`' && bytes.IndexByte(src[end:end+n], '\n') >= 0 {
			s.broken = true
			return len(src)
		}
		end += n + 1
		slashes := 0
		for src[end-2-slashes] == '\\' {
			slashes++
		}
		if quote == '`' || slashes%2 == 0 {
			return end
		}
	}
}

// skipTo advances to an offset, or past the string or comment that it is in.
func (s *scanner) skipTo(offset int) {
	for s.off < offset {
		switch classes[s.src[s.off]] {
		case quote:
			s.off = s.quoted(s.off)
		case slash:
			s.off = max(s.comment(s.off), s.off+1)
		default:
			s.off++
		}
	}
}

// rest passes over the rest of a declaration, spec or statement. mayEnd says
// that a newline here would end it.
func (s *scanner) rest(mayEnd bool) {
	var buffer [64]byte
	closers := buffer[:0]
	src, i := s.src, s.off
	foldStart, foldDepth := 0, -1
scan:
	for i < len(src) {
		switch c := src[i]; classes[c] {
		case blank:
			for i++; i < len(src) && classes[src[i]] == blank; {
				i++
			}
		case newline:
			if len(closers) == 0 && mayEnd {
				break scan
			}
			if i++; i < len(src) && src[i] == '<' && bytes.HasPrefix(src[i:], conflictMarker) {
				s.broken = true
			}
		case letter:
			start, hash := i, uint32(0)
			for ; i < len(src) && isWord(src[i]); i++ {
				hash = addToHash(hash, src[i])
			}
			if s.names != nil {
				if s.names.add(hash); foldDepth >= 0 {
					s.names.add(inFold(hash))
				}
			}
			if mayEnd = true; len(closers) == 0 {
				// A half-written declaration must not swallow the next one.
				mayEnd = !token.IsKeyword(string(src[start:i]))
				s.broken = s.broken || src[start-1] == '\n' && startsDeclaration.Match(src[start:min(i+80, len(src))])
			}
		case digit:
			for mayEnd = true; i < len(src) && (isWord(src[i]) || src[i] == '.'); {
				i++
			}
		case quote:
			i, mayEnd = s.quoted(i), true
		case slash:
			end := s.comment(i)
			if end == i {
				end, mayEnd = i+1, false
			} else if len(closers) == 0 && mayEnd && (src[i+1] == '/' || bytes.IndexByte(src[i:end], '\n') >= 0) {
				i = end
				break scan
			}
			if s.foldsComments && bytes.HasPrefix(src[i:end], []byte("//")) {
				s.foldComment(i, end)
			}
			i = end
		case opener:
			if c == '{' && len(closers) == 0 {
				s.brace = i
			}
			if c == '{' && foldDepth < 0 && !s.foldsComments && opensMapLiteral(src[s.off:i]) {
				foldStart, foldDepth = i+1, len(closers)
			}
			closers, i = append(closers, closerOf[c]), i+1
		case closer:
			depth := len(closers) - 1
			if depth < 0 {
				break scan
			}
			s.broken = s.broken || closers[depth] != c
			if depth == foldDepth {
				if foldDepth = -1; i-foldStart >= minFold {
					s.folds = append(s.folds, fold{foldStart, i})
				}
			}
			closers, i, mayEnd = closers[:depth], i+1, true
		default:
			if c == ';' && len(closers) == 0 {
				break scan
			}
			i, mayEnd = i+1, false
		}
	}
	s.off, s.broken = i, s.broken || len(closers) > 0
}

// foldComment leaves a line comment out, in one fold with those on the lines before it.
func (s *scanner) foldComment(start, end int) {
	if last := len(s.folds) - 1; last >= 0 && len(bytes.TrimSpace(s.src[s.folds[last].end:start])) == 0 {
		s.folds[last].end = end
	} else {
		s.folds = append(s.folds, fold{start, end})
	}
}

var startsDeclaration = regexp.MustCompile(`^(?:var|const|type|import)\s|^func\s+\w+\s*[(\[]`)

var conflictMarker = []byte("<<<<<<<")

// opensMapLiteral reports whether a brace after text opens a literal such as
// map[string]*pkg.T{...}, rather than the body of a function with that result.
func opensMapLiteral(text []byte) bool {
	i := len(text)
	for i > 0 && (isWord(text[i-1]) || text[i-1] == '.' || text[i-1] == '*') {
		i--
	}
	before, ok := bytes.CutSuffix(text[:i], []byte("map[string]"))
	if !ok || bytes.IndexByte(text[i:], '.') < 0 {
		return false
	}
	before = bytes.TrimRight(before, " \t")
	return len(before) > 0 && strings.IndexByte(":=(,", before[len(before)-1]) >= 0 || bytes.HasSuffix(before, []byte("return"))
}

type class uint8

const (
	other class = iota
	blank
	newline
	quote
	slash
	opener
	closer
	digit
	letter
)

var closerOf = [256]byte{'(': ')', '[': ']', '{': '}'}

var classes = func() (table [256]class) {
	for class, chars := range map[class]string{
		blank: " \t\r", newline: "\n", quote: "\"'`", slash: "/", opener: "([{", closer: ")]}", digit: "0123456789",
	} {
		for _, c := range []byte(chars) {
			table[c] = class
		}
	}
	for c := range table {
		if c >= 0x80 || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' {
			table[c] = letter
		}
	}
	return table
}()

func isWord(c byte) bool { return classes[c] >= digit }

package load

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"sort"
	"sync"
	"sync/atomic"
)

// A fold is left out of a parse: the inside of a literal's braces, or comments.
type fold struct{ start, end int }

// minFold is the size in bytes from which folding pays.
const minFold = 256

// A snippet is text that was put together from pieces of a file, and parsed.
type snippet struct {
	file *File
	parsed
}

// parsed is the part of a snippet that is the same in every program.
type parsed struct {
	decl   ast.Decl
	pieces []piece
	// start and end are the positions of its text.
	start, end token.Pos
}

// A piece says where an offset of a snippet is in its file.
type piece struct{ snippet, source int }

// source returns the offset in the file of a position in the snippet.
func (s *snippet) source(pos token.Pos) int {
	offset := int(pos - s.start)
	p := s.pieces[max(sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].snippet > offset })-1, 0)]
	return p.source + max(offset-p.snippet, 0)
}

// Positions are handed out in pages, so that the snippet of a node is found without a search.
const pageSize = 256

// A positionSpace counts the pages that are taken.
type positionSpace struct{ pages atomic.Int64 }

// fileSet returns a set in which a text of some size gets positions that no other text has.
func (s *positionSpace) fileSet(size int) *token.FileSet {
	pages := size/pageSize + 1
	start := (int(s.pages.Add(int64(pages))) - pages + 1) * pageSize
	fset := token.NewFileSet()
	fset.AddFile("", start-1, 0) // The next file starts after this one.
	return fset
}

// A snippetTable has the snippet of each page.
type snippetTable struct {
	mu     sync.RWMutex
	byPage []*snippet
}

func (t *snippetTable) add(s *snippet) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for page := int(s.start / pageSize); page <= int(s.end/pageSize); page++ {
		if missing := page + 1 - len(t.byPage); missing > 0 {
			t.byPage = append(t.byPage, make([]*snippet, missing)...)
		}
		t.byPage[page] = s
	}
}

func (t *snippetTable) at(pos token.Pos) *snippet {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.byPage[pos/pageSize]
}

// Span returns the text of a node.
func (p *Program) Span(node ast.Node) Span { return p.span(node.Pos(), node.End()) }

// Start returns the empty span at the start of a node. That is quicker to find than its end.
func (p *Program) Start(node ast.Node) Span {
	pos := node.Pos()
	s := p.snippets.at(pos)
	offset := s.source(pos)
	return Span{s.file, offset, offset}
}

func (p *Program) span(start, end token.Pos) Span {
	s := p.snippets.at(start)
	return Span{s.file, s.source(start), s.source(min(end, s.end)-1) + 1}
}

// textBuffers has the buffers in which snippets are put together. The parser copies what it keeps.
var textBuffers = sync.Pool{New: func() any { return new([]byte) }}

// parse parses a span, less its folds, as the one declaration that prefix starts.
func parse(prefix string, span Span, folds []fold) (ast.Decl, error) {
	size := span.End - span.Start
	for _, f := range folds {
		size -= f.end - f.start
	}
	prog, src := span.File.program, span.File.Src
	result := prog.syntaxCache.get(syntaxKey{span.File.Package.Path, span.File.Path, &src[0], span.Start, span.End, size}, func() parsed {
		buffer := textBuffers.Get().(*[]byte)
		defer textBuffers.Put(buffer)
		text, start := append(append((*buffer)[:0], "package p;"...), prefix...), span.Start
		pieces := make([]piece, 0, len(folds)+1)
		for _, f := range append(slices.Clip(folds), fold{start: span.End}) {
			pieces = append(pieces, piece{len(text), start})
			text, start = append(text, src[start:f.start]...), f.end
		}
		*buffer = text
		file, err := parser.ParseFile(prog.positions.fileSet(len(text)), "", text, parser.SkipObjectResolution)
		if err != nil || len(file.Decls) != 1 {
			return parsed{}
		}
		return parsed{file.Decls[0], pieces, file.FileStart, file.FileEnd}
	})
	if result.decl == nil {
		return nil, cmp.Or[error](span.File.syntaxError(), &Error{span.Position(), "cannot read the declaration here"})
	}
	prog.snippets.add(&snippet{span.File, result})
	return result.decl, nil
}

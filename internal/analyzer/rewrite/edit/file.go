// Package edit changes the text of a Go file at the places that its syntax tree
// gives, so that comments and layout stay. It knows nothing of Terraform.
package edit

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

const (
	bom      = "\uFEFF"
	lf, crlf = "\n", "\r\n"
)

// A Package answers what a file cannot tell about names on its own.
type Package interface {
	// Declares reports whether any file of the package declares a name.
	Declares(name string) bool
	// NameOf returns the name of an imported package.
	NameOf(importPath string) string
	// MustImport reports whether an import has to stay, as a blank one, when its last use goes.
	MustImport(importPath string) bool
}

// A File is a parsed file and the edits to make to it. Positions always refer
// to the text as it was parsed. An edit inside text that another removes is void.
type File struct {
	Path   string
	Syntax *ast.File

	pkg      Package
	original []byte
	text     string // without a BOM or CRLF
	rest     string // what follows it, and was not parsed
	lines    *token.File
	edits    []edit
	spread   map[token.Pos]bool // the lists that have been put on several lines
	imported map[string]string  // the paths of the imports, by name
	needed   map[string]string  // the names of the imports that the edits use, by path
}

type edit struct {
	start, end token.Pos
	text       string
}

// Parse parses src as the content of path.
func Parse(path string, src []byte, pkg Package) (*File, error) {
	text, fset := Normal(src), token.NewFileSet()
	syntax, err := parser.ParseFile(fset, path, text, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	f := &File{
		Path: path, Syntax: syntax, pkg: pkg, original: src, text: text, lines: fset.File(syntax.Package),
		imported: map[string]string{}, needed: map[string]string{}, spread: map[token.Pos]bool{},
	}
	for _, spec := range syntax.Imports {
		f.imported[f.importName(spec)] = pathOf(spec)
	}
	return f, nil
}

// ParseHead is Parse for edits that only add, and only up to the end of the line
// at an offset. It spares the work of parsing the declarations that follow.
func ParseHead(path string, src []byte, offset int, pkg Package) (*File, error) {
	_, rest, _ := bytes.Cut(src[offset:], []byte(lf))
	f, err := Parse(path, src[:len(src)-len(rest)], pkg)
	if err != nil {
		return Parse(path, src, pkg) // The line ends inside a declaration or a comment.
	}
	f.original, f.rest = src, Normal(rest)
	return f, nil
}

// Normal returns src without a BOM, and with LF for CRLF.
func Normal(src []byte) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(src), bom), crlf, lf)
}

// Like returns normal text with the BOM and the line ends of a model.
func Like(model, text []byte) []byte {
	if bytes.Count(model, []byte(crlf))*2 > bytes.Count(model, []byte(lf)) {
		text = bytes.ReplaceAll(text, []byte(lf), []byte(crlf))
	}
	if bytes.HasPrefix(model, []byte(bom)) {
		text = append([]byte(bom), text...)
	}
	return text
}

// Text returns a node's source.
func (f *File) Text(node ast.Node) string { return f.between(node.Pos(), node.End()) }

func (f *File) between(start, end token.Pos) string {
	return f.text[f.lines.Offset(start):f.lines.Offset(end)]
}

// Position returns a place's line and column. It pays no heed to //line comments.
func (f *File) Position(pos token.Pos) token.Position { return f.lines.PositionFor(pos, false) }

// Pos is the reverse of Position. A line that the file lacks is at its end.
func (f *File) Pos(line, column int) token.Pos {
	if line < 1 || line > f.lines.LineCount() {
		return f.Syntax.FileEnd
	}
	return f.lines.LineStart(line) + token.Pos(column-1)
}

// Replace puts text in the place of a range.
func (f *File) Replace(start, end token.Pos, text string) {
	f.edits = append(f.edits, edit{start, end, text})
}

// Insert adds text at a place, after what was inserted there before.
func (f *File) Insert(pos token.Pos, text string) { f.Replace(pos, pos, text) }

// Wrap adds text before and after a node.
func (f *File) Wrap(node ast.Node, before, after string) {
	f.Insert(node.Pos(), before)
	f.Insert(node.End(), after)
}

// InsertAfter adds text after a node and the comment that ends its line.
func (f *File) InsertAfter(node ast.Node, text string) {
	end := f.tail(node.End()).end
	if !f.endsLine(end) {
		text += "\n" // More code follows a semicolon.
	}
	f.Insert(end, text)
}

// InsertInside adds text after an opening bracket and the comment that ends its line.
func (f *File) InsertInside(open token.Pos, text string) { f.Insert(f.tail(open+1).end, text) }

// InsertBefore adds text before a node and the comments directly above it.
func (f *File) InsertBefore(node ast.Node, text string) {
	start, _ := f.lead(node.Pos())
	f.Insert(start, text)
}

// Edited reports whether there is any edit.
func (f *File) Edited() bool { return len(f.edits) > 0 }

// isRemoved reports whether an edit takes away the text at a place.
func (f *File) isRemoved(pos token.Pos) bool {
	return slices.ContainsFunc(f.edits, func(e edit) bool { return e.start <= pos && pos < e.end })
}

// Result makes the edits, adds and removes the imports that they call for, and
// formats the file. It must be the last call, and may run beside other files'.
func (f *File) Result() ([]byte, error) {
	f.fixImports()
	// At one place, insertions come first, and then the widest removal.
	slices.SortStableFunc(f.edits, func(a, b edit) int {
		if a.start == a.end || b.start == b.end {
			return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
		}
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end))
	})
	var out bytes.Buffer
	out.Grow(len(f.original) + bytes.MinRead)
	done := f.Syntax.FileStart
	for _, e := range f.edits {
		if e.start >= done {
			out.WriteString(f.between(done, e.start))
			out.WriteString(e.text)
		}
		done = max(done, e.end)
	}
	out.WriteString(f.between(done, f.Syntax.FileEnd))
	out.WriteString(f.rest)
	formatted, err := format.Source(out.Bytes())
	if err != nil {
		return nil, fmt.Errorf("%s would not parse once edited: %w", f.Path, err)
	}
	return Like(f.original, formatted), nil
}

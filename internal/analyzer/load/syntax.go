package load

import (
	"bytes"
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	goscanner "go/scanner"
	"go/token"
	"sync"
	"sync/atomic"
)

// A Decl is a top-level function, method, type, var spec or const declaration.
type Decl struct {
	Span
	// Tok is token.FUNC, TYPE, VAR or CONST.
	Tok   token.Token
	Names []string
	// Receiver is the name of a method's type.
	Receiver        string
	PointerReceiver bool
	// Embeds are the patterns of a variable's //go:embed lines.
	Embeds []string

	isGeneric     bool
	nameAt        int
	bodyAt        int // where a function's body starts, if that is within it
	folds         []fold
	parsed        atomic.Bool
	once          sync.Once
	syntax        ast.Decl
	err           error
	signatureOnce sync.Once
	signature     *ast.FuncType
	signatureErr  error
}

// Name returns the first name that d declares.
func (d *Decl) Name() string {
	if len(d.Names) == 0 {
		return ""
	}
	return d.Names[0]
}

// IsGeneric reports whether a function has type parameters, or a method's receiver has.
func (d *Decl) IsGeneric() bool { return d.isGeneric }

// RunsAtStart reports whether d is part of its package's initialization.
func (d *Decl) RunsAtStart() bool {
	return d.Tok == token.VAR || d.Tok == token.FUNC && d.Receiver == "" && d.Name() == "init"
}

// Position returns the place of d's name.
func (d *Decl) Position() token.Position { return Span{File: d.File, Start: d.nameAt}.Position() }

// Syntax parses d, once.
//
// Large map literals, which is what schemas are, are left folded: their Elts
// are empty, and Program.Elements has the real ones.
func (d *Decl) Syntax() (ast.Decl, error) {
	d.once.Do(func() {
		keyword := ""
		if d.Tok == token.VAR || d.Tok == token.TYPE {
			keyword = d.Tok.String() + " "
		}
		d.syntax, d.err = parse(keyword, d.Span, d.folds)
		d.parsed.Store(true)
	})
	return d.syntax, d.err
}

// Signature parses a function's type, and leaves a long body out.
func (d *Decl) Signature() (*ast.FuncType, error) {
	d.signatureOnce.Do(func() {
		var decl ast.Decl
		if d.bodyAt > d.Start && d.End-d.bodyAt >= minFold && !d.parsed.Load() {
			end := d.bodyAt + bytes.LastIndexByte(d.File.Src[d.bodyAt:d.End], '}')
			decl, d.signatureErr = parse("", d.Span, []fold{{d.bodyAt + 1, end}})
		} else {
			decl, d.signatureErr = d.Syntax()
		}
		if d.signatureErr == nil {
			d.signature = decl.(*ast.FuncDecl).Type
		}
	})
	return d.signature, d.signatureErr
}

// Elements returns a literal's elements, and parses them if they were folded.
func (p *Program) Elements(lit *ast.CompositeLit) ([]ast.Expr, error) {
	if len(lit.Elts) > 0 || lit.Rbrace > lit.Lbrace+1 {
		return lit.Elts, nil
	}
	span := p.span(lit.Lbrace, lit.End())
	if span.End-span.Start < minFold {
		return nil, nil
	}
	if elements, ok := p.unfolded.Load(lit); ok {
		return elements.([]ast.Expr), nil
	}
	// Comments can be most of a generated schema, and the parser is slow to pass over them.
	s := scanner{src: span.File.Src[:span.End], off: span.Start, foldsComments: p.parsesWhole.Load()}
	s.rest(false)
	decl, err := parse("var _ = T", span, s.folds)
	if err != nil {
		return nil, err
	}
	elements, _ := p.unfolded.LoadOrStore(lit, decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0].(*ast.CompositeLit).Elts)
	return elements.([]ast.Expr), nil
}

// syntaxError returns the file's first syntax error, or nil.
func (f *File) syntaxError() error {
	_, err := parser.ParseFile(token.NewFileSet(), f.Path, f.Src, parser.SkipObjectResolution)
	var list goscanner.ErrorList
	if !errors.As(err, &list) {
		return nil
	}
	if len(f.Src) == 0 {
		return &Error{token.Position{Filename: f.Path, Line: 1, Column: 1}, "syntax error: the file is empty"}
	}
	return cmp.Or[error](f.mergeConflict(), &Error{Span{File: f, Start: list[0].Pos.Offset}.Position(), "syntax error: " + list[0].Msg})
}

// mergeConflict returns an error at the file's first conflict marker, or nil.
func (f *File) mergeConflict() error {
	if i := bytes.Index(append([]byte{'\n'}, f.Src...), append([]byte{'\n'}, conflictMarker...)); i >= 0 {
		return &Error{Span{File: f, Start: i}.Position(), "unresolved merge conflict"}
	}
	return nil
}

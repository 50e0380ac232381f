package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Import returns the name by which new text can refer to a package. The result
// imports it, under another name than its own if that one is taken.
func (f *File) Import(importPath string) string {
	if name, ok := f.needed[importPath]; ok {
		return name
	}
	if spec := f.importOf(importPath); spec != nil {
		f.needed[importPath] = f.importName(spec)
	} else {
		f.needed[importPath] = Fresh(f.pkg.NameOf(importPath), f.isTaken)
	}
	return f.needed[importPath]
}

func (f *File) importOf(importPath string) *ast.ImportSpec {
	for _, spec := range f.Syntax.Imports {
		if pathOf(spec) == importPath && f.importName(spec) != "_" && f.importName(spec) != "." {
			return spec
		}
	}
	return nil
}

// isTaken reports whether a new import of a name would clash with another, hide one of Go's own, or be hidden anywhere.
func (f *File) isTaken(name string) bool {
	if f.imported[name] != "" || types.Universe.Lookup(name) != nil ||
		slices.Contains(slices.Collect(maps.Values(f.needed)), name) || f.pkg.Declares(name) {
		return true
	}
	if strings.Contains(f.text, name) {
		for node := range ast.Preorder(f.Syntax) {
			if ident, ok := node.(*ast.Ident); ok && ident.Name == name && ident.Obj != nil {
				return true
			}
		}
	}
	return false
}

func (f *File) importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return f.pkg.NameOf(pathOf(spec))
}

func pathOf(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value) // The parser has checked it.
	return importPath
}

// fixImports removes the imports whose last use was removed, and adds those that are needed.
func (f *File) fixImports() {
	unused := f.unusedImports()
	for _, spec := range f.Syntax.Imports {
		if unused[spec] && f.pkg.MustImport(pathOf(spec)) {
			unused[spec] = false
			f.Replace(spec.Pos(), spec.Path.End(), "_ "+spec.Path.Value)
		}
	}
	var missing []string
	for _, importPath := range slices.Sorted(maps.Keys(f.needed)) {
		if f.importOf(importPath) == nil {
			missing = append(missing, importPath)
		}
	}
	var block *ast.GenDecl
	last := ast.Node(f.Syntax.Name)
	for _, decl := range f.Syntax.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		kept := slices.DeleteFunc(slices.Clone(decl.Specs), func(spec ast.Spec) bool { return unused[spec.(*ast.ImportSpec)] })
		if len(kept) == 0 && len(decl.Specs) > 0 {
			f.removeButComments(decl)
			continue
		}
		for _, spec := range decl.Specs {
			if unused[spec.(*ast.ImportSpec)] {
				f.removeButComments(spec)
			}
		}
		// The comment above an import of "C" is code, and must stay there.
		if last = decl; len(kept) > 0 && pathOf(kept[0].(*ast.ImportSpec)) != "C" {
			block = &ast.GenDecl{Lparen: decl.Lparen, Rparen: decl.Rparen, Specs: kept}
		}
	}
	switch {
	case len(missing) == 0:
	case block == nil:
		f.InsertAfter(last, "\n\nimport (\n"+f.groups(missing)+")")
	default:
		f.addImports(block, missing)
	}
}

func (f *File) unusedImports() map[*ast.ImportSpec]bool {
	if !slices.ContainsFunc(f.edits, func(e edit) bool { return e.end > e.start }) {
		return nil
	}
	survives := map[string]bool{}
	for _, name := range f.Names(f.Syntax) {
		if name.Import != "" {
			qualifier := name.Expr.(*ast.SelectorExpr).X.(*ast.Ident).Name
			// Not the qualifier's place: spreading a list replaces an element's first letter.
			survives[qualifier] = survives[qualifier] || !f.isRemoved(name.Ident.Pos())
		}
	}
	unused := map[*ast.ImportSpec]bool{}
	for _, spec := range f.Syntax.Imports {
		stays, wasUsed := survives[f.importName(spec)]
		unused[spec] = wasUsed && !stays && f.needed[pathOf(spec)] != f.importName(spec)
	}
	return unused
}

func (f *File) removeButComments(node ast.Node) {
	if comments := f.Remove(node).All(); len(comments) > 0 {
		f.edits[len(f.edits)-1].text += "\n" + strings.Join(comments, "\n")
	}
}

// addImports puts each import beside the one that is most like it, where formatting sorts it.
func (f *File) addImports(block *ast.GenDecl, missing []string) {
	first, last := block.Specs[0], block.Specs[len(block.Specs)-1]
	if !block.Lparen.IsValid() {
		f.Insert(first.Pos(), "(\n")
		defer f.InsertAfter(last, "\n)")
	}
	var standard, others []string
	for _, importPath := range missing {
		var nearest ast.Spec
		most := 1
		for _, spec := range block.Specs {
			if n := likeness(importPath, pathOf(spec.(*ast.ImportSpec))); n > most || n == most && nearest == nil {
				nearest, most = spec, n
			}
		}
		switch {
		case nearest != nil:
			f.InsertAfter(nearest, "\n"+f.importLine(importPath))
		case isStandard(importPath):
			standard = append(standard, importPath)
		default:
			others = append(others, importPath)
		}
	}
	if len(standard) > 0 {
		f.InsertBefore(first, f.groups(standard)+"\n")
	}
	if len(others) > 0 {
		f.InsertAfter(last, "\n\n"+strings.TrimSpace(f.groups(others)))
	}
}

// likeness is 0 for a standard and another package, and else 1 more than the
// number of leading elements that they share.
func likeness(a, b string) int {
	if isStandard(a) != isStandard(b) {
		return 0
	}
	n, as, bs := 0, strings.Split(a, "/"), strings.Split(b, "/")
	for n < min(len(as), len(bs)) && as[n] == bs[n] {
		n++
	}
	return n + 1
}

func isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

// groups returns import lines, with the standard packages apart.
func (f *File) groups(importPaths []string) string {
	var standard, others []string
	for _, importPath := range importPaths {
		if isStandard(importPath) {
			standard = append(standard, f.importLine(importPath))
		} else {
			others = append(others, f.importLine(importPath))
		}
	}
	return strings.Trim(Lines(standard)+"\n"+Lines(others), "\n") + "\n"
}

func (f *File) importLine(importPath string) string {
	if name := f.needed[importPath]; name != path.Base(importPath) || name != f.pkg.NameOf(importPath) {
		return name + " " + strconv.Quote(importPath)
	}
	return strconv.Quote(importPath)
}

package rewrite

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// references returns the uses of a declared name, in tests and other builds too.
// For a method, it returns every selector that may name it.
func (p *project) references(decl *load.Decl) []excerpt {
	if decl.Receiver != "" {
		return selectorsIn(p.foldersThatSee(decl), decl.File.Package, decl.Name())
	}
	return referencesIn(p.foldersThatSee(decl), decl.File.Package, decl.Name())
}

func referencesIn(folders []*folder, pkg *load.Package, name string) []excerpt {
	var found []excerpt
	for _, f := range filesThatMayUse(folders, pkg, name) {
		inside := f.folder.pkg == pkg && !f.isExternalTest()
		for _, use := range f.Names(f.Syntax) {
			if use.Ident.Name == name && (use.Import == pkg.Path || inside && use.Import == "" && !use.Local) &&
				edit.Declaration(use.Ident) != use.Ident.Pos() {
				found = append(found, excerpt{f, use.Expr})
			}
		}
	}
	return found
}

// selectorsIn returns the expressions x.name in a package, and in the files that import it.
func selectorsIn(folders []*folder, pkg *load.Package, name string) []excerpt {
	var found []excerpt
	for _, f := range filesThatMayUse(folders, pkg, name) {
		for node := range ast.Preorder(f.Syntax) {
			if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == name {
				found = append(found, excerpt{f, selector})
			}
		}
	}
	return found
}

// usesOf returns the uses, in a file's own folder, of a function, method or variable that the file declares.
func (f *sourceFile) usesOf(declaration ast.Node) (uses []excerpt) {
	here, pkg := []*folder{f.folder}, f.folder.pkg
	switch decl := declaration.(type) {
	case *ast.ValueSpec:
		for _, name := range decl.Names {
			if name.Name != "_" {
				uses = append(uses, referencesIn(here, pkg, name.Name)...)
			}
		}
	case *ast.FuncDecl:
		if decl.Recv != nil {
			uses = selectorsIn(here, pkg, decl.Name.Name)
		} else if !isInit(decl) {
			uses = referencesIn(here, pkg, decl.Name.Name)
		}
	}
	return uses
}

func (p *project) foldersThatSee(decl *load.Decl) []*folder {
	if token.IsExported(decl.Name()) {
		return p.allFolders()
	}
	return []*folder{p.folderAt(decl.File.Package.Dir)}
}

// filesThatMayUse parses the files whose text could refer to a package's name.
func filesThatMayUse(folders []*folder, pkg *load.Package, name string) []*sourceFile {
	var files []*sourceFile
	for _, f := range folders {
		mayUse := func(src []byte) bool {
			return (f.pkg == pkg || bytes.Contains(src, []byte(pkg.Path+`"`))) && hasWord(src, name)
		}
		for _, file := range f.builtFiles() {
			if file.MayMention(name) && mayUse(file.Src) {
				files = append(files, f.parse(file.Path, file.Src))
			}
		}
		for path, src := range f.otherFiles() {
			if mayUse(src) {
				files = append(files, f.parse(path, src))
			}
		}
	}
	slices.SortFunc(files, func(a, b *sourceFile) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// hasWord reports whether a text has a name that is not part of a longer one.
func hasWord(src []byte, name string) bool {
	isLetter := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for start := 0; ; start++ {
		i := bytes.Index(src[start:], []byte(name))
		if i < 0 {
			return false
		}
		start += i
		before, _ := utf8.DecodeLastRune(src[:start])
		after, _ := utf8.DecodeRune(src[start+len(name):])
		if !isLetter(before) && !isLetter(after) {
			return true
		}
	}
}

// allFolders returns the folders of the provider's module, those with only tests too.
func (p *project) allFolders() []*folder {
	var all []*folder
	for layer := []*folder{p.folderAt(p.main().Module.Dir)}; len(layer) > 0; {
		load.Each(layer, (*folder).scan)
		all = append(all, layer...)
		var next []*folder
		for _, f := range layer {
			for _, dir := range f.subfolders {
				if !slices.Contains(p.prog.Nested, dir) {
					next = append(next, p.folderAt(dir))
				}
			}
		}
		layer = next
	}
	return all
}

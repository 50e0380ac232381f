package rewrite

import (
	"bytes"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// references returns the uses of a declared name, in tests and other builds too.
func (p *project) references(decl *load.Decl) []excerpt {
	pkg, name := decl.File.Package, decl.Name()
	var found []excerpt
	for _, f := range p.filesThatMayUse(pkg, name) {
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

func (p *project) filesThatMayUse(pkg *load.Package, name string) []*sourceFile {
	folders := []*folder{p.folderAt(pkg.Dir)}
	if token.IsExported(name) {
		folders = p.allFolders()
	}
	var files []*sourceFile
	for _, f := range folders {
		mayUse := func(src []byte) bool {
			return (f.pkg == pkg || bytes.Contains(src, []byte(pkg.Path+`"`))) && bytes.Contains(src, []byte(name))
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

// allFolders returns the folders of the provider's module, those with only tests too.
func (p *project) allFolders() []*folder {
	var all []*folder
	for layer := []*folder{p.folderAt(p.home.Module.Dir)}; len(layer) > 0; {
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

package load

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// WithImpliedModule lets a program from before Go modules be read. If root has a main
// package and lies in no module, the tree gains a go.mod there, and a list of what is in vendor.
func WithImpliedModule(tree filetree.Tree, root string) filetree.Tree {
	if filetree.Nearest(tree, root, "go.mod") != "" || filetree.Nearest(tree, root, "go.work") != "" {
		return tree
	}
	imports, isMain := mainImports(tree, root)
	if !isMain {
		return tree
	}
	vendor := filepath.Join(root, "vendor")
	list := []byte("\n")
	// Without a vendor folder, the list is empty.
	_ = filetree.Walk(tree, vendor, func(path string, entry filetree.Entry) error {
		entries, _ := tree.ReadDir(path)
		if !slices.ContainsFunc(entries, func(e filetree.Entry) bool { return e.Kind == filetree.File }) {
			return nil
		}
		list = fmt.Appendf(list, "# %s v0.0.0\n", filepath.ToSlash(path[len(vendor)+1:]))
		return fs.SkipDir
	})
	return filetree.Overlay(tree, map[string][]byte{
		filepath.Join(root, "go.mod"):        fmt.Appendf(nil, "module %q\n", cmp.Or(ownImportPath(tree, root, imports), filepath.Base(root))),
		filepath.Join(vendor, "modules.txt"): list,
	})
}

// mainImports returns the imports of the main package in a folder, if there is one.
func mainImports(tree filetree.Tree, dir string) (imports []string, isMain bool) {
	entries, _ := tree.ReadDir(dir)
	for _, entry := range entries {
		if !isSource(entry) {
			continue
		}
		src, _ := tree.ReadFile(filepath.Join(dir, entry.Name))
		if file, _ := parser.ParseFile(token.NewFileSet(), "", src, parser.ImportsOnly); file != nil && file.Name.Name == "main" {
			isMain = true
			for _, spec := range file.Imports {
				importPath, _ := strconv.Unquote(spec.Path.Value)
				imports = append(imports, importPath)
			}
		}
	}
	return imports, isMain
}

// ownImportPath tells a folder's import path from an import of one of its subfolders, or returns "".
func ownImportPath(tree filetree.Tree, root string, imports []string) string {
	var candidates []string
	for _, importPath := range imports {
		isVendored := filetree.IsDir(tree, filepath.Join(root, "vendor", importPath))
		for i, c := range importPath {
			if c == '/' && !isVendored && strings.Contains(importPath[:i], ".") && filetree.IsDir(tree, filepath.Join(root, importPath[i:])) {
				candidates = append(candidates, importPath[:i])
				break
			}
		}
	}
	// A library's package may share its last name with a subfolder.
	if i := slices.IndexFunc(candidates, func(path string) bool { return strings.Contains(path, "/terraform-provider-") }); i >= 0 {
		return candidates[i]
	}
	return cmp.Or(candidates...)
}

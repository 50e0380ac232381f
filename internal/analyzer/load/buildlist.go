package load

import (
	"bytes"
	"cmp"
	"fmt"
	"go/version"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// A buildList has the modules of a build, as the checkout's go.work, go.mod and
// vendor/modules.txt state them. It does not change once it is read.
type buildList struct {
	tree filetree.Tree
	// root is the file that defines the build: a go.work or a go.mod.
	root   string
	main   []*Module
	byPath map[string]*Module
	// replacements are the replace lines, in the order in which they apply.
	replacements []replacement
	// goVersion is the newest go line of the main modules and the workspace.
	goVersion string
}

// A replacement is a replace line, and the folder that its path is relative to.
type replacement struct {
	*modfile.Replace
	base string
}

// readBuildList reads the modules of the build that the go command would make in dir.
func readBuildList(tree filetree.Tree, s settings, dir string) (*buildList, error) {
	b := &buildList{tree: tree, byPath: map[string]*Module{}, root: filetree.Nearest(tree, dir, "go.mod")}
	goMods, err := b.readWorkspace(s, dir)
	switch {
	case err != nil:
		return nil, err
	case b.root == "":
		return nil, fmt.Errorf("%w: there is no go.mod in %s or above it", ErrNoModule, dir)
	case goMods == nil:
		err = b.addMain(filepath.Dir(b.root), cmp.Or(s.modFile, b.root))
	}
	for i := 0; i < len(goMods) && err == nil; i++ {
		err = b.addMain(filepath.Dir(goMods[i]), goMods[i])
	}
	if err != nil {
		return nil, err
	}
	var vendored vendorList
	if !s.ignoreVendor {
		vendored = b.readVendor()
	}
	for _, mod := range b.byPath {
		if !mod.Local {
			b.replace(mod)
			vendored.place(mod)
		}
	}
	return b, nil
}

// readWorkspace returns the go.mod files that go.work uses. It returns none if
// there is no workspace, or if that leaves out the module in dir.
func (b *buildList) readWorkspace(s settings, dir string) (goMods []string, err error) {
	path := s.goWork
	if path == "" || path == "auto" {
		path = filetree.Nearest(b.tree, dir, "go.work")
	}
	if path == "" || path == "off" {
		return nil, nil
	}
	data, err := b.readModuleFile(path)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(path, data, nil)
	if err != nil {
		return nil, err
	}
	for _, use := range work.Use {
		goMods = append(goMods, filepath.Join(resolve(b.tree, filepath.Dir(path), use.Path), "go.mod"))
	}
	if len(goMods) == 0 || b.root != "" && !slices.Contains(goMods, b.root) {
		return nil, nil
	}
	b.root = path
	if work.Go != nil {
		b.goVersion = "go" + work.Go.Version
	}
	b.addReplacements(work.Replace, filepath.Dir(path))
	return goMods, nil
}

// addMain adds the main module in dir, and the modules that it requires.
func (b *buildList) addMain(dir, goMod string) error {
	mod := &Module{}
	if err := b.readLocal(mod, dir, goMod); err != nil {
		return err
	}
	mod.Path = mod.file.Module.Mod.Path
	b.main, b.byPath[mod.Path] = append(b.main, mod), mod
	for _, req := range mod.file.Require {
		if old := b.byPath[req.Mod.Path]; old == nil || !old.Local && semver.Compare(old.Version, req.Mod.Version) < 0 {
			b.byPath[req.Mod.Path] = &Module{Path: req.Mod.Path, Version: req.Mod.Version}
		}
	}
	b.addReplacements(mod.file.Replace, dir)
	b.goVersion = newer(b.goVersion, mod.goVersion)
	return nil
}

func newer(a, b string) string {
	if version.Compare(a, b) < 0 {
		return b
	}
	return a
}

// addReplacements puts the lines that replace one version before those that replace all.
func (b *buildList) addReplacements(lines []*modfile.Replace, base string) {
	byPrecedence := func(a, b *modfile.Replace) int { return strings.Compare(b.Old.Version, a.Old.Version) }
	for _, line := range slices.SortedStableFunc(slices.Values(lines), byPrecedence) {
		b.replacements = append(b.replacements, replacement{line, base})
	}
}

// replace applies the first replace line that names a dependency.
func (b *buildList) replace(mod *Module) {
	mod.source = module.Version{Path: mod.Path, Version: mod.Version}
	i := slices.IndexFunc(b.replacements, func(r replacement) bool {
		return r.Old.Path == mod.Path && (r.Old.Version == "" || r.Old.Version == mod.Version)
	})
	if i < 0 {
		return
	}
	if mod.source = b.replacements[i].New; mod.source.Version == "" {
		mod.Replacement = mod.source.Path
		dir := resolve(b.tree, b.replacements[i].base, mod.Replacement)
		// A folder that is not there leaves the module absent, like one never downloaded.
		_ = b.readLocal(mod, dir, filepath.Join(dir, "go.mod"))
	}
}

// readLocal makes mod the local module in dir.
func (b *buildList) readLocal(mod *Module, dir, goMod string) error {
	data, err := b.readModuleFile(goMod)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(goMod, data, func(_, v string) (string, error) { return v, nil })
	if err != nil {
		return err
	}
	if file.Module == nil {
		return fmt.Errorf("%s: no module line", goMod)
	}
	mod.Dir, mod.Local, mod.file, mod.ignore, mod.goVersion = dir, true, file, file.Ignore, goLine(file)
	return nil
}

// readModuleFile reads a go.mod or a go.work.
func (b *buildList) readModuleFile(path string) ([]byte, error) {
	data, err := b.tree.ReadFile(path)
	if conflict := (&File{Path: path, Src: data}).mergeConflict(); conflict != nil {
		return nil, conflict
	}
	return withoutNewDirectives(bytes.TrimPrefix(data, bom)), err
}

// withoutNewDirectives keeps only the directives that matter here, if the file is
// for a newer Go than regcheck's. It may then have some that the parser refuses.
func withoutNewDirectives(data []byte) []byte {
	file, err := modfile.ParseLax("", data, nil)
	if err != nil || file.Go == nil || version.Compare(version.Lang("go"+file.Go.Version), version.Lang(runtime.Version())) <= 0 {
		return data
	}
	file.Syntax.Stmt = slices.DeleteFunc(file.Syntax.Stmt, func(stmt modfile.Expr) bool {
		var words []string
		switch stmt := stmt.(type) {
		case *modfile.Line:
			words = stmt.Token
		case *modfile.LineBlock:
			words = stmt.Token
		}
		return len(words) == 0 || !slices.Contains([]string{"module", "go", "require", "replace", "exclude", "ignore", "use"}, words[0])
	})
	return modfile.Format(file.Syntax)
}

// resolve makes a path absolute and, if it exists, free of symbolic links.
func resolve(tree filetree.Tree, base, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	if resolved, _, err := tree.Resolve(path); err == nil {
		return resolved
	}
	return path
}

package load

import (
	"bytes"
	"cmp"
	"fmt"
	"go/build"
	"go/version"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// A Module is a module of the build.
type Module struct {
	Path, Version string
	// Dir is where its source is, or would be once downloaded.
	Dir string
	// Local says that it is a main module, or replaced by a folder.
	Local bool
	// Replacement is the folder that a replace line names.
	Replacement string

	// cacheDir is its folder in the module cache, which has the packages that vendor lacks.
	cacheDir string
	// goVersion is its go line ("go1.22"), and ignore its ignore lines.
	goVersion string
	ignore    []*modfile.Ignore
	file      *modfile.File // of a dependency, once asked for
}

// goMod returns a dependency's go.mod. It is empty for an old, a vendored or an absent module.
func (m *Module) goMod(tree *tree) *modfile.File {
	if m.file == nil {
		data, _ := tree.read(filepath.Join(m.Dir, "go.mod"))
		file, _ := modfile.ParseLax("go.mod", data, nil)
		m.file = cmp.Or(file, &modfile.File{})
	}
	return m.file
}

// language returns the version of Go that the module is written in.
func (m *Module) language(tree *tree) string {
	if m.goVersion == "" && m.goMod(tree).Go != nil {
		m.goVersion = "go" + m.file.Go.Version
	}
	return cmp.Or(m.goVersion, defaultLanguage)
}

// defaultLanguage is what the go command assumes of a module without a go line.
const defaultLanguage = "go1.16"

func (m *Module) ignores(dir string) bool {
	return slices.ContainsFunc(m.ignore, func(line *modfile.Ignore) bool {
		rel := filepath.ToSlash(dir[len(m.Dir):])
		ignored := strings.TrimSuffix(line.Path, "/")
		if rooted, ok := strings.CutPrefix(ignored, "./"); ok {
			return rel == "/"+rooted
		}
		return strings.HasSuffix(rel, "/"+ignored)
	})
}

// A moduleSet is the build list, as the go.mod and go.work files state it.
type moduleSet struct {
	env    goEnv
	tree   *tree
	main   []*Module
	byPath map[string]*Module
	// goVersion is the newest go line of the main modules and the workspace.
	goVersion string
}

// A replacement is a replace line, and the folder that its path is relative to.
type replacement struct {
	*modfile.Replace
	base string
}

// byPrecedence puts the lines that replace one version before those that replace all.
func byPrecedence(lines []*modfile.Replace, base string) (list []replacement) {
	for _, line := range lines {
		list = append(list, replacement{line, base})
	}
	slices.SortStableFunc(list, func(a, b replacement) int { return strings.Compare(b.Old.Version, a.Old.Version) })
	return list
}

func readModules(tree *tree, env goEnv) (*moduleSet, error) {
	set := &moduleSet{env: env, tree: tree, byPath: map[string]*Module{}}
	dirs, replacements, err := set.workspace()
	if err != nil {
		return nil, err
	}
	for _, dir := range dirs {
		mod := &Module{}
		file, err := set.readLocal(mod, dir)
		if err != nil {
			return nil, err
		}
		mod.Path = file.Module.Mod.Path
		set.main, set.byPath[mod.Path] = append(set.main, mod), mod
		for _, req := range file.Require {
			if old := set.byPath[req.Mod.Path]; old == nil || !old.Local && semver.Compare(old.Version, req.Mod.Version) < 0 {
				set.byPath[req.Mod.Path] = &Module{Path: req.Mod.Path, Version: req.Mod.Version}
			}
		}
		replacements = append(replacements, byPrecedence(file.Replace, dir)...)
		set.noteGoLine(file.Go)
	}
	vendorDir := filepath.Join(filepath.Dir(env.root()), "vendor")
	vendored, _ := tree.read(filepath.Join(vendorDir, "modules.txt")) // Without it, nothing is vendored.
	vendorList := "\n" + strings.ReplaceAll(string(vendored), "\r", "")
	for line := range strings.Lines(vendorList) {
		// Before Go 1.17, go.mod leaves out indirect dependencies.
		if words := strings.Fields(line); len(words) > 2 && words[0] == "#" && words[2] != "=>" && set.byPath[words[1]] == nil {
			set.byPath[words[1]] = &Module{Path: words[1], Version: words[2]}
		}
	}
	for _, mod := range set.byPath {
		if !mod.Local {
			set.place(mod, replacements, vendorDir, vendorList)
		}
	}
	return set, nil
}

// workspace returns the main modules' folders, and go.work's replace lines.
func (s *moduleSet) workspace() (dirs []string, replacements []replacement, err error) {
	own := filepath.Dir(s.env.GOMOD)
	if s.env.GOWORK == "" {
		return []string{own}, nil, nil
	}
	data, err := s.readConfig(s.env.GOWORK)
	if err != nil {
		return nil, nil, err
	}
	work, err := modfile.ParseWork(s.env.GOWORK, data, nil)
	if err != nil {
		return nil, nil, err
	}
	base := filepath.Dir(s.env.GOWORK)
	for _, use := range work.Use {
		dirs = append(dirs, resolve(base, use.Path))
	}
	if s.env.GOMOD != "" && !slices.Contains(dirs, own) {
		// The workspace leaves this module out, so it stands alone.
		s.env.GOWORK = ""
		return []string{own}, nil, nil
	}
	s.noteGoLine(work.Go)
	return dirs, byPrecedence(work.Replace, base), nil
}

func (s *moduleSet) noteGoLine(line *modfile.Go) {
	if line != nil && version.Compare("go"+line.Version, s.goVersion) > 0 {
		s.goVersion = "go" + line.Version
	}
}

func (s *moduleSet) readConfig(path string) ([]byte, error) {
	data, err := s.tree.read(path)
	if conflict := (&File{Path: path, Src: data}).mergeConflict(); conflict != nil {
		return nil, conflict
	}
	return withoutNewDirectives(bytes.TrimPrefix(data, bom)), err
}

// withoutNewDirectives drops what a file for a newer Go than regcheck's says in words that did not exist yet.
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
		return len(words) == 0 || !slices.Contains([]string{"module", "go", "require", "replace", "ignore", "use"}, words[0])
	})
	return modfile.Format(file.Syntax)
}

// readLocal fills in mod from the go.mod in dir.
func (s *moduleSet) readLocal(mod *Module, dir string) (*modfile.File, error) {
	path := filepath.Join(dir, "go.mod")
	data, err := s.readConfig(path)
	if err != nil {
		return nil, err
	}
	file, err := modfile.Parse(path, data, func(_, v string) (string, error) { return v, nil })
	if err != nil {
		return nil, err
	}
	if file.Module == nil {
		return nil, fmt.Errorf("%s: no module line", path)
	}
	mod.Dir, mod.Local, mod.ignore, mod.goVersion = dir, true, file.Ignore, defaultLanguage
	if file.Go != nil {
		mod.goVersion = "go" + file.Go.Version
	}
	return file, nil
}

// place finds a dependency's source: in the folder that replaces it, in vendor
// if that has the right version, or else in the module cache.
func (s *moduleSet) place(mod *Module, replacements []replacement, vendorDir, vendorList string) {
	source := module.Version{Path: mod.Path, Version: mod.Version}
	vendorLine := "\n# " + mod.Path + " " + mod.Version
	if i := slices.IndexFunc(replacements, func(r replacement) bool {
		return r.Old.Path == mod.Path && (r.Old.Version == "" || r.Old.Version == mod.Version)
	}); i >= 0 {
		source = replacements[i].New
		vendorLine += strings.TrimRight(" => "+source.Path+" "+source.Version, " ")
		// A folder that is not there leaves the module absent, like one never downloaded.
		if source.Version == "" {
			mod.Replacement = source.Path
			if _, err := s.readLocal(mod, resolve(replacements[i].base, source.Path)); err == nil {
				return
			}
		}
	}
	escapedPath, pathErr := module.EscapePath(source.Path)
	escapedVersion, versionErr := module.EscapeVersion(source.Version)
	if pathErr == nil && versionErr == nil && s.env.GOMODCACHE != "" {
		// This marker stays behind when a download is interrupted.
		if _, err := os.Stat(filepath.Join(s.env.GOMODCACHE, "cache", "download", escapedPath, "@v", escapedVersion+".partial")); err != nil {
			mod.cacheDir = filepath.Join(s.env.GOMODCACHE, escapedPath+"@"+escapedVersion)
		}
	}
	mod.Dir = mod.cacheDir
	if _, rest, vendored := strings.Cut(vendorList, vendorLine+"\n"); vendored {
		mod.Dir, mod.goVersion = filepath.Join(vendorDir, mod.Path), defaultLanguage
		notes, _, _ := strings.Cut(rest, "\n")
		if _, goLine, ok := strings.Cut(notes, " go "); ok && strings.HasPrefix(notes, "##") {
			mod.goVersion = "go" + goLine
		}
	}
}

func resolve(base, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// buildContext picks files as the newer of regcheck's and the modules' Go would.
func (s *moduleSet) buildContext(tags []string) build.Context {
	ctx := build.Default
	ctx.GOOS, ctx.GOARCH, ctx.CgoEnabled, ctx.BuildTags = s.env.GOOS, s.env.GOARCH, s.env.cgoEnabled == "1", tags
	ctx.ReleaseTags = slices.Clone(ctx.ReleaseTags)
	for minor := len(ctx.ReleaseTags) + 1; minor < 1000 && version.Compare(fmt.Sprintf("go1.%d", minor), s.goVersion) <= 0; minor++ {
		ctx.ReleaseTags = append(ctx.ReleaseTags, fmt.Sprintf("go1.%d", minor))
	}
	return ctx
}

// ModuleOf returns the module that provides an import path, or nil.
func (p *Program) ModuleOf(importPath string) *Module {
	if pkg := p.packages[importPath]; pkg != nil && pkg.Module != nil && len(pkg.Files) > 0 {
		return pkg.Module
	}
	for mod := range p.modules.over(importPath) {
		return mod
	}
	return nil
}

// MayRequire reports whether a dependency may require one of some modules. Only its go.mod can rule that out.
func (p *Program) MayRequire(mod *Module, paths map[string]bool) bool {
	if len(paths) == 0 || mod.Dir == "" {
		return false
	}
	file := mod.goMod(p.tree)
	return file.Module == nil || slices.ContainsFunc(file.Require, func(req *modfile.Require) bool { return paths[req.Mod.Path] })
}

// over yields the modules whose paths an import path starts with, longest first.
func (s *moduleSet) over(importPath string) iter.Seq[*Module] {
	return func(yield func(*Module) bool) {
		for prefix := importPath; prefix != ""; prefix = prefix[:max(strings.LastIndexByte(prefix, '/'), 0)] {
			if mod := s.byPath[prefix]; mod != nil && !yield(mod) {
				return
			}
		}
	}
}

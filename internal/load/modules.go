package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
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
	// goVersion is its go line ("go1.22"), and ignore its ignore lines, if it is local.
	goVersion string
	ignore    []*modfile.Ignore
}

// SharesLoopVars reports whether all iterations of a loop share its variables,
// as they did before Go 1.22.
func (m *Module) SharesLoopVars() bool {
	return m != nil && m.Local && version.Compare(m.goVersion, "go1.22") < 0
}

func (m *Module) ignores(dir string) bool {
	return slices.ContainsFunc(m.ignore, func(line *modfile.Ignore) bool {
		rel := filepath.ToSlash(dir[len(m.Dir):])
		if rooted, ok := strings.CutPrefix(line.Path, "./"); ok {
			return rel == "/"+rooted
		}
		return strings.HasSuffix(rel, "/"+line.Path)
	})
}

// goEnv is what the go command says about a folder.
type goEnv struct {
	GOMOD, GOWORK, GOMODCACHE, GOOS, GOARCH string
	CgoEnabled                              string `json:"CGO_ENABLED"`
}

// root is the file that defines the build.
func (e goEnv) root() string { return cmp.Or(e.GOWORK, e.GOMOD) }

// askGo runs "go env", the only command that loading runs. Unlike "go list", it
// works without dependencies or go.sum, and under a go line that is too new.
func askGo(ctx context.Context, dir string) (goEnv, error) {
	var env goEnv
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", "env", "-json", "GOMOD", "GOWORK", "GOMODCACHE", "GOOS", "GOARCH", "CGO_ENABLED")
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(os.Environ(), "PWD="+dir, "GOTOOLCHAIN=local", "GO111MODULE=on", "GOFLAGS=")
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return env, errors.New("there is no go command on PATH: install Go, which tells where modules are")
	} else if err != nil {
		return env, fmt.Errorf("go env: %w: %s", cmp.Or(ctx.Err(), err), bytes.TrimSpace(stderr.Bytes()))
	}
	if err := json.Unmarshal(out, &env); err != nil {
		return env, fmt.Errorf("go env: %w", err)
	}
	if env.GOWORK == "off" {
		env.GOWORK = ""
	}
	if env.GOMOD == os.DevNull {
		env.GOMOD = ""
	}
	if env.root() == "" {
		return env, fmt.Errorf("no Go module: there is no go.mod in %s or above it", dir)
	}
	return env, nil
}

// A moduleSet is the build list, as the go.mod and go.work files state it.
type moduleSet struct {
	env    goEnv
	tree   *tree
	main   []*Module
	byPath map[string]*Module
}

// A replacement is a replace line, and the folder that its path is relative to.
type replacement struct {
	*modfile.Replace
	base string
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
		for _, line := range file.Replace {
			replacements = append(replacements, replacement{line, dir})
		}
	}
	vendorDir := filepath.Join(filepath.Dir(env.root()), "vendor")
	vendored, _ := tree.read(filepath.Join(vendorDir, "modules.txt")) // Without it, nothing is vendored.
	vendorList := "\n" + strings.ReplaceAll(string(vendored), "\r", "")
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
	for _, line := range work.Replace {
		replacements = append(replacements, replacement{line, base})
	}
	return dirs, replacements, nil
}

func (s *moduleSet) readConfig(path string) ([]byte, error) {
	data, err := s.tree.read(path)
	return bytes.TrimPrefix(data, bom), err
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
	mod.Dir, mod.Local, mod.ignore, mod.goVersion = dir, true, file.Ignore, "go1.16"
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
			if _, err := s.readLocal(mod, resolve(replacements[i].base, source.Path)); err == nil {
				return
			}
		}
	}
	escapedPath, pathErr := module.EscapePath(source.Path)
	escapedVersion, versionErr := module.EscapeVersion(source.Version)
	if strings.Contains(vendorList, vendorLine+"\n") {
		mod.Dir = filepath.Join(vendorDir, mod.Path)
	} else if pathErr == nil && versionErr == nil {
		mod.Dir = filepath.Join(s.env.GOMODCACHE, escapedPath+"@"+escapedVersion)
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
	ctx.GOOS, ctx.GOARCH, ctx.CgoEnabled, ctx.BuildTags = s.env.GOOS, s.env.GOARCH, s.env.CgoEnabled == "1", tags
	ctx.ReleaseTags = slices.Clone(ctx.ReleaseTags)
	for _, mod := range s.main {
		for minor := len(ctx.ReleaseTags) + 1; minor < 1000; minor++ {
			if tag := fmt.Sprintf("go1.%d", minor); version.Compare(tag, mod.goVersion) <= 0 {
				ctx.ReleaseTags = append(ctx.ReleaseTags, tag)
			}
		}
	}
	return ctx
}

// ModuleOf returns the module that provides an import path, or nil.
func (p *Program) ModuleOf(importPath string) *Module {
	if pkg := p.packages[importPath]; pkg != nil && pkg.Module != nil && len(pkg.Files) > 0 {
		return pkg.Module
	}
	for prefix := importPath; prefix != ""; prefix = prefix[:max(strings.LastIndexByte(prefix, '/'), 0)] {
		if mod := p.modules.byPath[prefix]; mod != nil {
			return mod
		}
	}
	return nil
}

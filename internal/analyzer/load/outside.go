package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// A locator asks the go command, through go/packages, where the source outside
// the checkout is. It needs Program.loading to be held.
//
// The go command never sees the checkout. It runs in a temporary module that
// requires only what has been downloaded. So it writes nothing into the tree,
// works for a git revision too, and is not stopped by an absent module, a
// missing go.sum or a go line that is too new.
type locator struct {
	ctx      context.Context
	settings settings
	tags     []string
	modules  *buildList
	// imports returns the import paths of the source that has been read.
	imports func() []string

	// dirs has the folders of the modules that were found, and errs why others were not.
	dirs map[*Module]string
	errs map[*Module]error
	// calls counts the questions so far.
	calls int
}

// download returns the path of one of the files that the module cache keeps of a dependency's download.
func (l *locator) download(mod *Module, extension string) (string, bool) {
	path, pathErr := module.EscapePath(mod.source.Path)
	ver, versionErr := module.EscapeVersion(mod.source.Version)
	ok := pathErr == nil && versionErr == nil && l.settings.modCache != ""
	return filepath.Join(l.settings.modCache, "cache", "download", path, "@v", ver+extension), ok
}

// unpacked returns the folder in which the module cache keeps the files of a dependency that is downloaded.
func (l *locator) unpacked(mod *Module) string {
	// Both have been escaped before, to find the download.
	path, _ := module.EscapePath(mod.source.Path)
	ver, _ := module.EscapeVersion(mod.source.Version)
	return filepath.Join(l.settings.modCache, path+"@"+ver)
}

// isDownloaded reports whether the go command could find a module without the network.
func (l *locator) isDownloaded(mod *Module) bool {
	has := func(extension string) bool {
		path, ok := l.download(mod, extension)
		return ok && filetree.IsFile(filetree.Disk{}, path)
	}
	// The second file stays behind when a download is interrupted.
	return has(".ziphash") && !has(".partial")
}

// downloadedGoMod returns a dependency's go.mod, or nil. It needs no lock.
func (l *locator) downloadedGoMod(mod *Module) *modfile.File {
	path, ok := l.download(mod, ".mod")
	if !ok {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	file, _ := modfile.ParseLax(path, data, nil)
	return file
}

// moduleDir returns the folder of a dependency that may provide a package, or "".
func (l *locator) moduleDir(mod *Module, importPath string) string {
	// Only an error about one package leaves hope for another.
	isRefused := l.errs[mod] != nil && !errors.As(l.errs[mod], &packageError{})
	if l.dirs[mod] != "" || isRefused || !l.isDownloaded(mod) {
		return l.dirs[mod]
	}
	batch := l.batch(mod, importPath)
	err := l.findModules(batch)
	if err != nil && len(batch) > 1 {
		// One module that the go command refuses fails the question about all.
		err = l.findModules(map[*Module]string{mod: importPath})
	}
	// The go command will not speak of a module that is too new for it, though regcheck can read one.
	if err != nil && strings.Contains(err.Error(), "requires go >=") {
		l.dirs[mod], err = l.unpacked(mod), nil
	}
	l.errs[mod] = err
	return l.dirs[mod]
}

// A packageError says why the go command found no package at one import path.
type packageError struct{ message string }

func (e packageError) Error() string { return e.message }

// batch returns one package each of the wanted module and of others that may be
// wanted later. Batches grow, so that one dependency costs little and hundreds cost few calls.
func (l *locator) batch(wanted *Module, importPath string) map[*Module]string {
	batch, size := map[*Module]string{wanted: importPath}, 4<<min(3*l.calls, 12)
	seen := map[*Module]bool{wanted: true}
	for _, imported := range l.imports() {
		for mod := range l.modules.candidates(imported) {
			isOpen := !seen[mod] && mod.vendorDir == "" && l.dirs[mod] == "" && l.errs[mod] == nil
			if seen[mod] = true; isOpen && len(batch) < size && l.isDownloaded(mod) {
				batch[mod] = imported
			}
			break
		}
	}
	return batch
}

// findModules notes the folders of modules, given a package of each.
func (l *locator) findModules(batch map[*Module]string) error {
	// From Go 1.17 on, the go command trusts go.mod to list every module, and reads no other.
	goVersion := "go1.17"
	for mod := range batch {
		goVersion = newer(goVersion, goLine(l.downloadedGoMod(mod)))
	}
	found, err := l.ask(l.newGoMod(goVersion, l.isDownloaded), nil, slices.Sorted(maps.Values(batch))...)
	for _, pkg := range found {
		if pkg.Module != nil && l.modules.byPath[pkg.Module.Path] != nil {
			l.dirs[l.modules.byPath[pkg.Module.Path]] = pkg.Module.Dir
		} else if len(pkg.Errors) > 0 && len(batch) == 1 {
			err = packageError{pkg.Errors[0].Msg}
		}
	}
	return err
}

// unlistedModule finds the module of a package that go.mod does not account
// for, as it need not before Go 1.17. It returns nil if there is none on this machine.
func (l *locator) unlistedModule(importPath string) *Module {
	if version.Compare(l.modules.goVersion, "go1.17") >= 0 ||
		!slices.ContainsFunc(slices.Collect(maps.Values(l.modules.byPath)), l.isDownloaded) {
		return nil
	}
	for mod := range l.dirs {
		isCandidate := l.modules.byPath[mod.Path] == nil && strings.HasPrefix(importPath+"/", mod.Path+"/")
		if isCandidate && filetree.IsDir(filetree.Disk{}, mod.packageDir(l.dirs[mod], importPath)) {
			return mod
		}
	}
	// The whole graph of requirements decides, and that has the local modules' too.
	goMod := l.newGoMod(defaultGoVersion, func(mod *Module) bool { return mod.Local || mod.source.Version != "" })
	locals := map[string]*modfile.File{}
	for _, mod := range l.modules.byPath {
		if mod.Local && mod != l.modules.main[0] {
			folder := "./" + strconv.Itoa(len(locals))
			locals[folder] = mod.file
			_ = goMod.AddReplace(mod.Path, "", folder, "") // This cannot fail.
		}
	}
	found, _ := l.ask(goMod, locals, importPath) // After a failure, the package counts as absent.
	if len(found) != 1 || found[0].Module == nil || l.modules.byPath[found[0].Module.Path] != nil {
		return nil
	}
	info := found[0].Module
	source := cmp.Or(info.Replace, info)
	mod := &Module{Path: info.Path, Version: info.Version, source: module.Version{Path: source.Path, Version: source.Version}}
	l.dirs[mod] = info.Dir
	return mod
}

// standardDir returns the folder of the standard library's source, or "".
func (l *locator) standardDir() string {
	found, _ := l.ask(l.newGoMod("go1.17", func(*Module) bool { return false }), nil, "errors")
	if len(found) != 1 || len(found[0].GoFiles) == 0 {
		return ""
	}
	return filepath.Dir(found[0].Dir)
}

// newGoMod returns the temporary module's go.mod, which requires the modules that keep accepts.
func (l *locator) newGoMod(goVersion string, keep func(*Module) bool) *modfile.File {
	// These methods fail only on a malformed version, which the go command would refuse too.
	main, file := l.modules.main[0], &modfile.File{}
	_ = file.AddModuleStmt(main.Path)
	_ = file.AddGoStmt(strings.TrimPrefix(goVersion, "go"))
	for _, mod := range l.modules.byPath {
		if mod.Version != "" && keep(mod) {
			file.AddNewRequire(mod.Path, mod.Version, false)
		}
	}
	// Each line overwrites those that it takes precedence over.
	for _, line := range slices.Backward(l.modules.replacements) {
		if line.New.Version != "" {
			_ = file.AddReplace(line.Old.Path, line.Old.Version, line.New.Path, line.New.Version)
		}
	}
	for _, line := range main.file.Exclude {
		_ = file.AddExclude(line.Mod.Path, line.Mod.Version)
	}
	file.Cleanup()
	return file
}

// ask lists packages in a temporary module. locals has the go.mod of each of its subfolders.
func (l *locator) ask(goMod *modfile.File, locals map[string]*modfile.File, importPaths ...string) ([]*packages.Package, error) {
	l.calls++
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("there is no go command on PATH")
	}
	dir, err := os.MkdirTemp("", "regcheck")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // The answer stands even so.
	files := map[string]*modfile.File{".": goMod}
	maps.Copy(files, locals)
	for folder, file := range files {
		folder = filepath.Join(dir, folder)
		if err := errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, "go.mod"), modfile.Format(file.Syntax), 0o600)); err != nil {
			return nil, err
		}
	}
	var patterns []string
	for _, importPath := range importPaths {
		// The source may import anything, and the go command must take it as no more than a package.
		if module.CheckImportPath(importPath) == nil && !strings.Contains(importPath, "...") {
			patterns = append(patterns, importPath)
		}
	}
	if len(patterns) == 0 {
		return nil, nil
	}
	found, err := packages.Load(&packages.Config{
		Context:    l.ctx,
		Mode:       packages.NeedName | packages.NeedFiles | packages.NeedModule,
		Dir:        dir,
		BuildFlags: []string{"-tags=" + strings.Join(l.tags, ",")},
		Env: append(os.Environ(),
			fmt.Sprintf("GOFLAGS=-mod=mod -modcacherw=%t", l.settings.writableCache), "GOWORK=off", "GO111MODULE=on", "GOPACKAGESDRIVER=off",
			// A private module would be fetched even with no proxy.
			"GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off", "GOTOOLCHAIN=local",
			// The index of a whole module takes longer to make than the answer, and would stay behind.
			"GODEBUG=goindex=0"),
	}, patterns...)
	if err != nil {
		_, message, _ := strings.Cut(err.Error(), "stderr: ")
		return nil, errors.New(strings.Join(strings.Fields(cmp.Or(message, err.Error())), " "))
	}
	return found, nil
}

// LocateError returns why the go command could not find a module that has been downloaded, or nil.
func (p *Program) LocateError(mod *Module) error {
	p.loading.Lock()
	defer p.loading.Unlock()
	return p.outside.errs[mod]
}

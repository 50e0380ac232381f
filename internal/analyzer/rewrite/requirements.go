package rewrite

import (
	_ "embed"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// libraryGoMod is a copy of tfreg's go.mod, since a package can embed only the files below it.
//
//go:generate cp ../../../go.mod tfreg.mod
//go:embed tfreg.mod
var libraryGoMod []byte

// A Raise is a version in the provider's go.mod that is lower than tfreg's.
type Raise struct {
	// Module is "go" for the version of Go.
	Module, From, To string
}

// requireLibrary notes what the provider's module needs in order to build with tfreg.
func (m *migration) requireLibrary(result *Result) error {
	if mod := m.prog.ModuleOf(tfregPath); mod != nil && (mod.Local || !m.adoptsSDKv2Styles()) {
		return nil
	}
	result.Needs = []string{tfregPath}
	own, err := m.goMod()
	if err != nil {
		return err
	}
	library, err := modfile.ParseLax("tfreg's go.mod", libraryGoMod, nil)
	if err != nil {
		return err
	}
	result.Raises = raises(own, library)
	return nil
}

// adoptsSDKv2Styles reports whether the provider gets its first SDKv2 registry, which an older tfreg may lack.
func (m *migration) adoptsSDKv2Styles() bool {
	hasOne := len(m.registrationsOf(sdkv2).inStyle(inventory.Mapreg, inventory.Initreg, inventory.Joined)) > 0
	return !hasOne && slices.ContainsFunc(m.transfers, func(t *transfer) bool { return t.set.sdk == sdkv2 && len(t.moves) > 0 })
}

// raises returns the versions that requiring a library raises in a module. The
// go command takes the higher of the two for every module that both require.
func raises(own, library *modfile.File) []Raise {
	var all []Raise
	for _, needed := range library.Require {
		for _, present := range own.Require {
			if present.Mod.Path == needed.Mod.Path && semver.Compare(present.Mod.Version, needed.Mod.Version) < 0 {
				all = append(all, Raise{needed.Mod.Path, present.Mod.Version, needed.Mod.Version})
			}
		}
	}
	slices.SortFunc(all, func(a, b Raise) int { return strings.Compare(a.Module, b.Module) })
	if own.Go != nil && version.Compare("go"+own.Go.Version, "go"+library.Go.Version) < 0 {
		all = slices.Insert(all, 0, Raise{"go", own.Go.Version, library.Go.Version})
	}
	return all
}

func (p *project) goMod() (*modfile.File, error) {
	path := filepath.Join(p.provider.ModuleDir, "go.mod")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return modfile.ParseLax(p.relative(path), []byte(edit.Normal(data)), nil)
}

// needs returns the argument of go get that would provide a module, at a version or later.
func (p *project) needs(module, version string) []string {
	if mod := p.prog.ModuleOf(module); mod == nil || !mod.Local && semver.Compare(mod.Version, version) < 0 {
		return []string{module + "@" + version}
	}
	return nil
}

// isVendored reports whether the provider's SDK comes from a vendor folder.
func (p *project) isVendored() bool {
	return slices.ContainsFunc([]string{frameworkPath, sdkv2Path}, func(module string) bool {
		mod := p.prog.ModuleOf(module)
		return mod != nil && mod.IsVendored()
	})
}

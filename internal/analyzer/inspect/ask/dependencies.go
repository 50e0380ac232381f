package ask

import (
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// DependencyRegisters is the subject of the gap for a dependency that could use the provider's registry.
const DependencyRegisters = "whether a dependency registers anything"

// noteDependencies notes the packages that were not followed and could register
// without being handed anything, because they can import a registry themselves.
func (r *Reading) noteDependencies() {
	registries := map[string]bool{} // the modules that have one
	for mod := range r.Machine.StatefulModules {
		registries[mod.Path] = true
	}
	for _, style := range sdks.InitStyles {
		if slices.ContainsFunc(r.Prog.Mentions(style, "Registry"), func(s load.Span) bool { return slices.Contains(r.Linked, s.File.Package) }) {
			registries[sdks.Tfreg] = true
		}
	}
	suspect := func(cause *eval.Cause, at *load.Span) {
		r.Gaps = append(r.Gaps, &Gap{What: DependencyRegisters, Cause: cause, At: at})
	}
	type importLine struct {
		path    string
		isBlank bool
	}
	judged, suspected, harmless := map[importLine]bool{}, map[string]bool{}, map[string]bool{}
	clients := r.clientLibraries(registries)
	for n, pkg := range r.withFollowedDependencies() {
		for _, file := range pkg.Files {
			for i, imp := range file.Imports {
				line := importLine{imp.Path, imp.Name == "_"}
				isJudged := judged[line] || suspected[imp.Path] || !line.isBlank && clients[imp.Path]
				if !isJudged && r.mayRegisterOnImport(imp, registries, harmless) {
					suspected[imp.Path] = true
					var at *load.Span
					if n < len(r.Linked) {
						at = &file.Imports[i].Span
					}
					suspect(&eval.Cause{Why: eval.Outside, Package: imp.Path, Subject: "init"}, at)
				}
				judged[line] = true
			}
		}
	}
	calls := slices.SortedFunc(maps.Keys(r.Machine.OutsideCalls), func(a, b ast.Node) int {
		return r.Prog.PositionOf(a).Compare(r.Prog.PositionOf(b))
	})
	for _, node := range calls {
		switch cause := r.Machine.OutsideCalls[node]; {
		case r.Serve == nil && r.Halt == nil:
			r.Gaps = append(r.Gaps, &Gap{What: "whether a dependency serves the provider", Cause: cause})
		case r.Machine.StatefulModules[r.Prog.ModuleOf(cause.Package)], registries[sdks.Tfreg] && (cause.ForEffect || strings.HasPrefix(cause.Subject, "Register")):
			suspect(cause, nil)
		case cause.ForEffect && !r.Machine.Follows(cause.Package) && r.leadsToRegistry(cause.Package, registries, harmless):
			suspect(cause, nil)
		}
	}
}

// clientLibraries returns the packages that the provider imports of those modules, among some, of which it
// imports many. Such a module is taken for the client of an API, whose packages are too large to search.
func (r *Reading) clientLibraries(modules map[string]bool) map[string]bool {
	if len(modules) == 0 {
		return nil
	}
	byModule, seen := map[string][]string{}, map[string]bool{}
	for _, pkg := range r.Linked {
		for _, imported := range pkg.Imports {
			if seen[imported] {
				continue
			}
			seen[imported] = true
			if mod := r.Prog.ModuleOf(imported); mod != nil && !mod.Local && modules[mod.Path] {
				byModule[mod.Path] = append(byModule[mod.Path], imported)
			}
		}
	}
	clients := map[string]bool{}
	for _, imports := range byModule {
		if len(imports) >= manyPackages {
			for _, importPath := range imports {
				clients[importPath] = true
			}
		}
	}
	return clients
}

// mayRegisterOnImport reports whether the initializers of an import that was not followed may register.
func (r *Reading) mayRegisterOnImport(imp load.Import, registries, harmless map[string]bool) bool {
	blank := imp.Name == "_"
	if r.Machine.Follows(imp.Path) || sdks.IsLibrary(imp.Path) || r.Prog.IsStandard(imp.Path) {
		return false
	}
	mod := r.Prog.ModuleOf(imp.Path)
	switch {
	case mod == nil:
		return blank && registries[sdks.Tfreg]
	case mod.Local:
		return true // A part of the provider is missing.
	case registries[mod.Path]:
		pkg := r.Prog.Package(imp.Path)
		return blank || pkg != nil && slices.ContainsFunc(pkg.Imports, func(imported string) bool { return r.Plan.Mutable()[imported] })
	case !blank && !r.Prog.MayRequire(mod, registries):
		return false
	}
	if pkg := r.Prog.Package(imp.Path); pkg != nil {
		return r.importsRegistry(pkg, registries) || blank && registries[sdks.Tfreg] ||
			(blank || r.usesMutableDependency()) && r.leadsToRegistry(imp.Path, registries, harmless)
	}
	// It is absent, and only a blank import shows that it is there for its initializers.
	return blank && (registries[sdks.Tfreg] || r.Prog.MayRequire(mod, registries) || mod.Replacement != "" || strings.HasPrefix(imp.Path, r.Main().Module.Path+"/"))
}

// withFollowedDependencies returns the provider's own packages, and then the dependencies that are evaluated with them.
func (r *Reading) withFollowedDependencies() []*load.Package {
	all, seen := slices.Clone(r.Linked), map[string]bool{}
	for i := 0; i < len(all) && len(r.Machine.StatefulModules) > 0; i++ {
		for _, imported := range all[i].Imports {
			if !seen[imported] && !r.Prog.IsLocal(imported) && !r.Prog.IsModel(imported) && r.Machine.Follows(imported) {
				all = append(all, r.Prog.Package(imported))
			}
			seen[imported] = true
		}
	}
	return all
}

// usesMutableDependency reports whether the list was read with a dependency's variable that some code may write.
func (r *Reading) usesMutableDependency() bool {
	for importPath := range r.Plan.Mutable() {
		if !r.Prog.IsLocal(importPath) {
			return r.schemas == nil
		}
	}
	return false
}

// importsRegistry reports whether a dependency's package imports one that may hold the provider's registry.
func (r *Reading) importsRegistry(pkg *load.Package, registries map[string]bool) bool {
	return slices.ContainsFunc(pkg.Imports, func(imported string) bool {
		other := r.Prog.ModuleOf(imported)
		return r.Prog.IsLocal(imported) || slices.Contains(sdks.InitStyles, imported) && registries[sdks.Tfreg] || other != nil && registries[other.Path]
	})
}

// leadsToRegistry is importsRegistry through any number of imports whose source is at hand.
// It adds the packages that do not to harmless.
func (r *Reading) leadsToRegistry(importPath string, registries, harmless map[string]bool) bool {
	if harmless[importPath] || sdks.IsLibrary(importPath) || r.Prog.IsStandard(importPath) {
		return false
	}
	harmless[importPath] = true
	if mod := r.Prog.ModuleOf(importPath); mod == nil || !r.Prog.MayRequire(mod, registries) {
		return false
	}
	pkg := r.Prog.Package(importPath)
	leads := pkg != nil && (r.importsRegistry(pkg, registries) ||
		slices.ContainsFunc(pkg.Imports, func(imported string) bool { return r.leadsToRegistry(imported, registries, harmless) }))
	harmless[importPath] = !leads
	return leads
}

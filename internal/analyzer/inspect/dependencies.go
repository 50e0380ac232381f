package inspect

import (
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// doubtDependencies notes the packages that were not followed and could register
// without being handed anything, because they can import a registry themselves.
func (r *reading) doubtDependencies() {
	registries := map[string]bool{} // the modules that have one
	for mod := range r.m.StatefulModules {
		registries[mod.Path] = true
	}
	if slices.ContainsFunc(r.prog.Mentions(initregPath, "Registry"), func(s load.Span) bool { return slices.Contains(r.linked, s.File.Package) }) {
		registries[tfregModule] = true
	}
	suspect := func(cause *eval.Cause, at *load.Span) {
		r.doubts = append(r.doubts, &doubt{what: "whether a dependency registers anything", cause: cause, at: at})
	}
	suspected := map[string]bool{}
	for _, pkg := range r.linked {
		for _, file := range pkg.Files {
			for _, imp := range file.Imports {
				if !suspected[imp.Path] && r.mayRegisterOnImport(imp, registries) {
					suspected[imp.Path] = true
					suspect(&eval.Cause{Why: eval.Outside, Package: imp.Path, Subject: "init"}, &imp.Span)
				}
			}
		}
	}
	calls := slices.SortedFunc(maps.Keys(r.m.OutsideCalls), func(a, b ast.Node) int {
		return r.positionOf(a).Compare(r.positionOf(b))
	})
	for _, node := range calls {
		switch cause := r.m.OutsideCalls[node]; {
		case r.serve == nil && r.halt == nil:
			r.doubts = append(r.doubts, &doubt{what: "whether a dependency serves the provider", cause: cause})
		case r.m.StatefulModules[r.prog.ModuleOf(cause.Package)], registries[tfregModule] && strings.HasPrefix(cause.Subject, "Register"):
			suspect(cause, nil)
		}
	}
}

// mayRegisterOnImport reports whether the initializers of an import that was not followed may register.
func (r *reading) mayRegisterOnImport(imp load.Import, registries map[string]bool) bool {
	blank := imp.Name == "_"
	if r.m.Follows(imp.Path) || isPluginLibrary(imp.Path) || r.prog.IsStandard(imp.Path) {
		return false
	}
	mod := r.prog.ModuleOf(imp.Path)
	switch {
	case mod == nil:
		return blank && registries[tfregModule]
	case mod.Local:
		return true // A part of the provider is missing.
	case registries[mod.Path]:
		return blank
	case !blank && !r.prog.MayRequire(mod, registries):
		return false
	}
	if pkg := r.prog.Package(imp.Path); pkg != nil {
		return blank && registries[tfregModule] || slices.ContainsFunc(pkg.Imports, func(imported string) bool {
			other := r.prog.ModuleOf(imported)
			return r.prog.IsLocal(imported) || imported == initregPath && registries[tfregModule] || other != nil && registries[other.Path]
		})
	}
	// It is absent, and only a blank import shows that it is there for its initializers.
	return blank && (registries[tfregModule] || mod.Replacement != "" || strings.HasPrefix(imp.Path, r.main().Module.Path+"/"))
}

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
	judged, suspected := map[importLine]bool{}, map[string]bool{}
	for _, pkg := range r.Linked {
		for _, file := range pkg.Files {
			for i, imp := range file.Imports {
				line := importLine{imp.Path, imp.Name == "_"}
				if !judged[line] && !suspected[imp.Path] && r.mayRegisterOnImport(imp, registries) {
					suspected[imp.Path] = true
					suspect(&eval.Cause{Why: eval.Outside, Package: imp.Path, Subject: "init"}, &file.Imports[i].Span)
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
		}
	}
}

// mayRegisterOnImport reports whether the initializers of an import that was not followed may register.
func (r *Reading) mayRegisterOnImport(imp load.Import, registries map[string]bool) bool {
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
		return blank
	case !blank && !r.Prog.MayRequire(mod, registries):
		return false
	}
	if pkg := r.Prog.Package(imp.Path); pkg != nil {
		return blank && registries[sdks.Tfreg] || slices.ContainsFunc(pkg.Imports, func(imported string) bool {
			other := r.Prog.ModuleOf(imported)
			return r.Prog.IsLocal(imported) || slices.Contains(sdks.InitStyles, imported) && registries[sdks.Tfreg] || other != nil && registries[other.Path]
		})
	}
	// It is absent, and only a blank import shows that it is there for its initializers.
	return blank && (registries[sdks.Tfreg] || mod.Replacement != "" || strings.HasPrefix(imp.Path, r.Main().Module.Path+"/"))
}

package rewrite

import (
	"bytes"
	"cmp"
	"go/token"
	"path"
	"path/filepath"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// registrants returns the provider's packages that register in an SDK's init style as they start.
func (p *project) registrants(s *sdk) []string {
	known := map[string]bool{} // by import path or by folder
	for _, r := range p.registrationsOf(s).inStyle(inventory.Initreg) {
		known[filepath.Dir(r.Position.File)] = true
	}
	for _, u := range p.before.Unlinked {
		if u.Style == inventory.Initreg && u.SDK == s.name {
			known[u.Import], known[filepath.Dir(u.Position.File)] = true, true
		}
	}
	// A package that registers through another's function may hold no registration's position.
	for _, file := range p.importsFiles() {
		for _, importPath := range p.listedIn(file) {
			pkg := p.prog.Package(importPath)
			registersElsewhere := slices.ContainsFunc(sdks, func(other *sdk) bool { return other != s && mayRegister(other, pkg) })
			known[importPath] = known[importPath] || slices.ContainsFunc(pkg.Files, hasInit) && p.imports(pkg, s.initPath) && !registersElsewhere
		}
	}
	var packages []string
	for _, pkg := range p.prog.Local {
		isKnown := (known[pkg.Path] || known[pkg.Dir]) && slices.ContainsFunc(slices.Collect(pkg.Decls), (*load.Decl).RunsAtStart)
		if (isKnown || mayRegister(s, pkg)) && pkg.Name != "main" && p.belongs(pkg) && (s == framework || !p.hasOwnSet(pkg)) {
			packages = append(packages, pkg.Path)
		}
	}
	return packages
}

// hasOwnSet reports whether a package declares an SDKv2 set. Whatever serves that set imports the package anyway.
func (p *project) hasOwnSet(pkg *load.Package) bool {
	for decl := range pkg.Decls {
		if decl.Tok == token.VAR && decl.File.HasImport(sdkv2.initPath) && len(decl.Find("Set"))+len(decl.Find("NewSet")) > 0 {
			if _, ok := p.setOf(sdkv2, decl); ok && !slices.ContainsFunc(pkg.Files, usesDefaultSet) {
				return true
			}
		}
	}
	return false
}

func usesDefaultSet(file *load.File) bool {
	return slices.ContainsFunc(file.Imports, func(imp load.Import) bool {
		return imp.Path == sdkv2.initPath && bytes.Contains(file.Src, []byte(cmp.Or(imp.Name, path.Base(imp.Path))+".Register"))
	})
}

// mayRegister recognizes a registrant by its imports, and so also one that registers
// only under a condition, or only in other builds.
func mayRegister(s *sdk, pkg *load.Package) bool {
	files := slices.Concat(pkg.Files, pkg.Variants)
	return slices.ContainsFunc(files, hasInit) && !slices.Contains(pkg.Imports, "testing") && slices.ContainsFunc(files, func(file *load.File) bool {
		return file.HasImport(s.initPath)
	})
}

func hasInit(file *load.File) bool {
	return slices.ContainsFunc(file.Decls, func(decl *load.Decl) bool { return decl.RunsAtStart() && decl.Name() == "init" })
}

// linkedRegistrants returns the registrants that the provider already imports.
func (p *project) linkedRegistrants() map[*sdk][]string {
	linked := map[*sdk][]string{}
	for _, s := range sdks {
		linked[s] = slices.DeleteFunc(p.registrants(s), func(importPath string) bool { return !p.imports(p.main(), importPath) })
	}
	return linked
}

// belongs reports whether a package is the provider's. Of several providers, that
// is the one that imports it or else the one whose folder is nearest above it.
func (p *project) belongs(pkg *load.Package) bool {
	return p.imports(p.main(), pkg.Path) || !slices.ContainsFunc(p.before.Providers, func(other inventory.Provider) bool {
		isNearer := filepos.Within(other.Dir, pkg.Dir) && (!filepos.Within(p.provider.Dir, pkg.Dir) || len(other.Dir) > len(p.provider.Dir))
		return other.Package != p.provider.Package && (isNearer || p.imports(p.prog.Package(other.Package), pkg.Path))
	})
}

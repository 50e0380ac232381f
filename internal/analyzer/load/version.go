package load

import "golang.org/x/mod/semver"

// IsOlder reports whether the code of the module with a package is known to come from before a version.
func (p *Program) IsOlder(importPath, version string) bool {
	mod := p.ModuleOf(importPath)
	if mod == nil {
		return false
	}
	have := mod.Version
	if mod.source.Path == mod.Path && mod.source.Version != "" {
		have = mod.source.Version // A replace line has picked another version.
	}
	return semver.IsValid(have) && semver.Compare(have, version) < 0
}

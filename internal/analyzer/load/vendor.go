package load

import (
	"path/filepath"
	"strings"
)

// A vendorList is a vendor/modules.txt. It has the go line of each module, by its heading:
// "example.com/a v1.2.0", or "example.com/a v1.2.0 => example.com/fork v1.3.0".
type vendorList struct {
	dir        string
	goVersions map[string]string
}

// readVendor reads the list of vendored modules. It adds those that go.mod
// leaves out to the build list, as indirect ones are before Go 1.17.
func (b *buildList) readVendor() vendorList {
	list := vendorList{filepath.Join(filepath.Dir(b.root), "vendor"), map[string]string{}}
	data, _ := b.tree.ReadFile(filepath.Join(list.dir, "modules.txt")) // Without it, nothing is vendored.
	heading := ""
	for line := range strings.Lines(string(data)) {
		switch words := strings.Fields(line); {
		case len(words) > 2 && words[0] == "#" && words[2] != "=>":
			heading = strings.Join(words[1:], " ")
			list.goVersions[heading] = defaultGoVersion
			if b.byPath[words[1]] == nil {
				b.byPath[words[1]] = &Module{Path: words[1], Version: words[2]}
			}
		case len(words) > 2 && words[0] == "##" && words[len(words)-2] == "go":
			list.goVersions[heading] = "go" + words[len(words)-1]
		}
	}
	return list
}

// place lets a module be read from vendor, if the copy there is of what go.mod asks for.
func (v vendorList) place(mod *Module) {
	heading := mod.Path + " " + mod.Version
	if mod.source.Path != mod.Path || mod.source.Version != mod.Version {
		heading = strings.TrimSpace(heading + " => " + mod.source.Path + " " + mod.source.Version)
	}
	if goVersion, isVendored := v.goVersions[heading]; isVendored {
		mod.vendorDir, mod.goVersion = filepath.Join(v.dir, mod.Path), goVersion
	}
}

// smallPackage is the number of files that take a few milliseconds to index.
const smallPackage = 128

// IsSmallAndVendored reports whether a package is quick to read: it takes no go command, and has few files.
func (p *Program) IsSmallAndVendored(importPath string) bool {
	if known, ok := p.smallVendored.Load(importPath); ok {
		return known.(bool)
	}
	isSmall := false
	if mod := p.ModuleOf(importPath); mod != nil && mod.IsVendored() {
		entries, err := p.Tree.ReadDir(filepath.Join(mod.vendorDir, strings.TrimPrefix(importPath, mod.Path)))
		isSmall = err == nil && len(entries) <= smallPackage
	}
	p.smallVendored.Store(importPath, isSmall)
	return isSmall
}

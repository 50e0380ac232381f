// Package tfconfig holds a provider's examples and documentation pages against its list.
package tfconfig

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A source is one sort of manual.
type source struct {
	fact inventory.Facts
	noun string
	// find returns a provider's folder, or nothing, and scan reads it.
	find func(filetree.Tree, inventory.Provider) string
	scan func(filetree.Tree, string, Providers) (Result, error)
}

var sources = []source{
	{inventory.Examples, "examples", examplesOf, ScanExamples},
	{inventory.Pages, "documentation", pagesOf, ScanPages},
}

// Read adds to an inventory the manuals that facts ask for, and their regcheck: comments.
//
// Providers that share both a folder and a prefix, as the stable and the beta
// build of one provider do, answer for a manual together.
func Read(tree filetree.Tree, inv *inventory.Inventory, facts inventory.Facts) error {
	for _, s := range sources {
		if !facts.Has(s.fact) {
			continue
		}
		if err := s.read(tree, inv); err != nil {
			return fmt.Errorf("the %s cannot be read: %w", s.noun, err)
		}
	}
	return nil
}

// read reads each of the providers' folders once.
func (s source) read(tree filetree.Tree, inv *inventory.Inventory) error {
	owners := map[string]map[string][]inventory.Provider{} // by folder and prefix
	for _, provider := range inv.Providers {
		if dir, prefix := s.find(tree, provider), provider.Prefix(); dir != "" && prefix != "" {
			if owners[dir] == nil {
				owners[dir] = map[string][]inventory.Provider{}
			}
			owners[dir][prefix] = append(owners[dir][prefix], provider)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(owners)) {
		byPrefix := Providers{}
		for prefix, group := range owners[dir] {
			byPrefix[prefix] = together(group)
		}
		found, err := s.scan(tree, dir, byPrefix)
		if err != nil {
			return err
		}
		inv.Comments = append(inv.Comments, found.Comments...)
		for _, prefix := range slices.Sorted(maps.Keys(found.Manuals)) {
			manual := found.Manuals[prefix]
			for _, provider := range owners[dir][prefix] {
				manual.Providers = append(manual.Providers, provider.Package)
			}
			inv.Manuals = append(inv.Manuals, *manual)
		}
	}
	return nil
}

// together returns a provider that serves what any of a group does, or may.
func together(group []inventory.Provider) Provider {
	served, incomplete := map[inventory.Key]bool{}, map[kind.Kind]bool{}
	for _, provider := range group {
		for _, r := range provider.Registrations {
			served[r.Key()] = true
			if r.Mismatch != nil { // Either name may be the one that was meant.
				served[inventory.Key{Kind: r.Kind, Name: r.Mismatch.Name}] = true
			}
		}
		for _, info := range kind.All() {
			incomplete[info.Kind] = incomplete[info.Kind] || !provider.Complete(info.Kind)
		}
	}
	return Provider{group[0].Name, func(key inventory.Key) bool { return served[key] || incomplete[key.Kind] }}
}

const examplesFolder = "examples"

// examplesOf returns the folder of a provider's examples, or nothing.
func examplesOf(tree filetree.Tree, provider inventory.Provider) string {
	dir, isExample := nearest(provider, func(dir string) bool { return filetree.IsDir(tree, filepath.Join(dir, examplesFolder)) })
	switch {
	case isExample:
		return provider.Dir
	case dir == "":
		return ""
	}
	return filepath.Join(dir, examplesFolder)
}

// pagesOf returns the folder that has a provider's docs or website/docs, or nothing.
func pagesOf(tree filetree.Tree, provider inventory.Provider) string {
	dir, _ := nearest(provider, func(dir string) bool { return len(pageFolders(tree, dir)) > 0 })
	return dir
}

// nearest returns the first folder that fits, from a provider's main package up to its module, or
// nothing. What lies above a provider that is itself an example, or is test data, is not its own.
func nearest(provider inventory.Provider, fits func(dir string) bool) (dir string, isExample bool) {
	for dir := provider.Dir; filepos.Within(provider.ModuleDir, dir); dir = filepath.Dir(dir) {
		if filepos.Within(filepath.Join(dir, examplesFolder), provider.Dir) {
			return "", true
		}
		if fits(dir) {
			return dir, false
		}
		if dir == provider.ModuleDir || filepath.Base(dir) == "testdata" {
			break
		}
	}
	return "", false
}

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

// Examples reads the providers' examples, each folder once. It returns the uses
// of unserved types, and the regcheck: comments.
//
// Providers that share both a folder and a prefix, as the stable and the beta
// build of one provider do, answer for the examples together.
func Examples(tree filetree.Tree, providers []inventory.Provider) ([]inventory.Examples, []inventory.Comment, error) {
	owners := map[string]map[string][]inventory.Provider{} // by folder and prefix
	for _, provider := range providers {
		if dir, prefix := examplesOf(tree, provider), provider.Prefix(); dir != "" && prefix != "" {
			if owners[dir] == nil {
				owners[dir] = map[string][]inventory.Provider{}
			}
			owners[dir][prefix] = append(owners[dir][prefix], provider)
		}
	}
	var all []inventory.Examples
	var comments []inventory.Comment
	for _, dir := range slices.Sorted(maps.Keys(owners)) {
		byPrefix := Providers{}
		for prefix, group := range owners[dir] {
			byPrefix[prefix] = together(group)
		}
		found, err := Scan(tree, dir, byPrefix)
		if err != nil {
			return nil, nil, fmt.Errorf("the examples cannot be read: %w", err)
		}
		comments = append(comments, found.Comments...)
		for _, prefix := range slices.Sorted(maps.Keys(found.Unserved)) {
			examples := inventory.Examples{Unserved: found.Unserved[prefix]}
			slices.SortFunc(examples.Unserved, func(a, b inventory.Use) int { return a.Position.Compare(b.Position) })
			for _, provider := range owners[dir][prefix] {
				examples.Providers = append(examples.Providers, provider.Package)
			}
			all = append(all, examples)
		}
	}
	return all, comments, nil
}

// together returns a provider that serves what any of a group does, or may.
func together(group []inventory.Provider) Provider {
	served, incomplete := map[inventory.Key]bool{}, map[kind.Kind]bool{}
	for _, provider := range group {
		for _, r := range provider.Registrations {
			served[r.Key()] = true
		}
		for _, info := range kind.All() {
			incomplete[info.Kind] = incomplete[info.Kind] || !provider.Complete(info.Kind)
		}
	}
	return Provider{group[0].Name, func(key inventory.Key) bool { return served[key] || incomplete[key.Kind] }}
}

// examplesOf returns the folder of a provider's examples, or nothing.
func examplesOf(tree filetree.Tree, provider inventory.Provider) string {
	const folder = "examples"
	for dir := provider.Dir; filepos.Within(provider.ModuleDir, dir); dir = filepath.Dir(dir) {
		examples := filepath.Join(dir, folder)
		if filepos.Within(examples, provider.Dir) {
			return provider.Dir
		}
		if filetree.IsDir(tree, examples) {
			return examples
		}
		if dir == provider.ModuleDir || filepath.Base(dir) == "testdata" {
			break
		}
	}
	return ""
}

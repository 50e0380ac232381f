package revision

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/git"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// checkBase returns an error if the base's lists depend on source that cannot be had.
// A module that both sides lack at the same version is no reason: it has not changed.
func (s *Sides) checkBase(ctx context.Context, opts inspect.Options, base, head *inventory.Inventory) error {
	unavailable := func(reason string) error {
		return fmt.Errorf("cannot tell what revision %s serves: %s", s.base.Name, reason)
	}
	baseGaps, headGaps := gapsOf(base), gapsOf(head)
	if absent := s.base.Absent(); len(baseGaps) > 0 && len(absent) > 0 {
		return unavailable(absent[0].Message)
	}
	for _, gap := range baseGaps {
		if gap.Module != "" && !slices.ContainsFunc(headGaps, func(g inventory.Gap) bool { return g.Module == gap.Module }) {
			if !strings.Contains(gap.Module, "@") {
				return unavailable(gap.Reason)
			}
			return unavailable("it needs " + gap.Module + ", which is not on this machine; run: go mod download " + gap.Module)
		}
	}
	if _, isWorkTree := s.head.(git.WorkTree); !isWorkTree || len(baseGaps) == 0 && maps.Equal(typesOf(base), typesOf(head)) {
		return nil
	}
	if file := s.neededIgnoredFile(ctx, opts, head); file != "" {
		return unavailable("the list depends on Go files that git ignores, such as " + file +
			`; compare with a report that "regcheck list --format json" saved at that revision`)
	}
	return nil
}

// neededIgnoredFile returns one of the Go files that git ignores, if the work tree's lists need them: they
// are incomplete without those files, or lose generated entries. Files that only add to them are new code.
func (s *Sides) neededIgnoredFile(ctx context.Context, opts inspect.Options, head *inventory.Inventory) string {
	files := slices.DeleteFunc(s.repo.IgnoredGoFiles(), func(path string) bool {
		names := strings.Split(filepath.ToSlash(strings.TrimPrefix(path, s.repo.Root)), "/")
		return strings.HasSuffix(path, "_test.go") || slices.ContainsFunc(names, load.IsPassedOver)
	})
	if len(files) == 0 {
		return ""
	}
	opts = listsOnly(opts, opts.Patterns...)
	opts.Overlay = map[string][]byte{}
	for _, path := range files {
		opts.Overlay[path] = nil
	}
	without, err := s.readHead(ctx, opts)
	if err != nil || len(gapsOf(without)) > len(gapsOf(head)) {
		return files[0]
	}
	if i := slices.IndexFunc(files, isGenerated); i >= 0 && !maps.Equal(typesOf(without), typesOf(head)) {
		return files[i]
	}
	return ""
}

func isGenerated(path string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly|parser.ParseComments)
	return err == nil && ast.IsGenerated(file)
}

func gapsOf(inv *inventory.Inventory) (gaps []inventory.Gap) {
	for _, p := range inv.Providers {
		gaps = append(gaps, p.Gaps...)
	}
	return gaps
}

func typesOf(inv *inventory.Inventory) map[inventory.Key]bool {
	types := map[inventory.Key]bool{}
	for _, p := range inv.Providers {
		for _, r := range p.Registrations {
			types[r.Key()] = true
		}
	}
	return types
}

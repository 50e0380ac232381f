package selection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/find"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/revision"
)

// A Result is what one reading of a source found.
type Result struct {
	// Head has the providers that were picked. Base is nil unless the source has one.
	Head, Base *inventory.Inventory
	// Partial says that their modules may have other providers, which were left out.
	Partial bool
	// Idle are the patterns that name a folder which adds nothing to any provider.
	Idle []string
	// Focus, unless empty, has the only files and folders whose findings are wanted.
	Focus []string
}

// ReadProviders analyzes the providers whose main packages the patterns select.
func (s *Source) ReadProviders(ctx context.Context) (*Result, error) {
	return s.readAt(ctx, s.Patterns)
}

// ReadAnywhere is ReadProviders for patterns that may also name files and packages
// inside a provider. Those come in a result of their own, which has them as its focus.
func (s *Source) ReadAnywhere(ctx context.Context) (results []*Result, err error) {
	var inside, others []string
	for _, pattern := range s.Patterns {
		if filetree.IsFile(s.Head, absolute(s.Dir, pattern)) {
			inside = append(inside, pattern)
		} else {
			others = append(others, pattern)
		}
	}
	var absence error
	if len(others) > 0 || len(inside) == 0 {
		switch r, err := s.readAt(ctx, others); {
		case errors.Is(err, find.ErrNoProvider):
			inside, absence = append(inside, orWorkDir(others)...), err
		case err != nil:
			return nil, err
		default:
			inside, r.Idle, results = append(inside, r.Idle...), nil, []*Result{r}
		}
	}
	if len(inside) == 0 {
		return results, nil
	}
	r, err := s.readAround(ctx, inside)
	if revision.HasNoProvider(err) {
		err = cmp.Or(absence, err)
	}
	return append(results, r), err
}

func orWorkDir(patterns []string) []string {
	if len(patterns) == 0 {
		return []string{"."}
	}
	return patterns
}

func (s *Source) readAt(ctx context.Context, patterns []string) (*Result, error) {
	opts := s.Options
	opts.Patterns = patterns
	base, head, err := s.read(ctx, opts)
	if err != nil {
		return nil, err
	}
	r := &Result{Head: head, Base: base}
	all := head.Providers
	if head.Providers, err = s.Pick(all); err != nil {
		return nil, err
	}
	folder := folderOf(s.Dir, orWorkDir(patterns)[0])
	isOutside := func(p inventory.Provider) bool { return !filepos.Within(folder, p.ModuleDir) }
	r.Partial = len(head.Providers) < len(all) || slices.ContainsFunc(head.Providers, isOutside)
	for i := 0; len(patterns) > 1 && i < len(patterns); i++ {
		if target, _ := s.target(patterns[i]); target.IsFolder && !slices.ContainsFunc(all, links(target)) {
			r.Idle = append(r.Idle, patterns[i])
		}
	}
	return r, nil
}

// readAround analyzes the providers that link some files or packages of one module. If none
// links one of them, it may be an example or a lost package of any, so all providers count.
func (s *Source) readAround(ctx context.Context, patterns []string) (*Result, error) {
	targets := make([]load.Target, len(patterns))
	for i, pattern := range patterns {
		var err error
		if targets[i], err = s.target(pattern); err != nil {
			return nil, err
		}
	}
	r, err := s.readAt(ctx, []string{targets[0].Root})
	if err != nil {
		return nil, err
	}
	allLinked := true
	for i, target := range targets {
		isLinked := slices.ContainsFunc(r.Head.Providers, links(target))
		// A main package that has stopped serving its provider must not pass for a sound one.
		if !isLinked && !target.IsFile && (target.Path == "" || load.HoldsMain(s.Head, target.Path)) {
			return nil, fmt.Errorf("%w in %s, and none links a package there", find.ErrNoProvider, patterns[i])
		}
		allLinked, r.Focus = allLinked && isLinked, append(r.Focus, target.Path)
	}
	if allLinked {
		before := len(r.Head.Providers)
		r.Head.Providers = slices.DeleteFunc(r.Head.Providers, func(p inventory.Provider) bool {
			return !slices.ContainsFunc(targets, func(t load.Target) bool { return links(t)(p) })
		})
		r.Partial = r.Partial || len(r.Head.Providers) < before
	}
	return r, nil
}

func (s *Source) target(pattern string) (load.Target, error) {
	return load.FindTarget(s.Head, s.Dir, pattern)
}

// links returns a test for whether a provider has the package of a Go file, or one at or below a folder.
func links(target load.Target) func(inventory.Provider) bool {
	return func(p inventory.Provider) bool {
		if target.IsFile {
			return filepath.Ext(target.Path) == ".go" && slices.Contains(p.Linked, filepath.Dir(target.Path))
		}
		return slices.ContainsFunc(p.Linked, func(dir string) bool { return filepos.Within(target.Path, dir) })
	}
}

// ReadWithout reads a provider's lists again, as if one of the user's variables were not set.
func (s *Source) ReadWithout(ctx context.Context, p inventory.Provider, variable string) (inventory.Provider, error) {
	opts := inspect.Options{Dir: s.Dir, Patterns: []string{p.Dir}, Env: maps.Clone(s.Env), Tags: s.Tags}
	delete(opts.Env, variable)
	_, head, err := s.read(ctx, opts)
	if err != nil {
		return inventory.Provider{}, err
	}
	if i := slices.IndexFunc(head.Providers, func(other inventory.Provider) bool { return other.Dir == p.Dir }); i >= 0 {
		return head.Providers[i], nil
	}
	return inventory.Provider{}, nil
}

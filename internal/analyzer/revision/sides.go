package revision

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/git"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// Sides are the two trees of a comparison.
type Sides struct {
	repo *git.Repository
	base *git.Revision
	// head is a *git.Revision or a git.WorkTree.
	head interface {
		filetree.Tree
		Close()
	}
}

// Open finds the sides that text names, in the repository that holds dir. The text is git's
// A..B or A...B, or a revision to compare the work tree with. With fromMergeBase, that revision
// stands for the commit where HEAD branched from it.
func Open(ctx context.Context, dir, text string, fromMergeBase bool) (*Sides, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	s := &Sides{repo: repo}
	switch {
	case git.IsRange(text) && fromMergeBase:
		err = errors.New("--merge-base takes one revision; write A...B for a range")
	case git.IsRange(text):
		s.base, s.head, err = repo.Range(text)
	case fromMergeBase:
		s.base, err = repo.MergeBase(text, "HEAD")
	default:
		s.base, err = repo.Revision(text)
	}
	var listing sync.WaitGroup
	if err == nil {
		listing.Go(s.base.ListFolders)
	}
	if err == nil && s.head == nil {
		s.head, err = repo.WorkTree()
	}
	listing.Wait()
	if err != nil {
		repo.Close()
		return nil, err
	}
	return s, nil
}

// Trees returns the files of both sides.
func (s *Sides) Trees() (base, head filetree.Tree) { return s.base, s.head }

// Close ends the git processes.
func (s *Sides) Close() {
	s.base.Close()
	s.head.Close()
	s.repo.Close()
}

// Read analyzes both sides at once. The base has no providers if it is from before the first.
// It fails if the base's lists depend on source that cannot be had, since a removal could hide there.
func (s *Sides) Read(ctx context.Context, opts inspect.Options) (base, head *inventory.Inventory, err error) {
	opts.SyntaxCache = load.NewSyntaxCache()
	var baseErr error
	var group sync.WaitGroup
	group.Go(func() { base, baseErr = s.readBase(ctx, opts) })
	head, err = s.readHead(ctx, opts)
	group.Wait()
	// If both fail, the head's fault is the one to report, since the user can mend it.
	if err := cmp.Or(err, baseErr); err != nil {
		return nil, nil, err
	}
	if err := s.findMoved(ctx, opts, base, head); err != nil {
		return nil, nil, err
	}
	return base, head, s.checkBase(ctx, opts, base, head)
}

func (s *Sides) readHead(ctx context.Context, opts inspect.Options) (*inventory.Inventory, error) {
	if rev, ok := s.head.(*git.Revision); ok {
		return Read(ctx, rev, opts)
	}
	opts.Tree = s.head
	return inspect.Read(ctx, opts)
}

// readBase passes over the patterns that name nothing at the base.
func (s *Sides) readBase(ctx context.Context, opts inspect.Options) (*inventory.Inventory, error) {
	inv, err := Read(ctx, s.base, opts)
	if !HasNoProvider(err) {
		return inv, err
	}
	if len(opts.Patterns) > 1 {
		opts.Patterns = slices.DeleteFunc(slices.Clone(opts.Patterns), func(pattern string) bool {
			_, err := load.Open(ctx, load.Config{Tree: s.base, Dir: opts.Dir, Patterns: []string{pattern}})
			return HasNoProvider(err)
		})
		if len(opts.Patterns) > 0 {
			inv, err = Read(ctx, s.base, opts)
		}
	}
	if HasNoProvider(err) {
		return &inventory.Inventory{}, nil
	}
	return inv, err
}

// findMoved adds to base the providers that it has in another folder than the head does.
func (s *Sides) findMoved(ctx context.Context, opts inspect.Options, base, head *inventory.Inventory) error {
	isNew := func(p inventory.Provider) bool { return !slices.ContainsFunc(base.Providers, isSameAs(p)) }
	if !slices.ContainsFunc(head.Providers, isNew) {
		return nil
	}
	modules, err := s.baseModules()
	if err != nil {
		return err
	}
	for _, dir := range modules {
		opts.Patterns = []string{dir}
		inv, err := Read(ctx, s.base, opts)
		// A fault in a module that has stayed where it was is none of this provider's.
		mayHaveMoved := !filetree.IsFile(s.head, filepath.Join(dir, "go.mod")) ||
			slices.ContainsFunc(head.Providers, func(p inventory.Provider) bool { return p.ModuleDir == dir })
		if err != nil && !HasNoProvider(err) && mayHaveMoved {
			return err
		}
		for i := 0; err == nil && i < len(inv.Providers); i++ {
			old := inv.Providers[i]
			if isNew(old) && slices.ContainsFunc(head.Providers, isSameAs(old)) && !s.stillServes(ctx, opts, old) {
				base.Providers = append(base.Providers, old)
			}
		}
	}
	return ctx.Err()
}

func isSameAs(p inventory.Provider) func(inventory.Provider) bool {
	return func(other inventory.Provider) bool { return p.Package == other.Package || p.Name == other.Name }
}

// stillServes reports whether the head has a provider in an old one's folder, so that it was copied rather than moved.
func (s *Sides) stillServes(ctx context.Context, opts inspect.Options, old inventory.Provider) bool {
	inv, err := s.readHead(ctx, listsOnly(opts, old.Dir))
	return err == nil && slices.ContainsFunc(inv.Providers, func(p inventory.Provider) bool { return p.Dir == old.Dir })
}

// listsOnly returns options that read no more than the lists that opts would, in some folders.
func listsOnly(opts inspect.Options, patterns ...string) inspect.Options {
	return inspect.Options{Dir: opts.Dir, Patterns: patterns, Env: opts.Env, Tags: opts.Tags}
}

// baseModules returns the top folder, which may be from before Go modules, and the folders of the base's other modules.
func (s *Sides) baseModules() ([]string, error) {
	dirs := []string{s.repo.Root}
	err := filetree.Walk(s.base, s.repo.Root, func(path string, entry filetree.Entry) error {
		if load.IsPassedOver(entry.Name) {
			return fs.SkipDir
		}
		if dir := filepath.Dir(path); entry.Name == "go.mod" && dir != s.repo.Root {
			dirs = append(dirs, dir)
		}
		return nil
	})
	return dirs, err
}

package selection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/git"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/revision"
)

// A Source is a selection whose files are open: on disk, in a revision, or on both sides of a comparison.
type Source struct {
	*Selection
	// Head has the files. Base has those to compare them with, or is nil.
	Head, Base filetree.Tree
	// Close ends the git processes.
	Close func()

	read func(context.Context, inspect.Options) (base, head *inventory.Inventory, err error)
}

// Open opens the selection's files and, unless base is empty, those of that revision or range too.
func (s *Selection) Open(ctx context.Context, base string) (*Source, error) {
	switch {
	case base != "":
		return s.openSides(ctx, base)
	case s.Rev != "":
		return s.openRevision(ctx)
	}
	var tree filetree.Tree = filetree.Disk{}
	if folder := s.Folder(); predatesModules(folder) {
		tree = load.WithImpliedModule(tree, folder)
	}
	read := func(ctx context.Context, opts inspect.Options) (_, head *inventory.Inventory, err error) {
		opts.Tree = tree
		head, err = inspect.Read(ctx, opts)
		return nil, head, err
	}
	return &Source{Selection: s, Head: tree, Close: func() {}, read: read}, nil
}

// predatesModules reports whether a folder has a vendor folder that the go command did not write.
// That tells an old provider from one that has lost its go.mod.
func predatesModules(dir string) bool {
	vendor := filepath.Join(dir, "vendor")
	return filetree.IsDir(filetree.Disk{}, vendor) && !filetree.IsFile(filetree.Disk{}, filepath.Join(vendor, "modules.txt"))
}

func (s *Selection) openRevision(ctx context.Context) (*Source, error) {
	repo, err := git.Open(ctx, s.Folder())
	if err != nil {
		return nil, fmt.Errorf("cannot read revision %s: %w", s.Rev, err)
	}
	rev, err := repo.Revision(s.Rev)
	if err != nil {
		repo.Close()
		return nil, err
	}
	read := func(ctx context.Context, opts inspect.Options) (_, head *inventory.Inventory, err error) {
		head, err = revision.Read(ctx, rev, opts)
		return nil, head, err
	}
	return &Source{Selection: s, Head: rev, Close: func() { rev.Close(); repo.Close() }, read: read}, nil
}

func (s *Selection) openSides(ctx context.Context, base string) (*Source, error) {
	if s.Rev != "" {
		if git.IsRange(base) {
			return nil, errors.New("a range names both sides, so it takes no --rev")
		}
		base += ".." + s.Rev
	}
	sides, err := revision.Open(ctx, s.Folder(), base, false)
	if err != nil {
		return nil, fmt.Errorf("cannot read revision %s: %w", base, err)
	}
	src := &Source{Selection: s, Close: sides.Close, read: sides.Read}
	src.Base, src.Head = sides.Trees()
	return src, nil
}

// RepositoryRoot returns the top folder of the repository that holds a provider. With no
// repository, as in an unpacked archive, it is the folder of the provider's module.
func (s *Source) RepositoryRoot(p inventory.Provider) string {
	if rev, ok := s.Head.(*git.Revision); ok {
		return rev.Repo.Root
	}
	return cmp.Or(git.FindRoot(p.ModuleDir), p.ModuleDir)
}

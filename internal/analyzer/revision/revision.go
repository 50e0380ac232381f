// Package revision analyzes providers as git has them: at one revision, or on
// the two sides of a comparison.
package revision

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/git"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/find"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// Read analyzes the providers that opts select, as a revision has them. The
// revision may be from before Go modules.
func Read(ctx context.Context, rev *git.Revision, opts inspect.Options) (*inventory.Inventory, error) {
	opts.Tree = load.WithImpliedModule(rev, rev.Repo.Root)
	inv, err := inspect.Read(ctx, opts)
	// What the clone lacks may be the very reason why nothing was found.
	if absent := rev.Absent(); HasNoProvider(err) && slices.ContainsFunc(absent, isFatal) {
		err = errors.New(absent[slices.IndexFunc(absent, isFatal)].Message)
	}
	if err != nil {
		return nil, fmt.Errorf("at revision %s: %w", rev.Name, err)
	}
	return inv, nil
}

// isFatal reports whether something that is absent could be a whole provider. A submodule is a project of its own.
func isFatal(a git.Absence) bool { return !a.IsSubmodule }

// HasNoProvider reports whether an error of Read says only that the revision has no provider in that place.
func HasNoProvider(err error) bool {
	return errors.Is(err, find.ErrNoProvider) || errors.Is(err, load.ErrNoModule) || errors.Is(err, load.ErrNoMatch)
}

// ReadWorkTree analyzes the work tree that holds dir, with the files that a
// sparse checkout leaves out. Outside a repository, it reads the disk.
func ReadWorkTree(ctx context.Context, dir string, opts inspect.Options) (*inventory.Inventory, error) {
	if repo, err := git.Open(ctx, dir); err == nil {
		defer repo.Close()
		tree, err := repo.WorkTree()
		if err != nil {
			return nil, err
		}
		defer tree.Close()
		opts.Tree = tree
	}
	return inspect.Read(ctx, opts)
}

// Package history tells what a provider served in each of its releases.
package history

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/tfreg/tfreg/internal/analyzer/git"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/revision"
	"github.com/tfreg/tfreg/internal/analyzer/selection"
	"github.com/tfreg/tfreg/regcheck"
)

// Options say which releases and types to report.
type Options struct {
	Filter regcheck.Filter
	Tags
	// Progress is told how many tags have been read.
	Progress func(done, total int)
}

// maxAtOnce bounds the releases that are in memory together.
const maxAtOnce = 4

// Read reads the releases of the provider that a selection picks.
func Read(ctx context.Context, sel *selection.Selection, opts Options) (*report.History, error) {
	repo, err := git.Open(ctx, sel.Folder())
	if err != nil {
		return nil, fmt.Errorf("history needs a git repository: %w", err)
	}
	defer repo.Close()
	tags, shown, err := opts.pick(repo, sel.Folder())
	if err != nil {
		return nil, err
	}
	w := &walk{sel: sel, History: report.History{FormatVersion: regcheck.FormatVersion, Filter: opts.Filter}}
	readings := make([]*reading, len(tags))
	for i, tag := range tags {
		readings[i] = &reading{Release: report.Release{Tag: tag, Version: version(tag)}}
	}
	// Neighbours are read together, since the repository keeps the files that they share.
	for batch := range slices.Chunk(readings, min(runtime.GOMAXPROCS(0), maxAtOnce)) {
		opts.Progress(slices.Index(readings, batch[0]), len(tags))
		var group sync.WaitGroup
		for _, r := range batch {
			group.Go(func() { r.read(ctx, repo, sel) })
		}
		group.Wait()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, r := range batch {
			if err := w.add(r); err != nil {
				return nil, err
			}
			r.providers = nil
		}
	}
	return w.finish(readings[:shown])
}

// A reading is one tag's providers, or why there are none.
type reading struct {
	report.Release
	providers []inventory.Provider
	err       error
}

func (r *reading) read(ctx context.Context, repo *git.Repository, sel *selection.Selection) {
	rev, err := repo.Revision("refs/tags/" + r.Tag)
	if r.err = err; err != nil {
		return
	}
	defer rev.Close()
	rev.Name, r.Commit, r.Date = r.Tag, rev.Commit, rev.Time.Format(time.DateOnly)
	inv, err := revision.Read(ctx, rev, sel.Options)
	if r.err = err; err == nil {
		r.providers = inv.Providers
	}
}

// count returns the number of a provider's types that pass a filter.
func count(p inventory.Provider, filter regcheck.Filter) *regcheck.Count {
	n := &regcheck.Count{}
	for key, places := range p.Types() {
		if sdk := regcheck.SDK(places.Winner().SDK); filter.Keeps(regcheck.Kind(key.Kind), key.Name, sdk) {
			n.Add(sdk)
		}
	}
	return n
}

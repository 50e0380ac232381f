package history

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/diff"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/find"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/revision"
	"github.com/tfreg/tfreg/internal/analyzer/selection"
)

// A walk builds a history from the latest release backwards, and so follows the provider of today.
type walk struct {
	report.History
	sel *selection.Selection

	// later is the provider in the last release that had one, and changes is that release's. They await the release before.
	later   *inventory.Provider
	changes *report.Release
	// isPastKnown is false if a release before later's could not be read, and so may have had types.
	isPastKnown bool
	// firstErr is why the latest release that failed did so.
	firstErr error
}

// add adds the next earlier release.
func (w *walk) add(r *reading) error {
	if r.err == nil && w.later == nil {
		if r.providers, r.err = w.sel.Pick(r.providers); len(r.providers) > 1 {
			return fmt.Errorf("%s has several providers; pick one with --provider: %s", r.Tag, selection.Labels(r.providers...))
		}
	}
	p, err := w.follow(r)
	if err != nil {
		r.Error = selection.Shorten(w.sel.Dir, err.Error())
		w.firstErr, w.isPastKnown = cmp.Or(w.firstErr, err), w.isPastKnown && revision.HasNoProvider(err)
	} else {
		w.Name, w.Package = cmp.Or(w.Name, p.Name), cmp.Or(w.Package, p.Package)
		r.Count, r.Complete = count(*p, w.Filter), diff.IsComplete(*p, w.Filter)
		w.compareWith(*p)
		w.later, w.changes, w.isPastKnown = p, &r.Release, true
	}
	return nil
}

// follow returns the provider of a release that is the earlier state of the later one.
func (w *walk) follow(r *reading) (*inventory.Provider, error) {
	if r.err != nil {
		return nil, r.err
	}
	if w.later == nil {
		return &r.providers[0], nil
	}
	for _, isSame := range []func(inventory.Provider) bool{
		func(p inventory.Provider) bool { return p.Dir == w.later.Dir },
		func(p inventory.Provider) bool { return p.Name == w.later.Name },
		func(inventory.Provider) bool { return len(r.providers) == 1 && w.sel.Provider == "" },
	} {
		if i := slices.IndexFunc(r.providers, isSame); i >= 0 {
			return &r.providers[i], nil
		}
	}
	return nil, fmt.Errorf("%w %s at revision %s, which has: %s", find.ErrNoProvider, w.later.Name, r.Tag, selection.Labels(r.providers...))
}

func (w *walk) compareWith(earlier inventory.Provider) {
	if w.later != nil {
		lists := diff.Names(earlier, *w.later, w.Filter)
		w.changes.Lists = &lists
	}
}

// finish returns the history of some of the readings that were added.
func (w *walk) finish(shown []*reading) (*report.History, error) {
	if w.later == nil {
		return nil, w.firstErr
	}
	var past inventory.Provider
	if !w.isPastKnown {
		past.Gaps = []inventory.Gap{{}}
	}
	w.compareWith(past)
	for _, r := range slices.Backward(shown) {
		w.Releases = append(w.Releases, r.Release)
	}
	return &w.History, nil
}

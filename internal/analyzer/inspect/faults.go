package inspect

import (
	"cmp"
	"context"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/access"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/dropped"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/hidden"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/place"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/verdict"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// gatherLosses adds what one provider's own loops and wrappers lose on the way to its list.
func gatherLosses(ctx context.Context, inv *inventory.Inventory, reader ask.Reader, r *ask.Reading, facts inventory.Facts) error {
	if facts.Has(inventory.HiddenMethods) {
		found, err := hidden.Find(r)
		if err != nil {
			return err
		}
		inv.Hidden = append(inv.Hidden, found...)
	}
	if !facts.Has(inventory.DroppedEntries) {
		return nil
	}
	found, err := dropped.Find(ctx, reader, r)
	inv.Dropped = append(inv.Dropped, found...)
	return err
}

// schemaExaminer returns the function that adds the faults which show only in a provider's
// second evaluation, or nil if facts ask for none. listed is the first.
func schemaExaminer(ctx context.Context, inv *inventory.Inventory, listed *ask.Reading, p inventory.Provider, facts inventory.Facts, index *access.Index) schemas.Examiner {
	if !facts.Has(inventory.Verdicts) && !facts.Has(inventory.Accesses) {
		return nil
	}
	return func(e *schemas.Evaluation) (err error) {
		if facts.Has(inventory.Verdicts) {
			inv.Stops = append(inv.Stops, verdict.Stops(e, listed)...)
			// The SDKs' validation needs no evaluator, and so can run beside what does.
			var validation sync.WaitGroup
			defer validation.Wait()
			validation.Go(func() { inv.Refusals = append(inv.Refusals, verdict.Refusals(ctx, e, p)...) })
			_, err = e.Machine.Do(func() { inv.Overwritten = append(inv.Overwritten, place.InTables(e.Reading, p.Types())...) })
		}
		if !facts.Has(inventory.Accesses) {
			return err
		}
		keys, models, failure := access.Find(e, index)
		inv.BadKeys, inv.BadModels = append(inv.BadKeys, keys...), append(inv.BadModels, models...)
		return cmp.Or(err, failure)
	}
}

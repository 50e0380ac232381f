package rewrite

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/change"
)

// verifySwitched verifies changes once more, with every variable set that the
// provider reads on the way to its lists. An entry whose name or factory depends
// on one must not be tied to what it is on a clean machine.
func (p *project) verifySwitched(changes change.Set) error {
	opts := p.opts
	opts.Env = map[string]string{}
	for _, name := range p.provider.Env {
		opts.Env[name] = "true"
	}
	maps.Copy(opts.Env, p.opts.Env)
	if len(changes) == 0 || len(opts.Env) == len(p.opts.Env) {
		return nil
	}
	before, err := inspect.Read(p.ctx, opts)
	if err == nil {
		err = p.verify(opts, before, changes, nil)
	}
	if err != nil {
		return fmt.Errorf("with %s set to true, %w", strings.Join(p.provider.Env, ", "), err)
	}
	return nil
}

// verify analyzes the changed source. Every provider must serve what it did, and
// the chosen one also what is added.
func (p *project) verify(opts inspect.Options, before *inventory.Inventory, changes change.Set, added []inventory.Registration) error {
	overlay := map[string][]byte{}
	maps.Copy(overlay, opts.Overlay)
	maps.Copy(overlay, changes.Overlay())
	opts.Overlay = overlay
	after, err := inspect.Read(p.ctx, opts)
	if err != nil {
		return fmt.Errorf("the result would not load: %w", err)
	}
	surplus := map[string]int{}
	for _, fact := range facts(after.Providers) {
		surplus[fact]++
	}
	intended := inventory.Provider{Package: p.provider.Package, Registrations: added}
	for _, fact := range facts(append(slices.Clip(before.Providers), intended)) {
		surplus[fact]--
	}
	var differences []string
	for _, fact := range slices.Sorted(maps.Keys(surplus)) {
		if surplus[fact] > 0 {
			differences = append(differences, "gain "+fact)
		} else if surplus[fact] < 0 {
			differences = append(differences, "lack "+fact)
		}
	}
	const shown = 10
	if more := len(differences) - shown; more > 0 {
		differences = append(differences[:shown], fmt.Sprintf("and differ in %d more", more))
	}
	if len(differences) > 0 {
		return fmt.Errorf("the result would not serve what it should. It would\n\t%s", strings.Join(differences, "\n\t"))
	}
	return nil
}

// facts describes what providers serve, free of places and styles.
func facts(providers []inventory.Provider) []string {
	var all []string
	for _, provider := range providers {
		for _, r := range provider.Registrations {
			fact := fmt.Sprintf("the %s %s", r.SDK, describe(r))
			if r.Mismatch != nil {
				fact += fmt.Sprintf(" whose Metadata says %q", r.Mismatch.Name)
			}
			all = append(all, fact+" in "+provider.Package)
		}
		for _, gap := range provider.Gaps {
			all = append(all, fmt.Sprintf("a doubt in %s: %s; %s", provider.Package, gap.Reason, gap.Cure))
		}
	}
	return all
}

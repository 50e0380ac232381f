package rewrite

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/change"
)

// verifySwitched verifies changes once more, with every variable set to true that
// the provider reads on the way to its lists. That covers the usual feature switches.
func (p *project) verifySwitched(changes change.Set) error {
	opts := p.opts
	opts.Env = map[string]string{}
	for _, name := range p.provider.Env {
		opts.Env[name] = "true"
	}
	maps.Copy(opts.Env, p.opts.Env)
	if len(opts.Env) == len(p.opts.Env) {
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

// verifyOtherBuilds verifies changes once more for each other build.
func (p *project) verifyOtherBuilds(changes change.Set) error {
	for _, b := range p.otherBuilds() {
		if err := p.verify(b.opts, b.before, changes, nil); err != nil {
			return fmt.Errorf("in a build with %s, %w", b.flag, err)
		}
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
	// A module that does not require tfreg yet has no dependency that registers with it.
	if p.prog.ModuleOf(tfregPath) == nil {
		for i, provider := range after.Providers {
			after.Providers[i].Gaps = slices.DeleteFunc(provider.Gaps, func(gap inventory.Gap) bool {
				isOld := slices.ContainsFunc(p.providerIn(before).Gaps, func(old inventory.Gap) bool { return old.Reason == gap.Reason })
				return !isOld && provider.Package == p.provider.Package && strings.Contains(gap.Reason, ask.DependencyRegisters)
			})
		}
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
	for _, problem := range p.providerIn(after).Problems {
		isOld := func(old inventory.Problem) bool { return old.Cause == problem.Cause && old.Key == problem.Key }
		if !slices.ContainsFunc(p.providerIn(before).Problems, isOld) {
			differences = append(differences, "fail to load: "+problem.Message)
		}
	}
	const shown = 10
	if more := len(differences) - shown; more > 0 {
		differences = append(differences[:shown], fmt.Sprintf("and differ in %d more", more))
	}
	if len(differences) > 0 {
		return &wrongResult{p.providerIn(after), differences}
	}
	return nil
}

// A wrongResult is the error for edits after which a provider would serve something else than it should.
type wrongResult struct {
	// provider is the chosen one, once edited.
	provider    inventory.Provider
	differences []string
}

func (e *wrongResult) Error() string {
	return "the result would not serve what it should. It would\n\t" + strings.Join(e.differences, "\n\t")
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
		for _, rename := range provider.Retired {
			all = append(all, fmt.Sprintf("the retired name %q in %s", rename.Name, provider.Package))
		}
		for _, gap := range provider.Gaps {
			all = append(all, fmt.Sprintf("a gap in %s: %s; %s", provider.Package, gap.Reason, gap.Cure))
		}
	}
	return all
}

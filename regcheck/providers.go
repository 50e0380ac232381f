package regcheck

import (
	"context"
	"maps"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/selection"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// addProviders adds an inventory's providers, with the types that pass the filter.
func (a *analysis) addProviders(ctx context.Context, src *selection.Source, inv *inventory.Inventory) error {
	for _, p := range inv.Providers {
		details, err := a.detailsOf(ctx, src, inv, p)
		if err != nil {
			return err
		}
		incomplete := slices.DeleteFunc(a.Filter.KeptKinds(), func(k Kind) bool { return p.Complete(kind.Kind(k)) })
		a.report.Providers = append(a.report.Providers, Provider{
			Name: p.Name, Package: p.Package, Folder: a.position(filepos.Position{File: p.Dir}).File,
			Complete: len(incomplete) == 0, IncompleteKinds: incomplete, Env: append([]string{}, p.Env...),
			Registrations: append([]Registration{}, a.registrations(p.Types(), details)...),
			Optional:      a.registrations(details.optional, details), Retired: a.retired(p),
		})
	}
	return nil
}

func (a *analysis) registrations(types map[inventory.Key]inventory.Places, details *details) []Registration {
	list := slices.Grow([]Registration(nil), len(types))
	for _, key := range slices.SortedFunc(maps.Keys(types), inventory.Key.Compare) {
		r := types[key].Winner()
		public := Registration{
			Kind: Kind(r.Kind), Name: r.Name, AliasOf: r.AliasOf, SDK: SDK(r.SDK), Style: Style(r.Style),
			Position: a.position(r.Position), Definition: a.position(r.Definition),
		}
		if a.Filter.Keeps(public.Kind, public.Name, public.SDK) {
			details.fill(&public, r)
			list = append(list, public)
		}
	}
	return list
}

func (a *analysis) retired(p inventory.Provider) (list []Rename) {
	for _, r := range slices.SortedFunc(slices.Values(p.Retired), func(a, b inventory.Rename) int { return a.Compare(b.Key) }) {
		if allows(a.Filter.Kinds, Kind(r.Kind)) && a.Filter.KeepsName(r.Name) {
			list = append(list, Rename{Kind(r.Kind), r.Name, r.RenamedTo})
		}
	}
	return list
}

package regcheck

import (
	"context"
	"maps"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/owners"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/selection"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// detailNeeds has the costly facts that each detail is read from.
var detailNeeds = map[Detail]inventory.Facts{
	Deprecated: inventory.Schemas,
	Importable: inventory.Schemas | inventory.ExtendedSchemas,
	Documented: inventory.Pages,
	EnabledBy:  inventory.Switches,
}

// askForFacts has a selection gather what the rules and the details need, and no more.
func (a *analysis) askForFacts(sel *selection.Selection, chosen []*rules.Rule) {
	sel.Facts = rules.Needs(chosen)
	for _, detail := range a.Details {
		sel.Facts |= detailNeeds[detail]
	}
	// A rule may hold one type's schema against another's.
	if !a.Check {
		sel.Schemas.Kinds, sel.Schemas.Names = choice.As[kind.Kind](a.Filter.Kinds), a.Filter.KeepsName
	}
}

// details has what is known of one provider's types beyond their registrations.
type details struct {
	wanted []Detail
	// schemas has those of the provider, and of each of its switches.
	schemas   []*tfschema.Provider
	hasPage   map[inventory.Key]bool
	enabledBy map[inventory.Key][]string
	// optional has the types that only a switch turns on.
	optional map[inventory.Key]inventory.Places
	owners   *owners.File
	// root is the top folder of the repository.
	root string
}

func (a *analysis) detailsOf(ctx context.Context, src *selection.Source, inv *inventory.Inventory, p inventory.Provider) (d *details, err error) {
	d = &details{wanted: a.Details, schemas: []*tfschema.Provider{p.Schema}, hasPage: pagesOf(inv, p)}
	if slices.Contains(a.Details, EnabledBy) {
		if err := d.readSwitches(ctx, src, p); err != nil {
			return nil, err
		}
	}
	if slices.Contains(a.Details, Owners) {
		d.root = src.RepositoryRoot(p)
		d.owners, err = owners.Read(src.Head, d.root)
	}
	return d, err
}

// pagesOf returns the types that have a page in a provider's documentation, whether or not it serves them.
func pagesOf(inv *inventory.Inventory, p inventory.Provider) map[inventory.Key]bool {
	hasPage := map[inventory.Key]bool{}
	for _, manual := range inv.Manuals {
		if slices.Contains(manual.Providers, p.Package) {
			maps.Copy(hasPage, manual.Documented)
			for _, stray := range manual.Strays {
				hasPage[stray.Key] = true
			}
		}
	}
	return hasPage
}

// readSwitches finds the types that a further variable would turn on, and those that one of the user's has.
func (d *details) readSwitches(ctx context.Context, src *selection.Source, p inventory.Provider) error {
	d.enabledBy, d.optional = map[inventory.Key][]string{}, map[inventory.Key]inventory.Places{}
	served := p.Types()
	for _, s := range p.Switches {
		d.schemas = append(d.schemas, s.Schema)
		for key, places := range (inventory.Provider{Registrations: s.Registrations}).Types() {
			if served[key] == nil {
				d.enabledBy[key], d.optional[key] = append(d.enabledBy[key], s.String()), places
			}
		}
	}
	for _, name := range p.Env {
		value, isSet := src.Env[name]
		if !isSet {
			continue
		}
		without, err := src.ReadWithout(ctx, p, name)
		if err != nil {
			return err
		}
		servedAnyway := without.Types()
		for key := range served {
			if servedAnyway[key] == nil && without.Complete(key.Kind) {
				d.enabledBy[key] = append(d.enabledBy[key], name+"="+value)
			}
		}
	}
	return nil
}

// fill sets the fields that were asked for.
func (d *details) fill(public *Registration, r inventory.Registration) {
	for _, detail := range d.wanted {
		switch detail {
		case Deprecated:
			if s := d.schemaWith(r, tfschema.FactDeprecated); s != nil {
				public.Deprecated = known(s.Deprecated)
			}
		case Importable:
			if r.Kind != kind.Resource {
				public.Importable = known(false)
			} else if s := d.schemaWith(r, tfschema.FactImportable); s != nil {
				public.Importable = known(s.Importable)
			}
		case Documented:
			public.Documented = known(d.hasPage[r.Key()])
		case EnabledBy:
			public.EnabledBy = d.enabledBy[r.Key()]
		case Owners:
			public.Owners = d.owners.Of(d.ownedFile(r))
		}
	}
}

func known(answer bool) *bool { return &answer }

// schemaWith returns a type's schema, or nil if that does not tell a fact.
func (d *details) schemaWith(r inventory.Registration, fact tfschema.Fact) *tfschema.Schema {
	i := slices.IndexFunc(d.schemas, func(p *tfschema.Provider) bool { return p != nil && p.Types[r.Kind][r.Name] != nil })
	if i < 0 || d.schemas[i].Types[r.Kind][r.Name].Gap(fact) != nil {
		return nil
	}
	return d.schemas[i].Types[r.Kind][r.Name]
}

// ownedFile returns the file whose owners answer for a type: that of its
// implementation or, if the repository does not have one, that of its registration.
func (d *details) ownedFile(r inventory.Registration) string {
	if filepos.Within(d.root, r.Definition.File) {
		return r.Definition.File
	}
	return r.Position.File
}

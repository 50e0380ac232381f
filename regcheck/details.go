package regcheck

import (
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
	wanted  []Detail
	schemas *tfschema.Provider
	hasPage map[inventory.Key]bool
	owners  *owners.File
	// root is the top folder of the repository.
	root string
}

func (a *analysis) detailsOf(src *selection.Source, inv *inventory.Inventory, p inventory.Provider) (d *details, err error) {
	d = &details{wanted: a.Details, schemas: p.Schema, hasPage: map[inventory.Key]bool{}}
	for _, manual := range inv.Manuals {
		if slices.Contains(manual.Providers, p.Package) {
			maps.Copy(d.hasPage, manual.Documented)
		}
	}
	if slices.Contains(a.Details, Owners) {
		d.root = src.RepositoryRoot(p)
		d.owners, err = owners.Read(src.Head, d.root)
	}
	return d, err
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
		case Owners:
			public.Owners = d.owners.Of(d.ownedFile(r))
		}
	}
}

func known(answer bool) *bool { return &answer }

// schemaWith returns a type's schema, or nil if that does not tell a fact.
func (d *details) schemaWith(r inventory.Registration, fact tfschema.Fact) *tfschema.Schema {
	if s := d.schemas.Types[r.Kind][r.Name]; s != nil && s.Gap(fact) == nil {
		return s
	}
	return nil
}

// ownedFile returns the file whose owners answer for a type: that of its
// implementation or, if the repository does not have one, that of its registration.
func (d *details) ownedFile(r inventory.Registration) string {
	if filepos.Within(d.root, r.Definition.File) {
		return r.Definition.File
	}
	return r.Position.File
}

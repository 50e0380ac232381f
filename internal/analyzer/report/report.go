// Package report turns an inventory and its findings into what regcheck prints.
// Each format is one file.
package report

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// FormatVersion is the version of every JSON form.
const FormatVersion = 1

// A Report is sorted, has each served name once, and has relative paths with
// forward slashes. It is also the JSON form of list and check.
type Report struct {
	FormatVersion int             `json:"format_version"`
	Filter        Filter          `json:"filter,omitzero"`
	Providers     []Provider      `json:"providers"`
	Findings      []rules.Finding `json:"findings"`
}

// A Provider is what one main package serves.
type Provider struct {
	Heading
	Registrations []Registration `json:"registrations"`
	// Retired are old names that are no longer served, and that a moved block may still name.
	Retired []inventory.Rename `json:"retired,omitempty"`
	// Schema is there if the analysis was asked for it. A report does not save it.
	Schema *tfschema.Provider `json:"-"`
}

// A Heading identifies a provider, and says how far its list can be trusted.
type Heading struct {
	Name     string `json:"name"`
	Package  string `json:"package"`
	Complete bool   `json:"complete"`
	// IncompleteKinds are the kinds whose lists may be short.
	IncompleteKinds []kind.Kind `json:"incomplete_kinds"`
	// Env has the environment variables read on the way to the list.
	Env []string `json:"env"`
}

// A Registration is one served type.
type Registration struct {
	inventory.Key
	// AliasOf is the type's present name, if Name is an old one.
	AliasOf    string             `json:"alias_of,omitempty"`
	SDK        inventory.SDK      `json:"sdk"`
	Style      inventory.Style    `json:"style"`
	Position   inventory.Position `json:"position"`
	Definition inventory.Position `json:"definition"`
}

// A Filter narrows a report. An empty field lets everything through.
type Filter struct {
	Kinds []kind.Kind     `json:"kinds,omitempty"`
	SDKs  []inventory.SDK `json:"sdks,omitempty"`
}

// SDKs returns every SDK, in the order of a count's columns.
func SDKs() []inventory.SDK {
	return []inventory.SDK{inventory.Framework, inventory.SDKv2, inventory.Protocol}
}

// Keeps reports whether a type of that kind and SDK passes the filter.
func (f Filter) Keeps(k kind.Kind, sdk inventory.SDK) bool {
	return allows(f.Kinds, k) && allows(f.SDKs, sdk)
}

// KeptKinds returns the kinds that pass the filter, in the order of lists.
func (f Filter) KeptKinds() []kind.Kind {
	var kinds []kind.Kind
	for _, info := range kind.All() {
		if allows(f.Kinds, info.Kind) {
			kinds = append(kinds, info.Kind)
		}
	}
	return kinds
}

func allows[T comparable](only []T, value T) bool {
	return len(only) == 0 || slices.Contains(only, value)
}

// New makes the report, with paths relative to dir, which must be absolute and
// free of symbolic links, as the inventory's paths are.
func New(inv *inventory.Inventory, findings []rules.Finding, filter Filter, dir string) *Report {
	paths := relativePaths{dir, map[string]string{"": ""}}
	r := &Report{FormatVersion: FormatVersion, Filter: filter, Providers: []Provider{}, Findings: []rules.Finding{}}
	for _, p := range inv.Providers {
		r.Providers = append(r.Providers, Provider{heading(p, filter), registrations(p, filter, paths), retired(p, filter), p.Schema})
	}
	for _, f := range findings {
		if f.Kind != "" && !allows(filter.Kinds, f.Kind) {
			continue
		}
		f.Position = paths.of(f.Position)
		f.Related = append([]inventory.Note{}, f.Related...)
		for i, note := range f.Related {
			f.Related[i].Position = paths.of(note.Position)
		}
		r.Findings = append(r.Findings, f)
	}
	return r
}

func heading(p inventory.Provider, filter Filter) Heading {
	incomplete := slices.DeleteFunc(filter.KeptKinds(), p.Complete)
	return Heading{p.Name, p.Package, len(incomplete) == 0, incomplete, append([]string{}, p.Env...)}
}

func registrations(p inventory.Provider, filter Filter, paths relativePaths) []Registration {
	types := p.Types()
	list := make([]Registration, 0, len(types))
	for _, key := range slices.SortedFunc(maps.Keys(types), inventory.Key.Compare) {
		if r := types[key].Winner(); filter.Keeps(r.Kind, r.SDK) {
			list = append(list, Registration{key, r.AliasOf, r.SDK, r.Style, paths.of(r.Position), paths.of(r.Definition)})
		}
	}
	return list
}

func retired(p inventory.Provider, filter Filter) []inventory.Rename {
	list := slices.DeleteFunc(slices.Clone(p.Retired), func(r inventory.Rename) bool { return !allows(filter.Kinds, r.Kind) })
	slices.SortFunc(list, func(a, b inventory.Rename) int { return a.Compare(b.Key) })
	return list
}

// Complete reports whether every list is known in full.
func (r *Report) Complete() bool {
	return !slices.ContainsFunc(r.Providers, func(p Provider) bool { return !p.Complete })
}

// Has reports whether there is a finding of that severity.
func (r *Report) Has(severity rules.Severity) bool {
	return slices.ContainsFunc(r.Findings, func(f rules.Finding) bool { return f.Severity == severity })
}

type relativePaths struct {
	dir   string
	known map[string]string
}

func (r relativePaths) of(p inventory.Position) inventory.Position {
	path, ok := r.known[p.File]
	if !ok {
		var err error
		if path, err = filepath.Rel(r.dir, p.File); err != nil {
			path = p.File // It is relative already, or on another volume.
		}
		path = filepath.ToSlash(path)
		r.known[p.File] = path
	}
	p.File = path
	return p
}

// place gives a position as file:line.
func place(p inventory.Position) string {
	if p.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// exactPlace gives a position as the compiler does.
func exactPlace(p inventory.Position) string {
	if p.File == "" {
		return "-"
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

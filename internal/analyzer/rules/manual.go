package rules

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// A manual is a folder of examples or pages, with what its providers serve.
type manual struct {
	inventory.Manual
	owners []inventory.Provider
	served map[kind.Kind]names
	// entries has a registration of each served type.
	entries map[inventory.Key]inventory.Registration
}

// manuals returns the manuals of the providers that are judged.
func (p *pass) manuals() []manual {
	byPackage := map[string]inventory.Provider{}
	for _, provider := range p.Providers {
		byPackage[provider.Package] = provider
	}
	var manuals []manual
	for _, read := range p.Manuals {
		m := manual{Manual: read, entries: map[inventory.Key]inventory.Registration{}}
		for _, pkg := range read.Providers {
			if provider, ok := byPackage[pkg]; ok {
				m.owners = append(m.owners, provider)
				for key, places := range provider.Types() {
					m.entries[key] = places.Winner()
				}
			}
		}
		if m.served = namesOf(m.owners...); len(m.owners) > 0 {
			manuals = append(manuals, m)
		}
	}
	return manuals
}

// maxPlaces is how many of the places that use a name are shown with one finding.
const maxPlaces = 5

// reportUnserved reports mentions of types that are not served. where is "example" or "page".
// If it is the served name that looks misspelt, one finding at its registration stands for them.
func (p *pass) reportUnserved(m manual, uses []inventory.Use, where string) {
	cure := "correct or delete the " + where
	if slices.ContainsFunc(m.owners, func(o inventory.Provider) bool { return len(o.Env) > 0 }) {
		cure += ", unless a variable turns the type on: then pass it with --env"
	}
	uses = slices.SortedFunc(slices.Values(uses), func(a, b inventory.Use) int { return a.Position.Compare(b.Position) })
	for _, use := range uses {
		f := Finding{Message: "the provider serves no " + use.Kind.Describe(use.Name), Kind: use.Kind, Name: use.Name, Position: use.Position}
		if others := kindsOf(use.Name, m.served); others != "" {
			f.Message += "; it serves that name as: " + others
		}
		nearest := m.entries[inventory.Key{Kind: use.Kind, Name: m.served[use.Kind].nearest(use.Name)}]
		switch {
		case nearest.Name == "" || !typename.IsSlip(use.Name, nearest.Name) || p.isConfirmed(nearest):
			f.Cure = m.served[use.Kind].suggest(use.Name) + cure
		case spells(nearest, use.Name) || p.hasStrayPage(use.Key):
			p.reportMisspelt(nearest, use, where)
			continue
		default:
			f.Cure = fmt.Sprintf("the provider serves %q: correct whichever is misspelt", nearest.Name)
			f.Related = []inventory.Note{{Message: nearest.Name + " is registered here", Position: nearest.Position}}
		}
		p.report(f)
	}
}

// reportMisspelt reports a registration whose name should be that of a use, once for all its uses.
func (p *pass) reportMisspelt(r inventory.Registration, use inventory.Use, where string) {
	note := inventory.Note{Message: fmt.Sprintf("this %s has %s", where, use.Name), Position: use.Position}
	if !p.misspelt[r.Key()] {
		p.misspelt[r.Key()] = true
		p.reportEntry(r, fmt.Sprintf("looks misspelt: the manual has %q, which is not served", use.Name), fmt.Sprintf("register it as %q", use.Name), note)
		return
	}
	i := slices.IndexFunc(p.findings, func(f Finding) bool { return f.Position == r.Position && f.Name == r.Name })
	if i >= 0 && len(p.findings[i].Related) < maxPlaces {
		p.findings[i].Related = append(p.findings[i].Related, note)
	}
}

// isConfirmed reports whether anything but its registration spells a served name.
func (p *pass) isConfirmed(r inventory.Registration) bool {
	return spells(r, r.Name) || slices.ContainsFunc(p.Manuals, func(m inventory.Manual) bool { return m.Used[r.Key()] || m.Documented[r.Key()] })
}

func (p *pass) hasStrayPage(key inventory.Key) bool {
	return slices.ContainsFunc(p.Manuals, func(m inventory.Manual) bool {
		return slices.ContainsFunc(m.Strays, func(s inventory.Stray) bool { return s.Key == key })
	})
}

var goWord = regexp.MustCompile(`[A-Z]*[a-z0-9]*`)

// spells reports whether some words in the Go name or the file of an implementation are a name, less its prefix.
func spells(r inventory.Registration, name string) bool {
	if _, rest, ok := strings.Cut(name, "_"); ok && r.Kind != kind.Function {
		name = rest
	}
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	words := goWord.FindAllString(r.GoName+" "+filepath.Base(r.Definition.File), -1)
	for start := range words {
		for end := start + 1; end <= len(words); end++ {
			if strings.EqualFold(strings.Join(words[start:end], ""), name) {
				return true
			}
		}
	}
	return false
}

func kindsOf(name string, lists map[kind.Kind]names) string {
	var nouns []string
	for _, info := range kind.All() {
		if lists[info.Kind].has(name) {
			nouns = append(nouns, info.Noun)
		}
	}
	return strings.Join(nouns, ", ")
}

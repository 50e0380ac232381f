package report

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/tfreg/tfreg/regcheck"
)

// JSON writes the whole report.
func (p Printer) JSON(r *regcheck.Report) error { return p.encode(r) }

// A countedProvider has numbers in place of its registrations.
type countedProvider struct {
	regcheck.Provider
	regcheck.Count
	Kinds    map[string]regcheck.Count `json:"kinds"`
	Packages map[string]regcheck.Count `json:"packages,omitzero"`
	Owners   map[string]regcheck.Count `json:"owners,omitzero"`
}

// CountJSON writes the totals and the findings.
func (p Printer) CountJSON(c Counts) error {
	providers := make([]countedProvider, len(c.Providers))
	for i, provider := range c.Providers {
		counts := func(by Grouping) map[string]regcheck.Count {
			if by != ByKind && by != c.By {
				return nil
			}
			byName := map[string]regcheck.Count{}
			for _, g := range c.groups(provider, by) {
				byName[g.name] = g.Count
			}
			return byName
		}
		providers[i] = countedProvider{provider, provider.Count(), counts(ByKind), counts(ByPackage), counts(ByOwner)}
		providers[i].Registrations, providers[i].Retired = nil, nil
	}
	return p.encode(struct {
		FormatVersion int                `json:"format_version"`
		Filter        regcheck.Filter    `json:"filter,omitzero"`
		Providers     []countedProvider  `json:"providers"`
		Findings      []regcheck.Finding `json:"findings"`
		Failures      []regcheck.Failure `json:"failures,omitempty"`
	}{c.FormatVersion, c.Filter, providers, c.Findings, c.Failures})
}

// DiffJSON writes the changes.
func (p Printer) DiffJSON(d *Diff) error { return p.encode(d) }

func (p Printer) encode(value any) error {
	encoder := json.NewEncoder(indenter{p.Out})
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// An indenter indents the JSON value of each write. The encoder's own option does so in a buffer that it must grow many times.
type indenter struct{ out io.Writer }

func (w indenter) Write(value []byte) (int, error) {
	var text bytes.Buffer
	if err := json.Indent(&text, value, "", "  "); err != nil {
		return 0, err
	}
	_, err := text.WriteTo(w.out)
	return len(value), err
}

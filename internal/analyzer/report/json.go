package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tfreg/tfreg/internal/analyzer/rules"
)

// JSON writes the whole report.
func (p Printer) JSON(r *Report) error { return p.encode(r) }

// CountJSON writes the totals and the findings.
func (p Printer) CountJSON(r *Report) error {
	return p.encode(struct {
		FormatVersion int             `json:"format_version"`
		Filter        Filter          `json:"filter,omitzero"`
		Providers     []count         `json:"providers"`
		Findings      []rules.Finding `json:"findings"`
	}{r.FormatVersion, r.Filter, r.counts(), r.Findings})
}

// DiffJSON writes the changes.
func (p Printer) DiffJSON(d *Diff) error { return p.encode(d) }

func (p Printer) encode(value any) error {
	encoder := json.NewEncoder(p.Out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// Decode reads back an unfiltered report that JSON wrote. It allows for the byte
// order mark and the UTF-16 that a Windows shell's redirection may give it.
func Decode(data []byte) (*Report, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var r Report
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, err
	}
	switch {
	case r.FormatVersion != FormatVersion:
		return nil, fmt.Errorf("its format_version is %d, not %d", r.FormatVersion, FormatVersion)
	case len(r.Filter.Kinds)+len(r.Filter.SDKs) > 0:
		return nil, errors.New("it was saved with --kind or --sdk, so it lacks types")
	case len(r.Providers) == 0:
		return nil, errors.New("it has no providers")
	}
	for _, provider := range r.Providers {
		if provider.Registrations == nil {
			return nil, fmt.Errorf("provider %q has no list of registrations", provider.Name)
		}
		for _, e := range provider.Registrations {
			if !e.Kind.Valid() {
				return nil, fmt.Errorf("%q has the unknown kind %q", e.Name, e.Kind)
			}
			if !slices.Contains(SDKs(), e.SDK) {
				return nil, fmt.Errorf("%q has the unknown sdk %q", e.Name, e.SDK)
			}
		}
	}
	return &r, nil
}

package regcheck

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadReport reads a report that "regcheck list" or "regcheck check" printed as JSON, in this or any
// earlier release. It allows for the byte order mark and the UTF-16 that a Windows shell may give a file.
func ReadReport(in io.Reader) (*Report, error) {
	data, err := io.ReadAll(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	var r Report
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, err
	}
	if err := r.validate(); err != nil {
		return nil, err
	}
	return &r, nil
}

func (r *Report) validate() error {
	switch {
	case r.FormatVersion != FormatVersion:
		return fmt.Errorf("its format_version is %d, not %d", r.FormatVersion, FormatVersion)
	case len(r.Providers) == 0:
		return errors.New("it has no providers")
	}
	for _, provider := range r.Providers {
		if provider.Registrations == nil {
			return fmt.Errorf("provider %q has no list of registrations", provider.Name)
		}
		for _, e := range provider.Registrations {
			if !e.Kind.Valid() {
				return fmt.Errorf("%q has the unknown kind %q", e.Name, e.Kind)
			}
			if !slices.Contains(SDKs(), e.SDK) {
				return fmt.Errorf("%q has the unknown sdk %q", e.Name, e.SDK)
			}
		}
	}
	return nil
}

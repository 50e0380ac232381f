package report

import (
	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/regcheck"
)

// ListNames writes one name a line. A name of two kinds takes two lines.
func (p Printer) ListNames(r *regcheck.Report) error {
	var out page
	for _, provider := range r.Providers {
		for _, e := range provider.Registrations {
			out.linef("%s", escape.Name(e.Name))
		}
	}
	return p.write(&out)
}

package diag

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

type Severity int

const (
	SeverityInvalid Severity = iota
	SeverityError
	SeverityWarning
)

// A diagnostic's texts only tell whether it is a repeat.
type (
	severe interface{ Severity() Severity }

	ErrorDiagnostic   struct{ summary, detail string }
	WarningDiagnostic struct{ summary, detail string }
)

func (ErrorDiagnostic) Severity() Severity   { return SeverityError }
func (WarningDiagnostic) Severity() Severity { return SeverityWarning }

func NewErrorDiagnostic(summary, detail string) ErrorDiagnostic {
	return ErrorDiagnostic{summary, detail}
}

func NewWarningDiagnostic(summary, detail string) WarningDiagnostic {
	return WarningDiagnostic{summary, detail}
}

type Diagnostics []severe

func (d *Diagnostics) AddError(summary, detail string) { d.Append(ErrorDiagnostic{summary, detail}) }
func (d *Diagnostics) AddWarning(summary, detail string) {
	d.Append(WarningDiagnostic{summary, detail})
}

// Paths are not compared, so it is unknown whether one of these is a repeat.

func (d *Diagnostics) AddAttributeError(_ path.Path, summary, _ string) {
	d.AddError(summary, unknownPath())
}
func (d *Diagnostics) AddAttributeWarning(_ path.Path, summary, _ string) {
	d.AddWarning(summary, unknownPath())
}

func unknownPath() string { return intrinsic.Unknown[string]("the path of a diagnostic") }

func (d *Diagnostics) Append(more ...severe) {
	for _, diagnostic := range more {
		if diagnostic != nil && !slices.Contains(*d, diagnostic) {
			*d = append(*d, diagnostic)
		}
	}
}

func (d Diagnostics) HasError() bool {
	for _, diagnostic := range d {
		if diagnostic.Severity() == SeverityError {
			return true
		}
	}
	return false
}

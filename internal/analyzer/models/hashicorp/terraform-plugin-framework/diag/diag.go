package diag

import "github.com/hashicorp/terraform-plugin-framework/path"

type Severity int

const (
	SeverityInvalid Severity = iota
	SeverityError
	SeverityWarning
)

// Only a diagnostic's severity decides anything.
type (
	severe interface{ Severity() Severity }

	ErrorDiagnostic   struct{}
	WarningDiagnostic struct{}
)

func (ErrorDiagnostic) Severity() Severity   { return SeverityError }
func (WarningDiagnostic) Severity() Severity { return SeverityWarning }

func NewErrorDiagnostic(_, _ string) ErrorDiagnostic     { return ErrorDiagnostic{} }
func NewWarningDiagnostic(_, _ string) WarningDiagnostic { return WarningDiagnostic{} }

type Diagnostics []severe

func (d *Diagnostics) AddError(_, _ string)                       { d.Append(ErrorDiagnostic{}) }
func (d *Diagnostics) AddAttributeError(_ path.Path, _, _ string) { d.Append(ErrorDiagnostic{}) }
func (d *Diagnostics) Append(more ...severe)                      { *d = append(*d, more...) }

func (d Diagnostics) HasError() bool {
	for _, diagnostic := range d {
		if diagnostic.Severity() == SeverityError {
			return true
		}
	}
	return false
}

package diag

import "fmt"

type Severity int

const (
	Error Severity = iota
	Warning
)

type Diagnostic struct {
	Severity        Severity
	Summary, Detail string
	AttributePath   any
}

type Diagnostics []Diagnostic

func (diags Diagnostics) HasError() bool {
	for _, d := range diags {
		if d.Severity == Error {
			return true
		}
	}
	return false
}

func FromErr(err error) Diagnostics {
	if err == nil {
		return nil
	}
	return Diagnostics{{Summary: err.Error()}}
}

func Errorf(format string, args ...any) Diagnostics {
	return Diagnostics{{Summary: fmt.Sprintf(format, args...)}}
}

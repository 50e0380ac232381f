package report

import (
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
)

// The escapes of GitHub Actions' workflow commands.
var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes each finding as an annotation of GitHub Actions.
func (p Printer) GitHub(r *Report) error {
	var out page
	for _, f := range r.Findings {
		lines := append([]string{escape.Text(f.Message)}, relatedLines(f)...)
		if f.Cure != "" {
			lines = append(lines, "fix: "+escape.Text(f.Cure))
		}
		out.linef("::%s file=%s,line=%d,col=%d,title=regcheck %s::%s", f.Severity,
			githubProperty.Replace(escape.Text(f.Position.File)), f.Position.Line, f.Position.Column,
			f.Rule, githubData.Replace(strings.Join(lines, "\n")))
	}
	return p.write(&out)
}

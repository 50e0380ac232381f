package report

import (
	"fmt"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/regcheck"
)

// The escapes of GitHub Actions' workflow commands.
var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes each finding as an annotation of GitHub Actions.
func (p Printer) GitHub(r *regcheck.Report) error { return p.annotate(r.Findings) }

// DiffGitHub writes each change as an annotation of GitHub Actions.
func (p Printer) DiffGitHub(d *Diff) error { return p.annotate(d.findings()) }

var githubLevels = map[rules.Severity]string{rules.Error: "error", rules.Breaking: "error", rules.Warning: "warning", rules.Harmless: "notice"}

func (p Printer) annotate(findings []regcheck.Finding) error {
	var out page
	for _, f := range findings {
		lines := append([]string{escape.Text(f.Message)}, relatedLines(f)...)
		if f.Cure != "" {
			lines = append(lines, "fix: "+escape.Text(f.Cure))
		}
		var place string
		if at := f.Position; at.File != "" {
			place = fmt.Sprintf("file=%s,line=%d,col=%d,", githubProperty.Replace(escape.Text(at.File)), at.Line, at.Column)
		}
		out.linef("::%s %stitle=regcheck %s::%s", githubLevels[rules.Severity(f.Severity)], place, f.Rule, githubData.Replace(strings.Join(lines, "\n")))
	}
	return p.write(&out)
}

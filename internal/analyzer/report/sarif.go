package report

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/regcheck"
)

// The part of SARIF 2.1.0 that regcheck writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
		Default          struct {
			Enabled bool   `json:"enabled"`
			Level   string `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
		Related   []sarifLocation `json:"relatedLocations,omitempty"`
	}
	sarifLocation struct {
		ID       int       `json:"id,omitempty"`
		Message  sarifText `json:"message,omitzero"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				Line   int `json:"startLine,omitempty"`
				Column int `json:"startColumn,omitempty"`
			} `json:"region,omitzero"`
		} `json:"physicalLocation,omitzero"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
)

// SARIF writes the findings as a SARIF 2.1.0 log.
func (p Printer) SARIF(r *regcheck.Report) error { return p.sarif(rules.All(), r.Findings) }

// DiffSARIF writes the changes as a SARIF 2.1.0 log.
func (p Printer) DiffSARIF(d *Diff) error {
	return p.sarif(append(schemadiff.Rules(), notComparedRule), d.findings())
}

var sarifLevels = map[rules.Severity]string{rules.Error: "error", rules.Breaking: "error", rules.Warning: "warning", rules.Harmless: "note"}

func (p Printer) sarif(all []*rules.Rule, findings []regcheck.Finding) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "regcheck", Version: p.Version}
	for _, rule := range all {
		firstParagraph, _, _ := strings.Cut(rule.Doc, "\n\n")
		entry := sarifRule{
			ID: rule.Name, ShortDescription: sarifText{Text: rule.Summary}, Help: sarifText{rule.Doc, rule.Doc},
			FullDescription: sarifText{Text: rule.Summary + " " + strings.ReplaceAll(firstParagraph, "\n", " ")},
		}
		entry.Default.Enabled, entry.Default.Level = !rule.Off, sarifLevels[rule.Severity]
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, entry)
	}
	sources := sourceLines{p.ReadFile, map[string][][]byte{}}
	for _, f := range findings {
		index := slices.IndexFunc(all, func(r *rules.Rule) bool { return r.Name == f.Rule })
		result := sarifResult{RuleID: f.Rule, RuleIndex: index, Level: sarifLevels[rules.Severity(f.Severity)], Message: sarifMessage(f.Message)}
		if f.Position.File != "" {
			result.Locations = []sarifLocation{sources.locate(f.Position)}
		}
		for i, note := range f.Related {
			location := sources.locate(note.Position)
			location.ID, location.Message = i+1, sarifMessage(note.Message)
			result.Related = append(result.Related, location)
			// GitHub shows a related place only where the message links to it.
			result.Message.Text += fmt.Sprintf(". See: [%s](%d)", location.Message.Text, location.ID)
		}
		if f.Cure != "" {
			result.Message.Text += ". Fix: " + sarifMessage(f.Cure).Text
		}
		run.Results = append(run.Results, result)
	}
	const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	return p.encode(sarifLog{schema, "2.1.0", []sarifRun{run}})
}

// sarifMarkup escapes what a SARIF message takes for a placeholder or a link.
var sarifMarkup = strings.NewReplacer("{", "{{", "}", "}}", "[", `\[`, "]", `\]`)

func sarifMessage(text string) sarifText {
	return sarifText{Text: sarifMarkup.Replace(escape.Text(text))}
}

// sourceLines has the lines of each file that a log points into.
type sourceLines struct {
	read   func(name string) ([]byte, error)
	byFile map[string][][]byte
}

func (s sourceLines) locate(p regcheck.Position) sarifLocation {
	var l sarifLocation
	l.Physical.Artifact.URI = (&url.URL{Path: p.File}).String()
	l.Physical.Region.Line, l.Physical.Region.Column = p.Line, s.column(p)
	return l
}

// column counts in characters, as SARIF does, the column that a position has in
// bytes. It is 0, which leaves it out, if the line is not to be had.
func (s sourceLines) column(p regcheck.Position) int {
	lines, ok := s.byFile[p.File]
	if !ok && s.read != nil {
		text, _ := s.read(p.File) // The file of a removed type may be gone.
		lines = bytes.Split(text, []byte("\n"))
		s.byFile[p.File] = lines
	}
	if p.Line < 1 || p.Line > len(lines) || p.Column < 1 || p.Column > len(lines[p.Line-1])+1 {
		return 0
	}
	return utf8.RuneCount(bytes.TrimPrefix(lines[p.Line-1][:p.Column-1], []byte("\ufeff"))) + 1
}

package report

import (
	"net/url"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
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
		Results []sarifResult `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		Help             sarifText `json:"help"`
		Default          struct {
			Enabled bool           `json:"enabled"`
			Level   rules.Severity `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     rules.Severity  `json:"level"`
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
func (p Printer) SARIF(r *Report) error {
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "regcheck", Version: p.Version}
	for _, rule := range rules.All() {
		entry := sarifRule{ID: rule.Name, ShortDescription: sarifText{Text: rule.Summary}, Help: sarifText{rule.Doc, rule.Doc}}
		entry.Default.Enabled, entry.Default.Level = !rule.Off, rule.Severity
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, entry)
	}
	names := rules.Names()
	for _, f := range r.Findings {
		message := f.Message
		if f.Cure != "" {
			message += ". Fix: " + f.Cure
		}
		result := sarifResult{RuleID: f.Rule, RuleIndex: slices.Index(names, f.Rule), Level: f.Severity, Message: sarifMessage(message)}
		if f.Position.File != "" {
			result.Locations = []sarifLocation{sarifPlace(f.Position)}
		}
		for i, note := range f.Related {
			location := sarifPlace(note.Position)
			location.ID, location.Message = i+1, sarifMessage(note.Message)
			result.Related = append(result.Related, location)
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

func sarifPlace(p inventory.Position) sarifLocation {
	var l sarifLocation
	l.Physical.Artifact.URI = (&url.URL{Path: p.File}).String()
	l.Physical.Region.Line, l.Physical.Region.Column = p.Line, p.Column
	return l
}

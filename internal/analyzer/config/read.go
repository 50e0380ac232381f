package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/pathglob"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The file's syntax. A value that needs checking is kept as an attribute, which knows its place.
type (
	fileSyntax struct {
		Env              *hcl.Attribute `hcl:"env,optional"`
		Tags             *hcl.Attribute `hcl:"tags,optional"`
		Enable           *hcl.Attribute `hcl:"enable,optional"`
		Disable          *hcl.Attribute `hcl:"disable,optional"`
		Exclude          *hcl.Attribute `hcl:"exclude,optional"`
		RequireFramework bool           `hcl:"require_framework,optional"`
		Allow            []allowSyntax  `hcl:"allow,block"`
	}
	allowSyntax struct {
		Range  hcl.Range      `hcl:",def_range"`
		Rule   string         `hcl:"rule,label"`
		Kind   *hcl.Attribute `hcl:"kind,optional"`
		Type   *hcl.Attribute `hcl:"type,optional"`
		Path   *hcl.Attribute `hcl:"path,optional"`
		Reason *hcl.Attribute `hcl:"reason,optional"`
	}
)

// Read reads the file at an absolute path. The error joins one for each mistake, with its line.
func Read(filename string) (*File, error) {
	text, err := filetree.Disk{}.ReadFile(filename)
	if err != nil {
		return nil, err
	}
	var d decoder
	parsed, mistakes := hclsyntax.ParseConfig(bytes.TrimPrefix(text, []byte("\ufeff")), filename, hcl.InitialPos)
	if d.mistakes = mistakes; mistakes.HasErrors() {
		return nil, d.err()
	}
	var syntax fileSyntax
	d.mistakes = gohcl.DecodeBody(parsed.Body, nil, &syntax)
	return d.file(syntax, filepath.Dir(filename)), d.err()
}

// A decoder goes on after a mistake, so that one run shows them all.
type decoder struct{ mistakes hcl.Diagnostics }

func (d *decoder) file(syntax fileSyntax, dir string) *File {
	f := &File{Policy: schemadiff.Policy{RequireFramework: syntax.RequireFramework}}
	f.Env = d.env(syntax.Env)
	f.Tags = d.list(syntax.Tags, checkTag)
	f.Rules.Enable = d.list(syntax.Enable, checkRule)
	f.Rules.Disable = d.list(syntax.Disable, func(name string) error {
		if slices.Contains(f.Rules.Enable, name) {
			return fmt.Errorf("%q is both enabled and disabled", name)
		}
		return checkRule(name)
	})
	d.list(syntax.Exclude, func(text string) error {
		if rest, isRelative := strings.CutPrefix(text, "./"); isRelative {
			text = "/" + rest
		}
		pattern, err := pathglob.Parse(dir, text)
		f.Exclude = append(f.Exclude, pattern)
		return err
	})
	for _, block := range syntax.Allow {
		f.Policy.Allowances = append(f.Policy.Allowances, d.allowance(block))
	}
	return f
}

func (d *decoder) allowance(block allowSyntax) schemadiff.Allowance {
	d.report(block.Range, choice.CheckAll("rule for a breaking change", []string{block.Rule}, breakingRules()))
	if block.Type == nil {
		d.report(block.Range, errors.New(`say which type may break, as in: type = "campus_room"`))
	}
	if block.Reason == nil {
		d.report(block.Range, errNoReason)
	}
	return schemadiff.Allowance{
		Rule: block.Rule,
		Target: schemadiff.Target{
			Kind: kind.Kind(cmp.Or(d.text(block.Kind, checkKind), string(kind.Resource))),
			Name: d.text(block.Type, checkPattern),
			Path: d.text(block.Path, checkPattern),
		},
		Reason:   d.text(block.Reason, checkReason),
		Position: filepos.Position{File: block.Range.Filename, Line: block.Range.Start.Line, Column: block.Range.Start.Column},
	}
}

// text returns the checked string of an attribute, or "" if that is absent.
func (d *decoder) text(attribute *hcl.Attribute, check func(string) error) string {
	if attribute == nil {
		return ""
	}
	return d.checked(attribute.Expr, check)
}

// list returns the checked strings of an attribute, or none if that is absent.
func (d *decoder) list(attribute *hcl.Attribute, check func(string) error) (values []string) {
	if attribute == nil {
		return nil
	}
	elements, mistakes := hcl.ExprList(attribute.Expr)
	if mistakes.HasErrors() {
		d.report(attribute.Expr.Range(), fmt.Errorf(`%s takes a list, as in: %[1]s = ["a", "b"]`, attribute.Name))
	}
	for _, element := range elements {
		values = append(values, d.checked(element, check))
	}
	return values
}

func (d *decoder) env(attribute *hcl.Attribute) map[string]string {
	if attribute == nil {
		return nil
	}
	pairs, mistakes := hcl.ExprMap(attribute.Expr)
	if mistakes.HasErrors() {
		d.report(attribute.Expr.Range(), errors.New(`env takes an object, as in: env = { NAME = "value" }`))
	}
	env := map[string]string{}
	for _, pair := range pairs {
		env[d.checked(pair.Key, checkVariable)] = d.checked(pair.Value, func(string) error { return nil })
	}
	return env
}

// checked returns the string that an expression gives.
func (d *decoder) checked(expr hcl.Expression, check func(string) error) (value string) {
	if mistakes := gohcl.DecodeExpression(expr, nil, &value); mistakes.HasErrors() {
		d.report(expr.Range(), errors.New("this must be a string in quotes"))
	} else {
		d.report(expr.Range(), check(value))
	}
	return value
}

// report records a mistake, unless err is nil.
func (d *decoder) report(place hcl.Range, err error) {
	if err != nil {
		d.mistakes = append(d.mistakes, &hcl.Diagnostic{Severity: hcl.DiagError, Summary: err.Error(), Subject: &place})
	}
}

// err returns the mistakes in the order of the file.
func (d *decoder) err() error {
	slices.SortStableFunc(d.mistakes, func(a, b *hcl.Diagnostic) int { return a.Subject.Start.Byte - b.Subject.Start.Byte })
	errs := make([]error, len(d.mistakes))
	for i, m := range d.mistakes {
		message := strings.TrimSuffix(m.Summary+": "+m.Detail, ": ")
		errs[i] = fmt.Errorf("%s:%d:%d: %s", m.Subject.Filename, m.Subject.Start.Line, m.Subject.Start.Column, message)
	}
	return errors.Join(errs...)
}

func checkVariable(name string) error {
	if name == "" || strings.Contains(name, "=") {
		return fmt.Errorf("%q is no name of a variable", name)
	}
	return nil
}

func checkTag(tag string) error {
	if tag == "" || strings.ContainsAny(tag, ", \t\n") {
		return fmt.Errorf("%q is no build tag; give each as a string of its own", tag)
	}
	return nil
}

func checkRule(name string) error {
	if slices.Contains(breakingRules(), name) {
		return fmt.Errorf("%q is a rule of diff; to let one such change pass, write an allow block", name)
	}
	return choice.CheckAll("rule", []string{name}, rules.Choosable())
}

func breakingRules() (names []string) {
	for _, r := range schemadiff.Rules() {
		if r.Severity == rules.Breaking {
			names = append(names, r.Name)
		}
	}
	return names
}

func checkKind(name string) error {
	var kinds []kind.Kind
	for _, info := range kind.All() {
		kinds = append(kinds, info.Kind)
	}
	return choice.CheckAll("kind", []kind.Kind{kind.Kind(name)}, append(kinds, schemadiff.ProviderBlock))
}

func checkPattern(pattern string) error {
	if _, err := path.Match(pattern, ""); err != nil {
		return fmt.Errorf("%q: %w", pattern, err)
	}
	return nil
}

var errNoReason = errors.New(`say why the change is intended, as in: reason = "deprecated since v4"`)

func checkReason(reason string) error {
	if strings.TrimSpace(reason) == "" {
		return errNoReason
	}
	return nil
}

package regcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/find"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/selection"
)

// Analyze reads the providers that opts select. It is safe for concurrent use.
//
// A fault in a provider is a finding, and no error. Analyze fails only if it can read
// nothing: for a bad option, no module, no provider, or a file that does not parse. If it
// can read some patterns and not others, it goes on and lists those in [Report.Failures].
//
// It runs git only for a revision, and the go command only to find a dependency that
// is downloaded, is not vendored, and decides something that was asked for.
func Analyze(ctx context.Context, opts Options) (*Report, error) {
	dir, err := selection.WorkDir(opts.Dir)
	if err := cmp.Or(err, opts.Filter.Validate(), opts.choice().Check(), choice.CheckAll("detail", opts.Details, Details())); err != nil {
		return nil, err
	}
	a := &analysis{Options: opts, relative: filepos.RelativeTo(dir), report: &Report{
		FormatVersion: FormatVersion, Filter: opts.Filter, Findings: []Finding{},
		Details: slices.DeleteFunc(Details(), func(d Detail) bool { return !slices.Contains(opts.Details, d) }),
	}}
	a.Dir = dir
	request := selection.Request{
		Dir: dir, Patterns: opts.Patterns, Rev: opts.Rev, Provider: opts.Provider, Config: opts.Config, Env: opts.Env, Tags: opts.Tags,
	}
	for _, part := range selection.Split(request) {
		a.addPart(ctx, part)
	}
	return a.finish(ctx)
}

func (o Options) choice() rules.Choice { return rules.Choice{Enable: o.Enable, Disable: o.Disable} }

// An analysis is one call of Analyze.
type analysis struct {
	Options
	relative func(filepos.Position) filepos.Position

	report   *Report
	failures []failure
}

var errIdle = fmt.Errorf("%w: no main package there serves one", find.ErrNoProvider)

type failure struct {
	pattern string
	err     error
}

// addPart adds to the report what lies in one module, or else why it cannot be read.
func (a *analysis) addPart(ctx context.Context, part selection.Request) {
	err := a.readPart(ctx, part)
	switch {
	case err == nil || ctx.Err() != nil:
	case len(part.Patterns) > 1 && part.HasOnlyFolders():
		// One broken provider must not hide the others of its module.
		for _, pattern := range part.Patterns {
			a.addPart(ctx, part.With(pattern))
		}
	default:
		a.failures = append(a.failures, failure{strings.Join(part.Patterns, " "), err})
	}
}

func (a *analysis) readPart(ctx context.Context, part selection.Request) error {
	sel, err := selection.New(part)
	if err != nil {
		return err
	}
	chosen := a.rulesFor(sel)
	a.askForFacts(sel, chosen)
	src, err := sel.Open(ctx, a.NewFromRev)
	if err != nil {
		return err
	}
	defer src.Close()
	results, err := a.read(ctx, src)
	if err != nil {
		return err
	}
	for _, result := range results {
		if err := a.addProviders(ctx, src, result.Head); err != nil {
			return err
		}
		a.addFindings(judge(src, result, chosen))
		for _, pattern := range result.Idle {
			a.failures = append(a.failures, failure{pattern, errIdle})
		}
	}
	return nil
}

func (a *analysis) read(ctx context.Context, src *selection.Source) ([]*selection.Result, error) {
	if a.Check {
		return src.ReadAnywhere(ctx)
	}
	result, err := src.ReadProviders(ctx)
	return []*selection.Result{result}, err
}

func (a *analysis) finish(ctx context.Context) (*Report, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	r := a.report
	var errs []error
	for _, f := range a.failures {
		message := strings.TrimPrefix(selection.Shorten(a.Dir, f.err.Error()), f.pattern+": ")
		errs, r.Failures = append(errs, errors.New(f.pattern+": "+message)), append(r.Failures, Failure{f.pattern, message})
	}
	if len(r.Providers) == 0 && len(errs) == 1 {
		return nil, a.failures[0].err
	}
	if len(r.Providers) == 0 {
		return nil, errors.Join(errs...)
	}
	slices.SortStableFunc(r.Providers, compareProviders)
	r.Providers = slices.CompactFunc(r.Providers, func(a, b Provider) bool { return compareProviders(a, b) == 0 })
	return r, nil
}

func compareProviders(a, b Provider) int {
	return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Folder, b.Folder))
}

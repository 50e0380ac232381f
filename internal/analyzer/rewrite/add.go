package rewrite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// A Type is a type to add.
type Type struct {
	Kind kind.Kind
	Name string
	// Path is the absolute path of its new file, or of that file's folder. If it
	// is empty, the file goes beside the types of the most similar names.
	Path string
}

// An addition is a type and the skeleton that is written for it.
type addition struct {
	*project
	Type
	// field is the provider's embedded registry, if any, and wiring makes it, unless that is unclear.
	field   string
	wiring  *wiring
	unclear error
	file    *sourceFile
	// factory is the name of the skeleton's constructor.
	factory string
}

// Add writes a skeleton of a type, and registers it in the provider's style.
func Add(ctx context.Context, opts Options, t Type) (Result, error) {
	if err := typename.Validate(t.Name); err != nil {
		return Result{}, fmt.Errorf("%q is invalid: %w", t.Name, err)
	}
	p, err := openAndRead(ctx, opts)
	if err != nil {
		return Result{}, err
	}
	a := &addition{project: p, Type: t}
	if err := cmp.Or(a.refuseTaken(), a.refuseUnloadable()); err != nil {
		return Result{}, err
	}
	if a.field = p.registryField(); a.field != "" {
		a.wiring, a.unclear = p.findWiring(a.field)
	}
	if a.file, err = a.newFile(); err != nil {
		return Result{}, err
	}
	if err := a.plan(); err != nil {
		return Result{}, p.cause(err)
	}
	result, err := p.finish([]inventory.Registration{{Kind: t.Kind, Name: t.Name, SDK: inventory.Framework}})
	result.Needs = p.needs(frameworkPath, shapes[t.Kind].since)
	return result, err
}

func (a *addition) refuseTaken() error {
	known := slices.Clone(a.provider.Registrations)
	for _, u := range a.before.Unlinked {
		known = append(known, u.Registration)
	}
	for _, r := range known {
		if r.Kind == a.Kind && r.Name == a.Name {
			return fmt.Errorf("%s is taken: it is registered at %s", describe(r), a.place(r.Position))
		}
	}
	for _, gap := range a.provider.Gaps {
		if gap.Kind == "" || gap.Kind == a.Kind {
			return fmt.Errorf("cannot tell whether %q is taken, since the list is incomplete\n%s: %s; %s", a.Name, a.place(gap.Position), gap.Reason, gap.Cure)
		}
	}
	return nil
}

// protocol5 matches the call that serves a provider under that protocol.
var protocol5 = regexp.MustCompile(`\bProtocolVersion:\s*5\b|\btf5server\.Serve\(|\bplugin\.Serve\(`)

// refuseUnloadable refuses a type with which the framework would fail the whole provider.
func (a *addition) refuseUnloadable() error {
	hasName := func(r inventory.Registration) bool { return r.Name == a.Name }
	if a.Kind == kind.ListResource && !slices.ContainsFunc(a.registrations(kind.Resource), hasName) {
		return fmt.Errorf("a list resource lists the framework resource of its name, and there is no %q; add that first", a.Name)
	}
	if a.Kind != kind.StateStore {
		return nil
	}
	for _, pkg := range a.prog.Local {
		for _, file := range pkg.Files {
			if file.Path == a.provider.Serve.File && protocol5.Match(file.Src) && !strings.Contains(string(file.Src), "tf6server.Serve(") {
				return fmt.Errorf("%s: the provider serves protocol 5, and a state store needs protocol 6", a.place(a.provider.Serve))
			}
		}
	}
	return nil
}

func (a *addition) plan() error {
	a.factory = a.file.folder.claim("New" + goName(a.shortName(a.Name)) + a.Kind.Info().Interface)
	switch w, style := a.wiring, a.style(); {
	case a.field == "" || a.listMethod(a.Kind) != nil && !a.buildsOnRegistry(a.listMethod(a.Kind), a.field):
		a.writeSkeleton("", false)
		return a.addToMethod()
	case style == inventory.Initreg:
		return a.addInit(w.set())
	case a.unclear != nil:
		return a.unclear
	case w.partIn(style) == nil:
		return a.errorAt(w.file, w.expr, "cannot add to this registry: its entries are not written out as a literal")
	default:
		a.writeSkeleton("", style == inventory.Mapreg)
		return a.addToTable(w.partIn(style))
	}
}

// style returns the one of tfreg's styles that the provider uses most, or inventory.Joined for neither.
func (a *addition) style() inventory.Style {
	use := map[inventory.Style]int{}
	for _, r := range a.provider.Registrations {
		use[r.Style]++
	}
	for _, style := range []inventory.Style{inventory.Mapreg, inventory.Initreg} {
		if a.wiring.partIn(style) != nil {
			use[style]++
		}
	}
	switch {
	case use[inventory.Initreg] > 0 && use[inventory.Initreg] >= use[inventory.Mapreg]:
		return inventory.Initreg
	case use[inventory.Mapreg] > 0:
		return inventory.Mapreg
	}
	return inventory.Joined
}

func (a *addition) addInit(set excerpt) error {
	own := a.file.folder
	if reason := a.whyNotIn(own, set); reason != "" {
		return a.errorAt(set.file, set.expr, "the new file cannot register in this set: %s", reason)
	}
	a.writeSkeleton(initFunc(a.file, set, a.Kind, strconv.Quote(a.Name), a.factory, edit.Comments{}), true)
	if a.ownImportsFile() == nil && a.imports(a.main(), own.importPath) {
		return nil // The imports are kept by hand.
	}
	return a.planImports(append(a.linkedRegistrants(), own.importPath))
}

// factoryIn returns the skeleton's constructor as a file must spell it.
func (a *addition) factoryIn(f *sourceFile) string {
	own := a.file.folder.importPath
	if f.folder.importPath != own && !a.canImport(f.folder.importPath, own) {
		a.fail(fmt.Errorf("%s cannot import %s; put the new file in another folder", a.relative(f.Path), own))
	}
	return qualify(f, own, a.factory)
}

// addToList puts the entry at its sorted place, and reports whether the list has one.
func (a *addition) addToList(l *list, line func(*sourceFile) string) bool {
	g, n := a.sortedPlace(l, a.Name, func(*group) bool { return true })
	if g != nil {
		g.insert(n, line(g.file))
	}
	return g != nil
}

func (a *addition) sliceLine(f *sourceFile) string { return a.factoryIn(f) + "," }

func (a *addition) mapLine(f *sourceFile) string {
	return strconv.Quote(a.Name) + ": " + a.sliceLine(f)
}

func (a *addition) addToTable(pt *part) error {
	f, field := pt.table.file, pt.field(a.Kind)
	switch isMap := pt.style == inventory.Mapreg; {
	case field == nil && isMap:
		pt.addField(a.Kind, mapField(f, a.Kind, a.mapLine(f)))
	case field == nil:
		pt.addField(a.Kind, a.Kind.Info().Method()+": "+block(sliceType(f, a.Kind), a.sliceLine(f))+",")
	case isMap:
		if !a.addToList(a.listOf(a.Kind, excerpt{f, field.Value}), a.mapLine) {
			return a.errorAt(f, field, "cannot add to this map: it is not written out as a literal")
		}
	case !a.addToList(a.listOf(a.Kind, excerpt{f, field.Value}), a.sliceLine):
		a.appendTo(f, field.Value)
	}
	return nil
}

func (a *addition) addToMethod() error {
	method := a.listMethod(a.Kind)
	if method == nil {
		return a.addMethod()
	}
	if a.addToList(a.listOfMethod(a.Kind, method), a.sliceLine) {
		return nil
	}
	f, node := a.syntaxOf(method)
	for _, ret := range returnsOf(node) {
		if len(ret.Results) == 0 {
			return a.errorAt(f, ret, "cannot add to what a bare return returns")
		}
		a.appendTo(f, ret.Results[0])
	}
	return nil
}

// appendTo adds the entry to a slice that is not written out.
func (a *addition) appendTo(f *sourceFile, slice ast.Expr) {
	if f.is(slice, "", "nil") {
		f.Replace(slice.Pos(), slice.End(), block(sliceType(f, a.Kind), a.sliceLine(f)))
	} else {
		f.Wrap(slice, "append(", ", "+a.factoryIn(f)+")")
	}
}

// addMethod gives the provider its first type of a kind, in a method after the last one of the others.
func (a *addition) addMethod() error {
	var f *sourceFile
	var last *ast.FuncDecl
	for _, info := range kind.All() {
		if method := a.listMethod(info.Kind); method != nil {
			file, node := a.syntaxOf(method)
			f, last = file, node.(*ast.FuncDecl)
		}
	}
	name := a.Kind.Info().Method()
	own, promoted := a.members(a.typ)
	if last == nil || slices.Contains(append(own, promoted...), name) {
		return errors.New(a.typ.Name() + " has no " + name + " method of its own to add to, and cannot be given one")
	}
	f.InsertAfter(last, fmt.Sprintf("\n\n// %[1]s lists the provider's %[2]ss.\nfunc %[3]s %[1]s(%[4]s) %[5]s {\nreturn %[6]s\n}",
		name, a.Kind.Info().Noun, f.Text(last.Recv), qualify(f, "context", "Context"), sliceType(f, a.Kind), block(sliceType(f, a.Kind), a.sliceLine(f))))
	return nil
}

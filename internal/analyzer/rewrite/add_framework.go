package rewrite

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

func (a *addition) addToFramework() error {
	if a.whyNoFramework != nil {
		return a.whyNoFramework
	}
	// A provider with a registry of its own gets another call of that, if most types are registered so.
	served, registered := a.registrationsOf(framework, a.Kind), 0
	calls := a.callDestinations(served)
	for _, d := range calls {
		registered += len(d.served)
	}
	if registered > len(served)/2 {
		return a.addToBest(calls, served)
	}

	var w *wiring
	var unclear error
	if a.registryField() != "" {
		w, unclear = a.findWiring()
	}
	if !a.usesRegistry() {
		return a.addToMethod()
	}
	into := w.set(framework)
	if err := a.createInHome(func(f *folder) bool { return into.whyNotIn(f) == "" }); err != nil {
		return err
	}
	switch style := a.frameworkStyle(w); {
	case style == inventory.Initreg:
		return a.addInit(into)
	case unclear != nil:
		return unclear
	case w.partIn(style) == nil:
		return a.errorAt(w.file, w.expr, "cannot add to this registry: its entries are not written out as a literal")
	case style == inventory.Mapreg:
		return a.addToMap(framework, w.partIn(style))
	default:
		return a.addToSlices(w.partIn(style))
	}
}

// createInHome makes the new file beside the most similar type whose package suits, or else in the provider's package.
func (a *addition) createInHome(suits func(*folder) bool) error {
	return a.createFile(a.neighbourhood(a.registrationsOf(framework), a.folderAt(a.home.Dir), suits))
}

// usesRegistry reports whether the provider serves its registry's list of the kind, through the wrappers that most entries have.
func (a *addition) usesRegistry() bool {
	method := a.listMethod(a.Kind)
	if a.registryField() == "" || method == nil {
		return a.registryField() != ""
	} else if !a.buildsOnRegistry(method) {
		return false
	}
	l, served := a.listOfMethod(a.Kind, method), a.registrationsOf(framework, a.Kind)
	registered := len(served) - len(served.inStyle(inventory.Plain))
	usual := heaviest(l.groups, func(g *group) int {
		if g.isRegistry {
			return registered
		}
		return len(served.ofGroup(g))
	})
	return l.registryGroup() == nil || l.registryGroup().wrapping() == usual.wrapping()
}

// frameworkStyle returns the one of tfreg's styles that the provider uses most, or inventory.Joined for neither.
func (a *addition) frameworkStyle(w *wiring) inventory.Style {
	use := map[inventory.Style]int{}
	for _, style := range []inventory.Style{inventory.Mapreg, inventory.Initreg} {
		if use[style] = len(a.registrationsOf(framework).inStyle(style)); w.partIn(style) != nil {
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

// addToSlices adds the entry to the table of registry.FromSlices.
func (a *addition) addToSlices(pt *part) error {
	a.writeSkeleton("", false)
	f, field := pt.table.file, pt.field(a.Kind)
	if field == nil {
		pt.addField(a.Kind, a.Kind.Info().Method()+": "+block(sliceType(f, a.Kind), a.sliceLine(f))+",")
		return nil
	}
	served := a.registrationsOf(framework, a.Kind).inStyle(inventory.Joined)
	groups := a.usualGroups(a.listOfField(a.Kind, excerpt{f, field.Value}), served)
	if g, n := served.sortedPlace(groups, a.Name); g != nil {
		g.insert(n, a.sliceLine(g.file))
		return nil
	}
	return a.appendBeside(groups, served, f, field.Value)
}

// addToMethod adds the entry to the plain list of the provider's method.
func (a *addition) addToMethod() error {
	method, served := a.listMethod(a.Kind), a.registrationsOf(framework, a.Kind).inStyle(inventory.Plain)
	var l *list
	var groups []*group
	if method != nil {
		l = a.listOfMethod(a.Kind, method)
		groups = a.usualGroups(l, served)
	}
	destinations := a.sliceDestinations(groups, served)
	if len(groups) == 0 {
		destinations = a.loopDestinations(served)
	}
	if len(destinations) > 0 {
		return a.addToBest(destinations, a.registrationsOf(framework))
	}
	if err := a.createInHome(a.listedBy(a.folderAt(a.home.Dir))); err != nil {
		return err
	}
	a.writeSkeleton("", false)
	if method == nil {
		return a.addMethod()
	}
	f, node := a.syntaxOf(method)
	var results []ast.Expr
	for _, ret := range returnsOf(node) {
		results = append(results, ret.Results...)
	}
	if len(results) > 1 && len(served) > 0 && l.isWrapped() {
		return a.errNoPlace(served[0]) // Each result may have wrappers of its own.
	}
	return a.appendBeside(groups, served, f, results...)
}

// usualGroups returns the groups of a list that pass through the same wrappers as most of its entries.
// If the trace has found none of the entries, or has lost their way, it returns any literals that hold them.
func (a *addition) usualGroups(l *list, served registrations) []*group {
	groups := slices.DeleteFunc(slices.Clone(l.groups), func(g *group) bool { return g.isRegistry })
	usual := heaviest(groups, func(g *group) int { return len(served.ofGroup(g)) })
	groups = slices.DeleteFunc(groups, func(g *group) bool { return g.wrapping() != usual.wrapping() })
	isTraced := func(g *group) bool {
		isLost := g.condition == conditional && g.obstacle != ""
		return len(served.ofGroup(g)) > 0 && !isLost
	}
	if len(served) == 0 || slices.ContainsFunc(groups, isTraced) {
		return groups
	}
	groups = nil
	for _, f := range a.filesOf(served) {
		for node := range ast.Preorder(f.Syntax) {
			literal, ok := node.(*ast.CompositeLit)
			if ok && a.isFactorySlice(a.Kind, excerpt{f, literal.Type}) && len(served.within(f, literal)) > 0 {
				// Nothing is known of its way to the list, so that counts as a wrapper.
				unknown := []wrapper{{id: f.idOf(literal)}}
				groups = append(groups, &group{file: f, node: literal, entries: literal.Elts, condition: f.conditionAt(literal), wrappers: unknown})
			}
		}
	}
	return groups
}

// sliceDestinations returns a destination for each package that has any of some groups, and can extend one.
func (a *addition) sliceDestinations(groups []*group, served registrations) []destination {
	var found []destination
	for _, first := range groups {
		lister := first.file.folder
		if !first.isExtensible() || slices.ContainsFunc(found, func(d destination) bool { return d.folder == lister }) {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(groups), func(g *group) bool { return g.file.folder != lister })
		d := destination{folder: lister, suits: a.listedBy(lister), add: func() error {
			a.writeSkeleton("", false)
			g, n := served.sortedPlace(own, a.Name)
			g.insert(n, a.sliceLine(g.file))
			return nil
		}}
		for _, g := range own {
			d.served = append(d.served, served.ofGroup(g)...)
		}
		found = append(found, d)
	}
	return found
}

// appendBeside appends the entry to a list whose usual groups cannot be extended, ahead
// of their wrappers. Only a list that is known to have none gets it appended to its results.
func (a *addition) appendBeside(groups []*group, served registrations, f *sourceFile, results ...ast.Expr) error {
	isUnwrapped := len(groups) == 0 && len(served) == 0 || len(groups) > 0 && len(groups[0].wrappers) == 0
	switch {
	case isUnwrapped && len(results) > 0:
		for _, result := range results {
			a.appendTo(f, result)
		}
	case len(groups) > 0 && groups[0].input != nil && groups[0].wrappedEarlier == 0 && groups[0].condition == "":
		a.appendTo(f, groups[0].input.expr)
	case len(served) > 0:
		return a.errNoPlace(served[0])
	default:
		return fmt.Errorf("%s: cannot tell where the %s method takes its entries from", a.relative(f.Path), a.Kind.Info().Method())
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

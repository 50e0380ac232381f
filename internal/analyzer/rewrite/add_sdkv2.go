package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"strconv"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

func (a *addition) addToSDKv2() error {
	if a.Kind != kind.Resource && a.Kind != kind.DataSource {
		return fmt.Errorf("SDKv2 has no %ss, so the provider needs the framework for this one", a.Kind.Info().Noun)
	}
	served := a.registrationsOf(sdkv2, a.Kind)
	destinations := slices.Concat(a.setDestinations(served), a.tableDestinations(served), a.mapDestinations(served), a.callDestinations(served))
	if len(destinations) == 0 {
		destinations = a.loopDestinations(served)
	}
	if len(destinations) == 0 && len(served) > 0 {
		return a.errNoPlace(served[0])
	} else if len(destinations) == 0 {
		first, err := a.firstDestination()
		if err != nil {
			return err
		}
		destinations = append(destinations, first)
	}
	return a.addToBest(destinations, a.registrationsOf(sdkv2))
}

// listedBy returns a test for the packages whose types a package can list.
func (a *addition) listedBy(lister *folder) func(*folder) bool {
	return func(f *folder) bool { return f == lister || a.canImport(lister.importPath, f.importPath) }
}

// setDestinations returns the sets that the provider serves the kind from.
func (a *addition) setDestinations(served registrations) []destination {
	members, inInit := map[set]registrations{}, served.inStyle(inventory.Initreg)
	for _, f := range a.filesOf(inInit) {
		a.forEachRegisterCall(f, func(call *ast.CallExpr, s set) { members[s] = append(members[s], inInit.within(f, call)...) })
	}
	var found []destination
	for _, w := range a.sdkv2Wirings() {
		pt := w.partIn(inventory.Initreg)
		if pt != nil && slices.Contains(w.kinds(), a.Kind) && (len(served) == 0 || len(members[pt.set]) > 0 || len(inInit) > 0 && pt.set.isDefault()) {
			found = append(found, destination{
				served: members[pt.set], folder: cmp.Or(pt.set.folder, w.file.folder),
				suits: func(f *folder) bool { return pt.set.whyNotIn(f) == "" },
				add:   func() error { return a.addInit(pt.set) },
			})
		}
	}
	return found
}

func (a *addition) forEachRegisterCall(f *sourceFile, do func(*ast.CallExpr, set)) {
	name := "Register" + a.Kind.Info().Interface
	for node := range ast.Preorder(f.Syntax) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		if f.is(call.Fun, sdkv2.initPath, name) {
			do(call, set{sdk: sdkv2})
		} else if selector, ok := call.Fun.(*ast.SelectorExpr); ok && selector.Sel.Name == name {
			if private, ok := a.setOf(sdkv2, a.declOf(f, selector.X)); ok {
				do(call, private)
			}
		}
	}
}

// tableDestinations returns the maps in tfreg's style that the provider serves the kind from.
func (a *addition) tableDestinations(served registrations) []destination {
	var found []destination
	for _, w := range a.sdkv2Wirings() {
		for _, pt := range w.parts {
			if pt.style != inventory.Mapreg || pt.table.expr == nil || !slices.Contains(w.kinds(), a.Kind) {
				continue
			}
			var members registrations
			if field := pt.field(a.Kind); field != nil {
				for _, g := range a.listOfField(a.Kind, excerpt{pt.table.file, field.Value}).groups {
					members = append(members, served.ofGroup(g)...)
				}
			}
			if lister := pt.table.file.folder; len(members) > 0 || len(served) == 0 {
				found = append(found, destination{members, lister, a.listedBy(lister), func() error { return a.addToMap(sdkv2, pt) }})
			}
		}
	}
	return found
}

// mapDestinations returns the plain maps that hold any of the registrations.
func (a *addition) mapDestinations(served registrations) []destination {
	var found []destination
	for _, rm := range a.resourceMaps(served.inStyle(inventory.Plain, inventory.Joined)) {
		// A function literal is no condition here: many providers are made by one.
		isConditional := slices.ContainsFunc(rm.file.ancestors(rm.expr), isBranch)
		if !isConditional && !ast.IsGenerated(rm.file.Syntax) {
			found = append(found, a.mapDestination(rm))
		}
	}
	return found
}

func (a *addition) mapDestination(rm *resourceMap) destination {
	f := rm.file
	return destination{rm.served, f.folder, a.listedBy(f.folder), func() error {
		a.writeSkeleton("", false)
		if len(rm.elements) == 0 && len(rm.assignments) > 0 {
			last := rm.assignments[len(rm.assignments)-1]
			f.InsertAfter(last, fmt.Sprintf("\n%s[%q] = %s", f.Text(last.Lhs[0].(*ast.IndexExpr).X), a.Name, a.valueIn(f)))
		} else if _, isLiteral := rm.expr.(*ast.CompositeLit); isLiteral {
			g, n := rm.served.sortedPlace([]*group{{file: f, node: rm.expr, entries: rm.elements}}, a.Name)
			if g == nil {
				return a.errGenerated(f)
			}
			g.insert(n, a.valueLine(f))
		} else {
			f.Replace(rm.expr.Pos(), rm.expr.End(), block(resourceMapType(f), a.valueLine(f)))
		}
		return nil
	}}
}

func (a *addition) valueLine(f *sourceFile) string {
	return strconv.Quote(a.Name) + ": " + a.valueIn(f) + ","
}

// firstDestination returns the place for a provider's first type of a kind, which is its literal of schema.Provider.
func (a *addition) firstDestination() (destination, error) {
	var literals []excerpt
	for _, pkg := range a.linked() {
		literals = append(literals, a.providerLiterals(pkg)...)
	}
	if len(literals) == 0 {
		return destination{}, errors.New("the provider has no literal of SDKv2's schema.Provider to add to")
	} else if len(literals) > 1 {
		return destination{}, fmt.Errorf("the provider has %d literals of SDKv2's schema.Provider, and no %s shows which to add to", len(literals), a.Kind.Info().Noun)
	}
	f, provider := literals[0].file, literals[0].expr
	field := fieldOf(provider, mapFieldName(a.Kind))
	if field != nil && !f.is(field.Value, "", "nil") {
		var rm *resourceMap
		ast.PreorderStack(field, nil, func(node ast.Node, stack []ast.Node) bool {
			if rm == nil && len(stack) > 0 {
				rm = a.resourceMapAt(f, node, stack)
			}
			return rm == nil
		})
		if rm == nil {
			return destination{}, a.errorAt(f, field, "cannot add to this map: it is not written out as a literal")
		}
		return a.mapDestination(rm), nil
	}
	return destination{nil, f.folder, a.listedBy(f.folder), func() error {
		a.writeSkeleton("", false)
		text := block(resourceMapType(f), a.valueLine(f))
		if fields := edit.ListOf(provider); field == nil {
			f.InsertElement(fields, len(fields.Elements), mapFieldName(a.Kind)+": "+text+",")
		} else {
			f.Replace(field.Value.Pos(), field.Value.End(), text)
		}
		return nil
	}}, nil
}

// providerLiterals returns a package's literals of SDKv2's schema.Provider.
func (p *project) providerLiterals(pkg *load.Package) []excerpt {
	var found []excerpt
	for _, file := range pkg.Files {
		if !file.HasImport(schemaPath) || !providerLiteral.Match(file.Src) {
			continue
		}
		f := p.folderAt(pkg.Dir).parse(file.Path, file.Src)
		for node := range ast.Preorder(f.Syntax) {
			if literal, ok := node.(*ast.CompositeLit); ok && p.isSchemaType(excerpt{f, literal.Type}, "Provider") {
				found = append(found, excerpt{f, literal})
			}
		}
	}
	return found
}

// providerLiteral matches the text of the files that are worth parsing for one.
var providerLiteral = regexp.MustCompile(`Provider\s*\{`)

package rewrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// An sdkv2Migration moves the SDKv2 entries.
//
// Each map becomes the map of a registry with the same entries, at the same
// place. So it does not matter what the provider then does with it: merge it,
// wrap it, delete from it, or use it only under a condition.
type sdkv2Migration struct {
	*migration
	// served has the kinds that some map or registry gets from a set already.
	served map[set][]kind.Kind
	// defaultHost is the package that serves the default set, and private has the sets that are new.
	defaultHost *folder
	private     []set
}

func (m *migration) planSDKv2() {
	all := m.registrationsOf(sdkv2)
	if len(all) == 0 {
		return
	}
	s := &sdkv2Migration{migration: m, served: map[set][]kind.Kind{}}
	wirings := m.sdkv2Wirings()
	for _, w := range wirings {
		if pt := w.partIn(inventory.Initreg); pt != nil {
			s.serve(pt.set, w.file.folder, w.kinds()...)
		}
	}
	plain := m.resourceMaps(all.inStyle(inventory.Plain))
	// The first map of a kind gets the default set: the largest of those that are written where the provider is made.
	ranks := map[*resourceMap][]int{}
	for _, rm := range plain {
		if ranks[rm] = []int{0, len(rm.served)}; s.isWhereProviderIsMade(rm.excerpt) {
			ranks[rm][0] = 1
		}
	}
	slices.SortStableFunc(plain, func(a, b *resourceMap) int { return slices.Compare(ranks[b], ranks[a]) })
	wirings = slices.DeleteFunc(wirings, func(w *wiring) bool {
		return !slices.ContainsFunc(w.parts, func(pt *part) bool { return pt.table.expr != nil && pt.style != m.to })
	})
	for _, w := range wirings {
		s.moveRegistry(w, len(wirings) == 1 || s.isCentral(w.excerpt))
	}
	for _, rm := range plain {
		isAlone := !slices.ContainsFunc(plain, func(other *resourceMap) bool { return other != rm && other.served[0].Kind == rm.served[0].Kind })
		s.moveMap(rm, isAlone || s.isCentral(rm.excerpt))
	}
}

// isCentral reports whether a map is not a service's: its package makes the provider, or it lists other packages' types.
func (s *sdkv2Migration) isCentral(e excerpt) bool {
	return len(s.providerLiterals(e.file.folder.pkg)) > 0 || slices.ContainsFunc(e.file.Names(e.expr), func(name edit.Name) bool {
		decl := s.declOf(e.file, name.Expr)
		return decl != nil && decl.Tok == token.FUNC && name.Import != ""
	})
}

// isWhereProviderIsMade reports whether an expression shares its top-level declaration with a literal of schema.Provider.
func (s *sdkv2Migration) isWhereProviderIsMade(e excerpt) bool {
	declaration := e.file.declarationAt(e.expr.Pos())
	return slices.ContainsFunc(s.providerLiterals(e.file.folder.pkg), func(literal excerpt) bool {
		return literal.file == e.file && contains(declaration, literal.expr.Pos())
	})
}

func (s *sdkv2Migration) serve(from set, in *folder, kinds ...kind.Kind) {
	s.served[from] = append(s.served[from], kinds...)
	if from.isDefault() {
		s.defaultHost = in
	}
}

// setFor returns a set that can hold just the entries of one map, which a package
// lists and another may use. That is the default set for the provider's own map,
// and a private one for each service's.
func (s *sdkv2Migration) setFor(lister, user *folder, isMain bool, kinds ...kind.Kind) set {
	isFree := func(candidate set) bool {
		return !slices.ContainsFunc(kinds, func(k kind.Kind) bool { return slices.Contains(s.served[candidate], k) })
	}
	if standard := (set{sdk: sdkv2}); s.to == inventory.Mapreg || isMain && isFree(standard) && (s.defaultHost == nil || s.defaultHost == user) {
		return standard
	}
	for _, candidate := range s.private {
		if candidate.folder == lister && isFree(candidate) && candidate.whyNotIn(user) == "" {
			return candidate
		}
	}
	name := "sdkTypes"
	if lister != user {
		name = "SDKTypes"
	}
	return set{sdkv2, lister, edit.Fresh(name, lister.Declares)}
}

// start returns the transfer into a set that is read at a place.
func (s *sdkv2Migration) start(into set, at excerpt) *transfer {
	t := s.newTransfer(into)
	if s.to == inventory.Initreg {
		t.closeIfUsedEarly(at)
	}
	return t
}

// finish notes that a place serves a transfer's set. If the set is new, it is declared after the code that listed its types.
func (s *sdkv2Migration) finish(t *transfer, list, at excerpt, kinds ...kind.Kind) {
	if s.to != inventory.Initreg {
		return
	}
	if !t.set.isDefault() && s.served[t.set] == nil {
		f := list.file
		s.private = append(s.private, t.set)
		f.InsertAfter(f.declarationAt(list.expr.Pos()), fmt.Sprintf("\n\n// %[1]s holds the types that this package's init functions register.\nvar %[1]s %[2]s",
			f.folder.claim(t.set.name), qualify(f, sdkv2.initPath, "Set")))
	}
	s.serve(t.set, at.file.folder, kinds...)
	if t.set.isDefault() {
		s.sdkv2Host = at.file.folder.pkg
	}
}

// moveRegistry moves the entries of a registry that the provider has already.
func (s *sdkv2Migration) moveRegistry(w *wiring, isMain bool) {
	into := w.set(sdkv2)
	if w.partIn(inventory.Initreg) == nil {
		into = s.setFor(w.file.folder, w.file.folder, isMain, w.kinds()...)
	}
	t := s.start(into, w.excerpt)
	if t.rewire(w); len(t.moves) > 0 {
		s.finish(t, w.excerpt, w.excerpt, w.kinds()...)
	}
}

// moveMap replaces a plain map by a registry's.
func (s *sdkv2Migration) moveMap(rm *resourceMap, isMain bool) {
	k, at, variable := rm.served[0].Kind, rm.excerpt, (*load.Decl)(nil)
	if s.to == inventory.Initreg {
		at, variable = s.placeOfUse(rm)
	}
	t := s.start(s.setFor(rm.file.folder, at.file.folder, isMain, k), at)
	moves := t.movableInMap(rm, variable != nil)
	if len(moves) == 0 {
		return
	}
	t.mapKind = k
	t.take(moves)
	s.finish(t, rm.excerpt, at, k)

	f := at.file
	before, after := "", "."+mapFieldName(k)+"()"
	if _, isUnnamed := s.unalias(excerpt{rm.file, rm.typ}).expr.(*ast.MapType); rm.typ != nil && !isUnnamed {
		before, after = excerpt{rm.file, rm.typ}.textIn(f)+"(", after+")"
	}
	movedElements := slices.DeleteFunc(slices.Clone(moves), func(mv *move) bool { return !contains(rm.expr, mv.entry.Pos()) })
	if len(movedElements) < len(rm.elements) {
		before += fmt.Sprintf("%s(\n%s,\n%s(%s{%s: ", qualify(f, sdkv2.registryPath, "Merge"), t.newRegistry(f, ""),
			qualify(f, sdkv2.registryPath, sdkv2.join), qualify(f, sdkv2.registryPath, "Maps"), k.Info().Method())
		if rm.typ == nil {
			before += resourceMapType(f)
		}
		f.Wrap(at.expr, before, "}),\n)"+after)
		return
	}
	if variable != nil {
		t.removeDecls(k, variable)
	}
	t.orphan(k, f.Substitute(at.expr.Pos(), at.expr.End(), ""))
	f.Insert(at.expr.Pos(), before+t.newRegistry(f, "")+after)
	if comments := t.takeOrphans(); comments != "" {
		f.InsertBefore(lineOwner(at), comments)
	}
}

// lineOwner returns the field or the statement that an expression is in, above which a comment can stand.
func lineOwner(e excerpt) ast.Node {
	if field, ok := e.file.ancestors(e.expr)[0].(*ast.KeyValueExpr); ok {
		return field
	}
	return e.file.statementOf(e.expr)
}

// placeOfUse returns where a set's map must be built. That is where the plain map
// is, unless that is a package variable, which is set before any init() runs. If
// the variable is used once, it is there, and the variable is returned too.
func (s *sdkv2Migration) placeOfUse(rm *resourceMap) (excerpt, *load.Decl) {
	ancestors := rm.file.ancestors(rm.expr)
	spec, ok := ancestors[0].(*ast.ValueSpec)
	if !ok || len(ancestors) != 2 || len(spec.Names) != 1 || rm.file.isVariant() {
		return rm.excerpt, nil
	}
	if decl := rm.file.folder.pkg.Lookup(spec.Names[0].Name); decl != nil {
		if uses := s.references(decl); len(uses) == 1 && !ast.IsGenerated(uses[0].file.Syntax) && s.runsOncePerProvider(uses[0]) {
			return uses[0], decl
		}
	}
	return rm.excerpt, nil
}

// runsOncePerProvider reports whether an expression is in a function that makes the provider, or in
// one that is used only once outside tests. Callers of any other function may count on sharing one map.
func (s *sdkv2Migration) runsOncePerProvider(e excerpt) bool {
	fn, ok := e.file.declarationAt(e.expr.Pos()).(*ast.FuncDecl)
	if !ok || s.isWhereProviderIsMade(e) {
		return true
	}
	find := referencesIn
	if fn.Recv != nil {
		find = selectorsIn
	}
	uses := find(s.allFolders(), e.file.folder.pkg, fn.Name.Name)
	return len(slices.DeleteFunc(uses, func(use excerpt) bool { return use.file.isTest() })) <= 1
}

// movableInMap returns the entries of a plain map that can move. It notes why the others stay.
//
// An entry that is not served moves too: the code that deletes it will do so still.
func (t *transfer) movableInMap(rm *resourceMap, isDelayed bool) []*move {
	f, k := rm.file, rm.served[0].Kind
	var obstacle string
	switch {
	case ast.IsGenerated(f.Syntax):
		obstacle = "its map is in a generated file"
	case f.isVariant() && t.to == inventory.Initreg:
		obstacle = "only some builds have its map"
	case slices.ContainsFunc(rm.served, func(r inventory.Registration) bool { return r.Kind != k }):
		obstacle = "its map lists both resources and data sources"
	case t.isRenamed(rm):
		obstacle = "the provider changes the names in its map"
	case isAddress(f.ancestors(rm.expr)[0]):
		obstacle = "the code takes the address of its map's literal"
	}
	var entries, moves []*move
	for _, entry := range rm.entries() {
		mv := newMove(k, f, entry, rm.served.within(f, entry))
		t.useAsValue(mv)
		mv.isDelayed = isDelayed
		entries = append(entries, mv)
	}
	t.markUnbuildable(entries, t.accessesAmong(rm))
	for _, mv := range entries {
		_, isElement := mv.entry.(ast.Expr)
		switch reason := cmp.Or(obstacle, mv.obstacle); {
		case reason != "":
			t.keep(mv, reason)
		case t.to == inventory.Mapreg && isElement:
			moves = append(moves, mv) // It stays where it is.
		case !isElement && t.whyNotIn(f.folder, mv.factory) != "":
			t.keep(mv, t.whyNotIn(f.folder, mv.factory))
		case t.canMove(mv):
			moves = append(moves, mv)
		}
	}
	return moves
}

// isRenamed reports whether a key of the map is not the name that its entry is served under.
func (t *transfer) isRenamed(rm *resourceMap) bool {
	return slices.ContainsFunc(rm.entries(), func(entry ast.Node) bool {
		mv := newMove(rm.served[0].Kind, rm.file, entry, rm.served.within(rm.file, entry))
		_, isLiteral := mv.key.expr.(*ast.BasicLit)
		return isLiteral && len(mv.made) > 0 && !isString(mv.key.expr, mv.name)
	})
}

// useAsValue notes that an entry is a finished resource. If it is f(), then f is its factory.
func (p *project) useAsValue(mv *move) {
	mv.isValue = true
	call, ok := mv.factory.expr.(*ast.CallExpr)
	if !ok || len(call.Args) > 0 {
		return
	}
	decl := p.declOf(mv.factory.file, call.Fun)
	if decl == nil || decl.Tok != token.FUNC {
		return
	}
	if signature, err := decl.Signature(); err == nil && signature.Params.NumFields() == 0 {
		mv.factory.expr, mv.isValue = call.Fun, false
	}
}

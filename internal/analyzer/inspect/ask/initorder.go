package ask

import (
	"context"
	"go/ast"
	"go/token"
	"maps"
	"path"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

const (
	// manyPackages is how many packages must use a name as they start, for it to count as the way to register.
	manyPackages = 20
	// fewWriters is how many writers are worth an evaluation or two each.
	fewWriters = 4
	// cheapSteps is how many steps all trials may take for every writer to get its own, however many there are.
	cheapSteps = 200_000
	// maxOrders bounds the evaluations that settle the order.
	maxOrders = 16
)

// ReadInOrder is Read with the packages initialized in the order of the built binary.
//
// That order depends on every package of the binary, and to read them all is
// slow. So the provider is first evaluated in orders that differ as much as its
// own imports allow. If the lists are the same, the order does not matter.
func (rd *Reader) ReadInOrder(ctx context.Context, linked []*load.Package) (*Reading, error) {
	r, err := rd.Read(ctx, linked, nil)
	if err != nil || r.Halt != nil {
		return r, err
	}
	for _, order := range r.trialOrders() {
		other, err := rd.Read(ctx, order, r.Plan)
		if err != nil {
			return nil, err
		}
		// An order in which the provider would not start is not the real one.
		if other.starts() && !r.starts() || other.starts() == r.starts() && !r.listsEqual(other) {
			return rd.readInRealOrder(ctx, r)
		}
	}
	return r, nil
}

// readInRealOrder evaluates each order that the binary may have. If their lists differ, it keeps what they share.
func (rd *Reader) readInRealOrder(ctx context.Context, first *Reading) (*Reading, error) {
	orders, absent := rd.Prog.InitOrders(first.Linked, certainImports)
	var readings []*Reading
	for _, order := range orders[:min(len(orders), maxOrders)] {
		r, err := rd.Read(ctx, order, first.Plan)
		if err != nil {
			return nil, err
		}
		readings = append(readings, r)
	}
	if slices.ContainsFunc(readings, (*Reading).starts) {
		readings = slices.DeleteFunc(readings, func(r *Reading) bool { return !r.starts() })
	}
	r, isCertain := readings[0], len(orders) <= maxOrders
	for _, other := range readings[1:] {
		isCertain = isCertain && r.listsEqual(other)
		left := other.counts()
		r.Entries = slices.DeleteFunc(r.Entries, func(e *Entry) bool {
			left[e.Key()]--
			return left[e.Key()] < 0
		})
	}
	if !isCertain {
		cause := &eval.Cause{Why: eval.Unmodelled, Subject: "the order in which packages that do not import each other are initialized"}
		if len(absent) > 0 {
			cause.Subject += " (the imports of " + absent[0] + " decide it, and its source is not on this machine)"
		}
		r.addGap("", "what is registered", cause, nil)
	}
	return r, nil
}

// certainImports returns what one of the main plugin libraries is known to import, directly or not, even if it is absent.
func certainImports(importPath string) []string {
	names := []string{"schema", "plugin", "provider", "providerserver", "resource", "datasource", "ephemeral", "action", "list", "function", "tfprotov5", "tfprotov6"}
	if sdks.IsLibrary(importPath) && slices.Contains(names, path.Base(importPath)) {
		return []string{"context", "encoding/json", "fmt", "log", "math/big", "sort", "strings"}
	}
	return nil
}

func (r *Reading) starts() bool { return len(r.Machine.Aborts) == 0 }

func (r *Reading) counts() map[inventory.Key]int {
	counts := map[inventory.Key]int{}
	for _, e := range r.Entries {
		counts[e.Key()]++
	}
	return counts
}

func (r *Reading) listsEqual(other *Reading) bool {
	return (len(r.Gaps) == 0) == (len(other.Gaps) == 0) && maps.Equal(r.counts(), other.counts())
}

// trialOrders returns other orders that the imports allow: the reverse and, if that
// takes little time, those with each package that writes as it starts first and last.
func (r *Reading) trialOrders() (orders [][]*load.Package) {
	writers := slices.DeleteFunc(slices.Clone(r.Linked[:len(r.Linked)-1]), func(pkg *load.Package) bool { return !r.writesAtStart(pkg) })
	isCheap := 2*len(writers)*r.Machine.Steps() <= cheapSteps
	if len(writers) == 0 || !isCheap && len(writers) >= manyPackages && r.allRegisterAlike() {
		return nil
	}
	add := func(rank func(*load.Package) int) {
		order := load.Reorder(r.Linked, rank)
		isSame := func(other []*load.Package) bool { return slices.Equal(order, other) }
		if !isSame(r.Linked) && !slices.ContainsFunc(orders, isSame) {
			orders = append(orders, order)
		}
	}
	add(func(pkg *load.Package) int { return len(r.Linked) - slices.Index(r.Linked, pkg) })
	for i := 0; i < len(writers) && (isCheap || len(writers) <= fewWriters); i++ {
		needed, _ := r.Prog.Link(writers[i]) // It has been linked before.
		add(func(pkg *load.Package) int { return rankOf(!slices.Contains(needed, pkg)) })
		add(func(pkg *load.Package) int { return rankOf(pkg == writers[i]) })
	}
	return orders
}

func rankOf(isLate bool) int {
	if isLate {
		return 1
	}
	return 0
}

// writesAtStart reports whether a package's initializers may write what an unrelated package can read.
func (r *Reading) writesAtStart(pkg *load.Package) bool {
	for decl := range pkg.Decls {
		if !decl.RunsAtStart() {
			continue
		}
		setsVariable := decl.File.MayMention("Setenv") && len(decl.Find("Setenv")) > 0
		if setsVariable && runsCode(decl) {
			return true
		}
		// The search comes last, since it costs most.
		if r.Plan.IsRequired(decl) && runsCode(decl) && r.Plan.Required().LeadsOutside(decl) {
			return true
		}
	}
	return false
}

// runsCode tells an initializer from a variable such as var _ Interface = (*T)(nil), which calls nothing.
func runsCode(decl *load.Decl) bool {
	syntax, err := decl.Syntax()
	if err != nil || decl.Tok == token.FUNC {
		return true
	}
	for node := range ast.Preorder(syntax) {
		if call, isCall := node.(*ast.CallExpr); isCall {
			if _, isConversion := ast.Unparen(call.Fun).(*ast.StarExpr); !isConversion {
				return true
			}
		}
	}
	return false
}

// allRegisterAlike reports whether initializers use the packages that hold the lists
// only through names that many packages use, or through tfreg. These are taken to add to the lists, in any order.
func (r *Reading) allRegisterAlike() bool {
	holdsState := map[*load.Package]bool{}
	for _, pkg := range r.Linked {
		for decl := range pkg.Decls {
			holdsState[pkg] = holdsState[pkg] || !decl.RunsAtStart() && r.Plan.IsRequired(decl)
		}
	}
	users := map[*load.Decl]map[*load.Package]bool{}
	for _, pkg := range r.Linked[:len(r.Linked)-1] {
		for _, used := range r.usedAtStart(pkg) {
			if (used.Tok == token.VAR || used.Tok == token.FUNC) && holdsState[used.File.Package] {
				if users[used] == nil {
					users[used] = map[*load.Package]bool{}
				}
				users[used][pkg] = true
			}
		}
	}
	for _, packages := range users {
		if len(packages) < manyPackages {
			return false
		}
	}
	return len(users) > 0 || len(r.tfreg.byEntry) >= manyPackages
}

// usedAtStart returns the declarations of other local packages that a package's initializers name.
func (r *Reading) usedAtStart(pkg *load.Package) (used []*load.Decl) {
	for decl := range pkg.Decls {
		if !decl.RunsAtStart() {
			continue
		}
		syntax, err := decl.Syntax()
		if err != nil {
			continue
		}
		ast.Inspect(syntax, func(node ast.Node) bool {
			selector, _ := node.(*ast.SelectorExpr)
			if selector == nil {
				return true
			}
			if name, ok := selector.X.(*ast.Ident); ok {
				importPath, _ := decl.File.ImportNamed(name.Name)
				if imported := r.Prog.OwnPackage(importPath); imported != nil && imported.Lookup(selector.Sel.Name) != nil {
					used = append(used, imported.Lookup(selector.Sel.Name))
				}
			}
			return true
		})
	}
	return used
}

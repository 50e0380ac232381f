package inspect

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// unreached returns the tfreg registrations that evaluation never came to because
// nothing leads to them: a function that is not called, or a map that is not used.
// One that is only behind a condition is not among them.
func (p *project) unreached(reported []inventory.Unlinked, linked, elsewhere map[*load.Package]bool) []inventory.Unlinked {
	if !slices.ContainsFunc(p.prog.Selected, usesTfreg) {
		return nil
	}
	known := map[inventory.Position]bool{}
	for _, u := range reported {
		known[u.Position] = true
	}
	for _, r := range p.readings {
		for _, e := range r.entries {
			known[e.Position] = true
		}
	}
	var found []inventory.Unlinked
	for _, pkg := range p.prog.Selected {
		if !usesTfreg(pkg) || elsewhere[pkg] || pkg.Err != nil || !linked[pkg] && (pkg.Name == "main" || isTestHelper(pkg)) {
			continue
		}
		for decl := range pkg.Decls {
			if linked[pkg] && decl.Tok == token.FUNC && decl.RunsAtStart() {
				continue
			}
			unknown := slices.DeleteFunc(p.registrationsIn(decl), func(r inventory.Registration) bool { return known[r.Position] })
			if len(unknown) == 0 || p.isReached(decl, linked, elsewhere) {
				continue
			}
			for _, registration := range unknown {
				u := inventory.Unlinked{Registration: registration, Unused: decl.Name()}
				if !linked[pkg] && decl.Name() == "init" {
					u.Import, u.Further, u.Unused = pkg.Path, true, ""
				}
				found = append(found, u)
			}
		}
	}
	return found
}

func usesTfreg(pkg *load.Package) bool {
	return slices.Contains(pkg.Imports, initregPath) || slices.Contains(pkg.Imports, mapregPath)
}

// registrationsIn returns the Register calls and mapreg entries that a declaration spells out.
func (p *project) registrationsIn(decl *load.Decl) (found []inventory.Registration) {
	if text := decl.Text(); !bytes.Contains(text, []byte(".Register")) && !bytes.Contains(text, []byte("mapreg.")) {
		return nil
	}
	syntax, err := decl.Syntax()
	if err != nil {
		return nil
	}
	add := func(k kind.Kind, style inventory.Style, site ast.Node, key ast.Expr) {
		if lit, ok := key.(*ast.BasicLit); ok {
			name, _ := strconv.Unquote(lit.Value)
			at := p.positionOf(site)
			found = append(found, inventory.Registration{Kind: k, Name: name, SDK: inventory.Framework, Style: style, Position: at, Definition: at})
		}
	}
	usesInitreg := decl.File.HasImport(initregPath)
	ast.Inspect(syntax, func(node ast.Node) bool {
		for _, info := range kinds {
			if call, ok := node.(*ast.CallExpr); ok && usesInitreg && len(call.Args) == 2 && eval.LastName(call.Fun) == "Register"+info.Interface {
				add(info.Kind, inventory.Initreg, call, call.Args[0])
			} else if lit, ok := node.(*ast.CompositeLit); ok && lit.Type != nil && types.ExprString(lit.Type) == "mapreg."+info.Method() {
				for _, element := range lit.Elts {
					if pair, ok := element.(*ast.KeyValueExpr); ok {
						add(info.Kind, inventory.Mapreg, pair, pair.Key)
					}
				}
			}
		}
		return true
	})
	return found
}

// isReached reports whether a provider's start, in this build or another, may lead to a declaration.
func (p *project) isReached(decl *load.Decl, linked, elsewhere map[*load.Package]bool) bool {
	for from := range p.prog.Reach([]load.Span{decl.Span}) {
		pkg, name := from.File.Package, from.Name()
		starts := from.Receiver == "" && (name == "main" || name == "init" || name == "_" && from.RunsAtStart())
		if starts && linked[pkg] || elsewhere[pkg] || isForTests(from.File) {
			return true
		}
		for _, other := range p.prog.Local {
			if slices.ContainsFunc(other.Variants, func(file *load.File) bool { return file.MayMention(name) }) {
				return true
			}
		}
	}
	return false
}

package unlinked

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// findUnreached adds the tfreg registrations that evaluation never came to because
// nothing leads to them: a function that is not called, or a map that is not used.
// One that is only behind a condition is not among them.
func (s *search) findUnreached() {
	if !slices.ContainsFunc(s.Prog.Selected, usesTfreg) {
		return
	}
	known := map[inventory.Position]bool{}
	for _, u := range s.found {
		known[u.Position] = true
	}
	for _, r := range s.Readings {
		for _, e := range r.Entries {
			known[e.Position] = true
		}
	}
	for _, pkg := range s.Prog.Selected {
		if !usesTfreg(pkg) || s.elsewhere[pkg] || pkg.Err != nil || s.ReadingOf(pkg) == nil && (pkg.Name == "main" || source.IsTestHelper(pkg)) {
			continue
		}
		for decl := range pkg.Decls {
			if s.ReadingOf(pkg) != nil && decl.Tok == token.FUNC && decl.RunsAtStart() {
				continue
			}
			unknown := slices.DeleteFunc(s.registrationsIn(decl), func(r inventory.Registration) bool { return known[r.Position] })
			if len(unknown) == 0 || s.isReached(decl) {
				continue
			}
			for _, registration := range unknown {
				u := inventory.Unlinked{Registration: registration, Unused: decl.Name()}
				if s.ReadingOf(pkg) == nil && decl.Name() == "init" {
					u.Import, u.Further, u.Unused = pkg.Path, true, ""
				}
				s.found = append(s.found, u)
			}
		}
	}
}

func usesTfreg(pkg *load.Package) bool {
	return slices.Contains(pkg.Imports, sdks.Initreg) || slices.Contains(pkg.Imports, sdks.Mapreg)
}

// registrationsIn returns the Register calls and mapreg entries that a declaration spells out.
func (s *search) registrationsIn(decl *load.Decl) (found []inventory.Registration) {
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
			at := s.Prog.PositionOf(site)
			found = append(found, inventory.Registration{Kind: k, Name: name, SDK: inventory.Framework, Style: style, Position: at, Definition: at})
		}
	}
	usesInitreg := decl.File.HasImport(sdks.Initreg)
	ast.Inspect(syntax, func(node ast.Node) bool {
		for _, info := range kind.All() {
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
func (s *search) isReached(decl *load.Decl) bool {
	for from := range s.Prog.Reach([]load.Span{decl.Span}) {
		pkg, name := from.File.Package, from.Name()
		starts := from.Receiver == "" && (name == "main" || name == "init" || name == "_" && from.RunsAtStart())
		if starts && s.ReadingOf(pkg) != nil || s.elsewhere[pkg] || source.IsForTests(from.File) {
			return true
		}
		for _, other := range s.Prog.Local {
			if slices.ContainsFunc(other.Variants, func(file *load.File) bool { return file.MayMention(name) }) {
				return true
			}
		}
	}
	return false
}

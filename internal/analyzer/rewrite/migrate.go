package rewrite

import (
	"context"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Migration is the result of Migrate.
type Migration struct {
	Result
	// Moved counts the entries that change style, and Already those that have the wanted one.
	Moved, Already int
	// Stays are the other entries of the framework provider.
	Stays []Stay
}

// A Stay is an entry that keeps its place and style.
type Stay struct {
	// What names it: resource "campus_room".
	What, Reason string
	Position     inventory.Position
}

type migration struct {
	*project
	to inventory.Style
	// wiring is nil until the provider embeds a registry, as field.
	wiring *wiring
	field  string

	moves []*move
	// reasons has why entries stay, by their registrations' positions, and nothing for those that move.
	reasons map[inventory.Position]string
	// unserved are the entries that a clean machine does not get.
	unserved []Stay
	// orphans are the comments of removed code, by the kind that it listed.
	orphans map[kind.Kind][]string
	// remainders are the provider's methods that still have something to list.
	remainders []remainder
	// late says that making the registry reads the provider or a variable, and so must wait for them.
	late bool
}

// A remainder is a list method under its new name.
type remainder struct {
	kind kind.Kind
	name string
}

// Migrate moves the framework provider's entries to inventory.Mapreg or inventory.Initreg.
func Migrate(ctx context.Context, opts Options, to inventory.Style) (Migration, error) {
	p, err := openAndRead(ctx, opts)
	if err != nil {
		return Migration{}, err
	}
	m := &migration{project: p, to: to, reasons: map[inventory.Position]string{}, orphans: map[kind.Kind][]string{}}
	result := m.report()
	if len(result.Stays) == 0 && result.Already > 0 {
		return result, nil
	}
	if err := m.plan(); err != nil {
		return Migration{}, p.cause(err)
	}
	result = m.report()
	if result.Result, err = p.finish(nil); err != nil {
		return Migration{}, err
	}
	if len(result.Changes) > 0 {
		result.Needs = p.needs(tfregPath, "")
	}
	return result, p.verifySwitched(result.Changes)
}

func (m *migration) plan() (err error) {
	if err := m.refuseDuplicates(); err != nil {
		return err
	}
	if m.field = m.registryField(); m.field != "" {
		if m.wiring, err = m.findWiring(m.field); err != nil {
			return err
		}
	}
	for _, info := range kind.All() {
		if method := m.listMethod(info.Kind); method != nil {
			if err := m.takeMethod(info.Kind, method); err != nil {
				return err
			}
		}
	}
	if m.wiring == nil {
		return m.adopt()
	}
	if len(m.remainders) > 0 && !m.isConcrete(m.wiring.provider) {
		return m.errorAt(m.wiring.file, m.wiring.expr, "cannot call the provider's %s here, since %s is not of type %s",
			m.remainders[0].name, m.wiring.provider, m.typ.Name())
	}
	var emptied []*part
	for _, pt := range m.wiring.parts {
		if pt.table.expr != nil && (pt.style == inventory.Joined || m.to == inventory.Initreg) && m.takePart(pt) {
			emptied = append(emptied, pt)
		}
	}
	added, err := m.register(m.wiring.file, m.wiring.provider.String())
	if comments := append(m.wiring.rewire(emptied, added), m.leftComments()...); len(comments) > 0 {
		m.wiring.file.InsertBefore(m.wiring.statement, edit.Lines(comments))
	}
	return err
}

func (m *migration) refuseDuplicates() error {
	for _, info := range kind.All() {
		first := map[string]inventory.Position{}
		for _, r := range m.registrations(info.Kind) {
			if at, ok := first[r.Name]; ok {
				return fmt.Errorf("%s: %s is also registered at %s; remove one first", m.place(r.Position), describe(r), m.place(at))
			}
			first[r.Name] = r.Position
		}
	}
	return nil
}

// takeMethod takes the entries out of a list method. The method, which would
// hide the registry's, is then removed or, if it does more, renamed.
func (m *migration) takeMethod(k kind.Kind, method *load.Decl) error {
	f, node := m.syntaxOf(method)
	fn := node.(*ast.FuncDecl)
	if f.isVariant() {
		return m.errorAt(f, fn, "only some builds have this %s method; move it to a file that all have", fn.Name.Name)
	}
	if m.buildsOnRegistry(method, m.field) {
		return nil
	}
	if m.take(m.listOfMethod(k, method)) {
		m.orphan(k, f.Remove(fn).All())
		return nil
	}
	own, promoted := m.members(m.typ)
	r := remainder{kind: k, name: edit.Fresh("plain"+fn.Name.Name, func(name string) bool {
		return slices.Contains(own, name) || slices.Contains(promoted, name)
	})}
	m.late = m.late || slices.ContainsFunc(f.Names(fn.Body), func(name edit.Name) bool {
		return contains(fn.Recv, edit.Declaration(name.Ident)) || m.mayChange(f, name)
	})
	m.remainders = append(m.remainders, r)
	f.Replace(fn.Name.Pos(), fn.Name.End(), r.name)
	if fn.Doc != nil {
		if rest, ok := strings.CutPrefix(fn.Doc.List[0].Text, "// "+fn.Name.Name+" "); ok {
			f.Replace(fn.Doc.Pos(), fn.Doc.List[0].End(), "// "+r.name+" "+rest)
		}
	}
	return nil
}

// takePart takes the entries out of a part's table, and reports whether that leaves nothing.
func (m *migration) takePart(pt *part) (emptied bool) {
	f, left := pt.table.file, len(edit.ListOf(pt.table.expr).Elements)
	moved := len(m.moves)
	for _, info := range kind.All() {
		if field := pt.field(info.Kind); field != nil {
			before := len(m.moves)
			if l := m.listOf(info.Kind, excerpt{f, field.Value}); l.hasEntries() && m.take(l) && len(m.moves) > before {
				m.orphan(info.Kind, f.Remove(field).All())
				left--
			}
		}
	}
	if left > 0 || len(m.moves) == moved {
		return false
	}
	if pt.variable != nil {
		m.orphan(kind.Resource, m.removeDecl(pt.variable))
	}
	return true
}

// adopt embeds a registry in the provider, and has every construction of it pass
// through a new function that makes the registry.
func (m *migration) adopt() (err error) {
	if m.field, err = m.embedRegistry(); err != nil {
		return err
	}
	f, method := m.syntaxOf(m.method(kind.Resource.Info().Method()))
	constructions, name := m.constructions(), "withRegistry"
	if slices.ContainsFunc(constructions, m.isOutside) {
		name = "WithRegistry"
	}
	name = f.folder.claim(name)
	for _, c := range constructions {
		m.wire(c, name, m.late)
	}
	parameter := edit.Fresh("p", func(name string) bool {
		return f.folder.Declares(name) || slices.ContainsFunc(f.Syntax.Imports, func(spec *ast.ImportSpec) bool { return spec.Name.String() == name })
	})
	parts, err := m.register(f, parameter)
	f.InsertAfter(method, fmt.Sprintf(`

// %[1]s gives a provider the registry that lists its types. Every new %[2]s needs it.
func %[1]s(%[3]s *%[2]s) *%[2]s {
%[4]s%[3]s.%[5]s = %[6]s
return %[3]s
}`, name, m.typ.Name(), parameter, edit.Lines(m.leftComments()), m.field, merged(f, parts)))
	return err
}

// register gives the moved entries their new places. It returns the parts that
// the provider's registry then lacks, as a file must spell them.
func (m *migration) register(f *sourceFile, provider string) (parts []string, err error) {
	existing := m.wiring.partIn(m.to)
	switch {
	case m.wiring != nil && len(m.moves) == 0:
	case m.to == inventory.Initreg:
		if err = m.writeInits(); existing == nil {
			parts = append(parts, fmt.Sprintf("%s(%s)", qualify(f, initregPath, "Registry"), provider))
		}
	case existing == nil:
		parts = append(parts, fmt.Sprintf("%s(%s, %s)", qualify(f, mapregPath, "New"), provider, m.newMap(f)))
	default:
		err = m.extendMap(existing)
	}
	if len(m.remainders) > 0 {
		var fields []string
		for _, r := range m.remainders {
			fields = append(fields, fmt.Sprintf("%s: %s.%s(%s()),", r.kind.Info().Method(), provider, r.name, qualify(f, "context", "Background")))
		}
		parts = append(parts, fmt.Sprintf("%s(%s, %s)",
			qualify(f, registryPath, "FromSlices"), provider, block(qualify(f, registryPath, "Slices"), fields...)))
	}
	return parts, err
}

func (m *migration) orphan(k kind.Kind, comments []string) {
	m.orphans[k] = append(m.orphans[k], comments...)
}

// leftComments returns the orphans that have found no better place.
func (m *migration) leftComments() []string {
	var comments []string
	for _, info := range kind.All() {
		comments = append(comments, m.orphans[info.Kind]...)
	}
	return comments
}

// report sorts the framework's entries by what becomes of them.
func (m *migration) report() Migration {
	result := Migration{Moved: len(m.moves), Stays: slices.Clone(m.unserved)}
	for _, r := range m.provider.Registrations {
		reason, traced := m.reasons[r.Position]
		switch {
		case r.SDK != inventory.Framework || traced && reason == "":
			continue
		case r.Style == m.to:
			result.Already++
			continue
		case r.Style == inventory.Initreg:
			reason = "an init() is not moved back into a map"
		case !traced:
			reason = "it reaches the list through a loop, or through code that does more than list it"
		}
		result.Stays = append(result.Stays, Stay{describe(r), reason, r.Position})
	}
	for _, gap := range m.provider.Gaps {
		result.Stays = append(result.Stays, Stay{"what is listed here", gap.Reason, gap.Position})
	}
	slices.SortStableFunc(result.Stays, func(a, b Stay) int { return a.Position.Compare(b.Position) })
	return result
}

func describe(r inventory.Registration) string { return r.Kind.Describe(r.Name) }

package rewrite

import (
	"cmp"
	"fmt"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// newRegistry returns the expression for a registry of the moved entries. Only the framework's takes the provider.
func (t *transfer) newRegistry(f *sourceFile, provider string) string {
	switch isFramework := t.set.sdk == framework; {
	case t.to == inventory.Initreg && isFramework:
		return fmt.Sprintf("%s.Registry(%s)", t.set.textIn(f), provider)
	case t.to == inventory.Initreg:
		return fmt.Sprintf("%s.Registry(%q)", t.set.textIn(f), cmp.Or(t.prefix, t.provider.Name))
	case isFramework:
		return fmt.Sprintf("%s(%s, %s)", qualify(f, framework.mapPath, "New"), provider, t.newMap(f))
	}
	return fmt.Sprintf("%s(%s)", qualify(f, sdkv2.mapPath, "New"), t.newMap(f))
}

// rewire takes the entries out of a registry's tables, and has it serve all that has moved.
func (t *transfer) rewire(w *wiring) {
	var emptied []*part
	for _, pt := range w.parts {
		if pt.table.expr != nil && pt.style != t.to && t.takeTable(pt) {
			emptied = append(emptied, pt)
		}
	}
	if len(t.moves) == 0 {
		return
	}
	var added string
	if existing := w.partIn(t.to); existing == nil {
		added = t.newRegistry(w.file, w.providerText())
	} else if t.to == inventory.Mapreg {
		t.fail(t.extendMap(existing))
	}
	t.orphan(kind.Resource, w.replaceParts(emptied, added))
	if t.set.sdk == framework && len(t.wrapped.prefixes) > 0 {
		w.file.Insert(w.expr.End(), t.wrapped.declaration(w.file))
	}
	if comments := t.takeOrphans(); comments != "" {
		w.file.InsertBefore(lineOwner(w.excerpt), comments)
	}
}

// takeTable takes the entries out of a part's table, and reports whether that leaves nothing.
func (t *transfer) takeTable(pt *part) (isEmptied bool) {
	f, left, moved := pt.table.file, len(edit.ListOf(pt.table.expr).Elements), len(t.moves)
	for _, info := range kind.All() {
		field := pt.field(info.Kind)
		if field == nil {
			continue
		}
		l := t.listOfField(info.Kind, excerpt{f, field.Value})
		for _, g := range l.groups {
			if len(g.wrappers) > 0 {
				g.obstacle = cmp.Or(g.obstacle, "a wrapper applies to it that does not apply to the whole registry")
			}
		}
		moves := t.movable(l)
		for _, g := range l.groups {
			t.takeGroup(g, moves[g])
		}
		if len(moves) > 0 && !l.isOpaque && empties(moves, l.groups) {
			t.removeDecls(info.Kind, l.decls...)
			t.orphan(info.Kind, f.Remove(field).All())
			left--
		}
	}
	if left > 0 || len(t.moves) == moved {
		return false
	}
	if pt.variable != nil {
		t.removeDecls(kind.Resource, pt.variable)
	}
	return true
}

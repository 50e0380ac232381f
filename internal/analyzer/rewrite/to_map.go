package rewrite

import (
	"cmp"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// lineIn returns the entry as a map has it.
func (mv *move) lineIn(f *sourceFile) string {
	return mv.comments.Around(mv.keyIn(f) + ": " + mv.factory.textIn(f) + ",")
}

// mapField returns the field of a mapreg.Map for the moved entries of a kind, in
// the order that they had, or nothing if there are none.
func (m *migration) mapField(f *sourceFile, k kind.Kind) string {
	var lines []string
	for _, mv := range m.moves {
		if mv.Kind == k && mv.comments.Apart {
			lines = append(lines, "")
		}
		if mv.Kind == k {
			lines = append(lines, mv.lineIn(f))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	comments := m.orphans[k]
	delete(m.orphans, k)
	return edit.Lines(comments) + mapField(f, k, lines...)
}

func mapField(f *sourceFile, k kind.Kind, lines ...string) string {
	return k.Info().Method() + ": " + block(qualify(f, mapregPath, k.Info().Method()), lines...) + ","
}

// newMap returns a mapreg.Map of the moved entries.
func (m *migration) newMap(f *sourceFile) string {
	var fields []string
	for _, info := range kind.All() {
		if field := m.mapField(f, info.Kind); field != "" {
			fields = append(fields, field)
		}
	}
	return block(qualify(f, mapregPath, "Map"), fields...)
}

// extendMap adds the moved entries to the provider's map.
func (m *migration) extendMap(pt *part) error {
	for _, info := range kind.All() {
		field := pt.field(info.Kind)
		if field == nil {
			if text := m.mapField(pt.table.file, info.Kind); text != "" {
				pt.addField(info.Kind, text)
			}
			continue
		}
		l := m.listOf(info.Kind, excerpt{pt.table.file, field.Value})
		moves := slices.DeleteFunc(slices.Clone(m.moves), func(mv *move) bool { return mv.Kind != info.Kind })
		slices.SortFunc(moves, func(a, b *move) int { return cmp.Compare(a.Name, b.Name) })
		for _, mv := range moves {
			g, n := m.sortedPlace(l, mv.Name, func(g *group) bool { return m.whyNotIn(g.file.folder, mv.factory) == "" })
			if g == nil {
				return m.errorAt(pt.table.file, field, "cannot add %s to this map: it is not written out as a literal", describe(mv.Registration))
			}
			g.insert(n, mv.lineIn(g.file))
		}
	}
	return nil
}

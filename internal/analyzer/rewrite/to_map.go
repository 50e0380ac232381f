package rewrite

import (
	"cmp"
	"slices"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// lineIn returns the entry as a map has it.
func (mv *move) lineIn(f *sourceFile) string {
	return mv.comments.Around(mv.keyIn(f) + ": " + mv.factoryIn(f) + ",")
}

// mapField returns the field of a Map for the moved entries of a kind, in
// the order that they had, or nothing if there are none.
func (t *transfer) mapField(f *sourceFile, k kind.Kind) string {
	var lines []string
	for _, mv := range t.moves {
		if mv.kind == k && mv.comments.Apart {
			lines = append(lines, "")
		}
		if mv.kind == k {
			lines = append(lines, mv.lineIn(f))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return t.takeOrphans(k) + mapField(f, t.set.sdk, k, lines...)
}

func mapField(f *sourceFile, s *sdk, k kind.Kind, lines ...string) string {
	return k.Info().Method() + ": " + block(qualify(f, s.mapPath, k.Info().Method()), lines...) + ","
}

// newMap returns a Map of the moved entries.
func (t *transfer) newMap(f *sourceFile) string {
	var fields []string
	for _, info := range kind.All() {
		if field := t.mapField(f, info.Kind); field != "" {
			fields = append(fields, field)
		}
	}
	return block(qualify(f, t.set.sdk.mapPath, "Map"), fields...)
}

// extendMap adds the moved entries to the provider's map.
func (t *transfer) extendMap(pt *part) error {
	for _, info := range kind.All() {
		field := pt.field(info.Kind)
		if field == nil {
			if text := t.mapField(pt.table.file, info.Kind); text != "" {
				pt.addField(info.Kind, text)
			}
			continue
		}
		l, served := t.listOfField(info.Kind, excerpt{pt.table.file, field.Value}), t.registrationsOf(t.set.sdk, info.Kind)
		moves := slices.DeleteFunc(slices.Clone(t.moves), func(mv *move) bool { return mv.kind != info.Kind })
		slices.SortFunc(moves, func(a, b *move) int { return cmp.Compare(a.name, b.name) })
		for _, mv := range moves {
			g, n := served.sortedPlace(slices.DeleteFunc(slices.Clone(l.groups), func(g *group) bool {
				return t.whyNotIn(g.file.folder, mv.factory) != ""
			}), mv.name)
			if g == nil {
				return t.errorAt(pt.table.file, field, "cannot add %s to this map: it is not written out as a literal", mv.kind.Describe(mv.name))
			}
			g.insert(n, mv.lineIn(g.file))
		}
	}
	return nil
}

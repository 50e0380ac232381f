package overwrite

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
)

// losesImplementation reports whether an overwritten entry stood for a type's implementation.
// The entries of sets, counters, toggles and other settings do not.
//
// A record of plain data may describe a type or be a setting. It is taken for a type if one
// statement, such as that of a register function, stored two records with different texts.
func losesImplementation(m *eval.Machine, before, after eval.MapEntry) bool {
	return holdsCode(m, before) ||
		before.Origin.Node == after.Origin.Node && !slices.Equal(textsOf(m, before.Value), textsOf(m, after.Value))
}

// textsOf returns the strings in the fields of a record.
func textsOf(m *eval.Machine, record eval.Value) (texts []string) {
	for _, field := range m.Fields(record) {
		if text, ok := eval.AsString(field); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// maxNesting is how deep holdsCode looks into a value.
const maxNesting = 3

// holdsCode reports whether an entry is, or has in its fields, a function, a schema or an object with methods.
func holdsCode(m *eval.Machine, entry eval.MapEntry) bool {
	if u, ok := entry.Value.(*eval.Unknown); ok && u.Why != eval.Skipped {
		return entry.Type != nil && !entry.Type.IsBasic()
	}
	return holdsCodeWithin(m, entry.Value, maxNesting)
}

func holdsCodeWithin(m *eval.Machine, v eval.Value, depth int) bool {
	switch v := m.Indirect(v).(type) {
	case *eval.Func, eval.Host:
		return true
	case *eval.Unknown:
		return v.Why == eval.Skipped
	case *eval.Struct:
		if t := m.TypeOf(v); t.Decl != nil && (t.Decl.File.Package.IsModel() || len(t.Decl.File.Package.Methods(t.Name)) > 0) {
			return true
		}
		return depth > 0 && slices.ContainsFunc(m.Fields(v), func(field eval.Value) bool { return holdsCodeWithin(m, field, depth-1) })
	}
	return false
}

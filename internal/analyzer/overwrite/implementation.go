package overwrite

import (
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// losesImplementation reports whether an overwritten entry stood for a type's implementation.
// The entries of sets, counters, toggles and other settings do not.
//
// A record of plain data may describe a type or be a setting. It is taken for a type if it holds its
// own key, and one statement, such as that of a register function, stored two different ones.
// If they differ in a boolean, though, it is a toggle.
func losesImplementation(m *eval.Machine, before, after eval.MapEntry) bool {
	if p, isPointer := before.Value.(eval.Pointer); isPointer && after.Value == eval.Value(p) {
		return false // The very same one is stored again.
	} else if holdsCode(m, before) {
		return true
	}
	key, _ := eval.AsString(before.Key)
	texts := textsOf(m, before.Value)
	return before.Origin.Node == after.Origin.Node && slices.Contains(texts, key) && !slices.Equal(texts, textsOf(m, after.Value)) &&
		countTrue(m, before.Value) == countTrue(m, after.Value)
}

// countTrue counts the fields of a record that are true.
func countTrue(m *eval.Machine, record eval.Value) (count int) {
	for _, field := range m.Fields(record) {
		if eval.IsTrue(field) {
			count++
		}
	}
	return count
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

// holdsCode reports whether an entry is, or has in its fields, a factory, a schema or an implementation.
func holdsCode(m *eval.Machine, entry eval.MapEntry) bool {
	if u, ok := entry.Value.(*eval.Unknown); ok && u.Why != eval.Skipped {
		return entry.Type != nil && isObject(entry.Type)
	}
	return holdsCodeWithin(m, entry.Value, maxNesting)
}

func holdsCodeWithin(m *eval.Machine, v eval.Value, depth int) bool {
	switch v := m.Indirect(v).(type) {
	case eval.Host:
		return true
	case *eval.Func:
		t := m.TypeOf(v)
		_, results := m.Signature(t)
		return t == nil || slices.ContainsFunc(results, isObject)
	case *eval.Unknown:
		return v.Why == eval.Skipped
	case *eval.Struct:
		return isImplementation(m, m.TypeOf(v)) ||
			depth > 0 && slices.ContainsFunc(m.Fields(v), func(field eval.Value) bool { return holdsCodeWithin(m, field, depth-1) })
	}
	return false
}

// isImplementation reports whether a struct type is an SDK's, or has a method that takes or makes an object.
func isImplementation(m *eval.Machine, t *eval.Type) bool {
	if t.Decl == nil {
		return false
	}
	pkg := t.Decl.File.Package
	if pkg.IsModel() {
		return !isStandard(t)
	}
	return slices.ContainsFunc(pkg.Methods(t.Name), func(method *load.Decl) bool {
		return slices.ContainsFunc(slices.Concat(m.ParamTypes(method), m.ResultTypes(method)), isObject)
	})
}

// isObject reports whether values of a type are more than plain data or an error.
func isObject(t *eval.Type) bool {
	for t.Name == "" && t.Elem() != nil {
		t = t.Elem()
	}
	return !t.IsBasic() && !t.Is("", "error") && !isStandard(t)
}

// isStandard reports whether a type is of the standard library, which has no implementations.
func isStandard(t *eval.Type) bool {
	isOwn := t.Decl != nil && !t.Decl.File.Package.IsModel()
	return !isOwn && t.Package != "" && !strings.Contains(t.Package, ".")
}

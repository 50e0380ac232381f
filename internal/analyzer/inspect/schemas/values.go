package schemas

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/replica"
)

// A record is an evaluated struct: those of its fields that are not nil or left out.
type record []field

type field struct {
	name  string
	value eval.Value
}

// nodeSize is what a node is reckoned to take, in the replica, the protocol's form and the tree.
const nodeSize = 512

// record reads the struct that v is or points to, or tells why it cannot. For nil, it returns neither.
func (r *reader) record(v eval.Value) (record, *eval.Cause) {
	if v == nil {
		return nil, nil
	}
	switch s := r.m.Indirect(v).(type) {
	case eval.Nil:
		return nil, nil
	case *eval.Struct:
		r.m.Work(nodeSize)
		r.unit.size++
		fields := make(record, 0, s.Assigned())
		for name, value := range r.m.AssignedFields(s) {
			if _, isNil := value.(eval.Nil); !isNil {
				fields = append(fields, field{name, value})
			}
		}
		return fields, nil
	default:
		return nil, r.m.CauseOf(s)
	}
}

// get returns a field's value, or nil.
func (rec record) get(name string) eval.Value {
	for _, f := range rec {
		if f.name == name {
			return f.value
		}
	}
	return nil
}

// cause returns why one of some fields is unknown, or nil.
func (rec record) cause(names ...string) *eval.Cause {
	for _, f := range rec {
		if u, isUnknown := f.value.(*eval.Unknown); isUnknown && slices.Contains(names, f.name) {
			return u.Cause
		}
	}
	return nil
}

// has reports whether a field is other than nil, or why that is not known.
func (r *reader) has(rec record, name string) (bool, *eval.Cause) {
	v := rec.get(name)
	if u, isUnknown := v.(*eval.Unknown); isUnknown && u.MayBeNil() {
		// The libraries' functions and variables give no nil.
		if _, isLibrary := r.m.MakerOf(u); !isLibrary {
			return false, u.Cause
		}
	}
	return v != nil, nil
}

// copyTo sets the booleans, numbers and strings of a new real struct from the known fields of
// the same names. Each function gets a placeholder, also one that is not known.
func (rec record) copyTo(pointer any) {
	to := reflect.ValueOf(pointer).Elem()
	indexes := fieldIndexes(to.Type())
	for _, f := range rec {
		i, ok := indexes[f.name]
		if !ok {
			continue
		}
		switch dst := to.Field(i); {
		case dst.Kind() == reflect.Func:
			dst.Set(replica.Placeholder(dst.Type()))
		case dst.Kind() == reflect.Bool:
			dst.SetBool(eval.IsTrue(f.value))
		case dst.Kind() == reflect.String:
			text, _ := eval.AsString(f.value)
			dst.SetString(text)
		case dst.CanInt():
			n, _ := asInt(f.value)
			dst.SetInt(n)
		}
	}
}

var indexesByType sync.Map

func fieldIndexes(t reflect.Type) map[string]int {
	if indexes, ok := indexesByType.Load(t); ok {
		return indexes.(map[string]int)
	}
	indexes := map[string]int{}
	for i := range t.NumField() {
		if t.Field(i).IsExported() {
			indexes[t.Field(i).Name] = i
		}
	}
	indexesByType.Store(t, indexes)
	return indexes
}

// setField sets a field of a real struct, if it has one of that name and value is not nil.
func setField(pointer any, name string, value any) {
	to := reflect.ValueOf(pointer).Elem()
	if i, ok := fieldIndexes(to.Type())[name]; ok && value != nil {
		to.Field(i).Set(reflect.ValueOf(value))
	}
}

// entries is Machine.Entries, and takes a field that is not set too.
func (r *reader) entries(v eval.Value) ([]eval.Element, *eval.Cause) {
	if v == nil {
		return nil, nil
	}
	return r.m.Entries(v)
}

// list returns the certain elements of a slice, and why it may have others.
func (r *reader) list(v eval.Value) (values []eval.Value, open *eval.Cause) {
	elements, open := r.entries(v)
	for _, e := range elements {
		if open = cmp.Or(open, e.Condition); e.Condition == nil {
			values = append(values, e.Value)
		}
	}
	return values, open
}

// strings returns the known strings in a slice, and why it may have others.
func (r *reader) strings(v eval.Value) (texts []string, open *eval.Cause) {
	values, open := r.list(v)
	for _, value := range values {
		if text, known := eval.AsString(value); known {
			texts = append(texts, text)
		} else {
			open = cmp.Or(open, r.m.CauseOf(value))
		}
	}
	return texts, open
}

func asInt(v eval.Value) (int64, bool) {
	plain, _ := eval.Plain(v)
	n, ok := plain.(int64)
	return n, ok
}

func firstResult(v eval.Value) eval.Value {
	if results, ok := v.(eval.Tuple); ok && len(results) > 0 {
		return results[0]
	}
	return v
}

// hasMethod reports whether v has a method, or why that is not known.
func (r *reader) hasMethod(v eval.Value, name string) (bool, *eval.Cause) {
	method := r.m.Method(v, name)
	if u, isUnknown := method.(*eval.Unknown); isUnknown {
		return false, u.Cause
	}
	return method != nil, nil
}

// positionOf returns where the provider's own code first wrote an entry of a map or a slice.
// An entry of a dependency's is shown where that code took it over, or else at its type.
func (r *reader) positionOf(e eval.Element) filepos.Position {
	if !r.opts.Extended && !r.opts.Replicas {
		return filepos.Position{}
	}
	var first *eval.Step
	for step := e.Origin; step != nil; step = copiedFrom(step) {
		if r.Prog.IsOwn(step.Node) {
			first = step
		}
	}
	if first != nil {
		return r.Prog.PositionOf(first.Node)
	}
	if e.Origin != nil {
		for call := range e.Origin.Calls() {
			if r.Prog.IsOwn(call.Node) {
				return r.Prog.PositionOf(call.Node)
			}
		}
	}
	return r.unit.tree.Position
}

// copiedFrom returns the write of the entry that a write has copied, or nil.
func copiedFrom(write *eval.Step) *eval.Step {
	if write.Source != nil {
		return write.Source
	}
	for step, n := write.Prev, 0; step != nil && n < maxTrail; step, n = step.Prev, n+1 {
		if step.Kind == eval.Read && step.Source != nil && step.Source.Key == write.Key && write.Key != "" {
			return step.Source
		}
	}
	return nil
}

// maxTrail is how far back a write's trail is searched for the loop that copies the entry.
const maxTrail = 3

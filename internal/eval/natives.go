package eval

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/txtar"
)

//go:embed stdlib.txtar
var stdlib []byte

// Models returns the source that stands in for the standard library, and for
// the packages of further archives. A file's name lists its import paths.
func Models(archives ...[]byte) map[string][]byte {
	models := map[string][]byte{}
	for _, archive := range append([][]byte{stdlib}, archives...) {
		for _, file := range txtar.Parse(archive).Files {
			for importPath := range strings.FieldsSeq(file.Name) {
				models[importPath] = file.Data
			}
		}
	}
	return models
}

// natives implement the functions that stdlib.txtar declares without a body.
var natives map[string]Native

func init() {
	natives = map[string]Native{
		"fmt.Sprintf": (*Machine).sprintf,
		"fmt.Sprint":  (*Machine).sprint,
		"fmt.Sprintln": func(m *Machine, args []Value) Value {
			return m.format(args, func(operands []any) string { return fmt.Sprintln(operands...) })
		},
		"os.LookupEnv": (*Machine).lookupEnv,
		"os.setenv":    (*Machine).setenv,
		"os.abort": func(m *Machine, args []Value) Value {
			message, _ := AsString(args[0])
			return m.abort(strings.TrimSpace(message))
		},
		"sort.Slice":  (*Machine).sortSlice,
		"sort.Values": func(m *Machine, args []Value) Value { return m.sortSlice(append(args, Nil{})) },
	}
	maps.Copy(natives, reflectNatives)
}

func (m *Machine) sprint(args []Value) Value {
	return m.format(args, func(operands []any) string { return fmt.Sprint(operands...) })
}

func (m *Machine) sprintf(args []Value) Value {
	format, known := AsString(args[0])
	if !known {
		return unknown(m.CauseOf(args[0]))
	}
	// Package fmt would name the analyzer's own types, so %T is answered here.
	args = slices.Clone(args[1:])
	verbs := strings.Split(strings.ReplaceAll(format, "%%", ""), "%")[1:]
	for i, verb := range verbs {
		if strings.HasPrefix(verb, "T") && i < len(args) {
			args[i] = m.typeName(m.TypeOf(args[i]))
		}
	}
	m.spend(len(verbs) * 64)
	format = strings.NewReplacer("%%", "%%", "%T", "%v", "%w", "%v").Replace(format)
	return m.format(args, func(operands []any) string { return fmt.Sprintf(format, operands...) })
}

func (m *Machine) format(args []Value, print func([]any) string) Value {
	operands := make([]any, len(args))
	for i, arg := range args {
		var cause *Cause
		if operands[i], cause = m.operand(arg); cause != nil {
			return unknown(cause)
		}
	}
	return m.fromHost(print(operands))
}

// A stringer is an operand with a String or Error method.
type stringer struct {
	text  string
	plain any
}

func (s stringer) Format(f fmt.State, verb rune) {
	operand := s.plain
	if verb == 'v' || verb == 's' || verb == 'q' {
		operand = s.text
	}
	_, _ = fmt.Fprintf(f, fmt.FormatString(f, verb), operand)
}

// operand returns what package fmt must be given to print v as the program would.
func (m *Machine) operand(v Value) (operand any, cause *Cause) {
	m.descend()
	defer func() { m.depth-- }()
	if s, ok := v.(Scalar); ok {
		m.spend(hostLength(s))
		operand = plain(s)
	}
	if t := m.TypeOf(v).Base(); t != nil && t.Package != "" && !isNil(v) {
		if method := cmp.Or(m.Method(v, "Error"), m.Method(v, "String")); method != nil {
			result := m.Call(method)
			if text, known := AsString(result); known {
				return stringer{text, operand}, nil
			}
			return nil, m.CauseOf(result)
		} else if t.kind == opaqueKind {
			return nil, m.causeOfType(t)
		}
	}
	switch v := v.(type) {
	case Scalar, Nil:
		return operand, nil
	case Slice:
		if v.typ.Elem().under() == basicTypes["byte"] {
			text := m.stringOf(v, stringType)
			if s, known := AsString(text); known {
				return []byte(s), nil
			}
			return nil, m.CauseOf(text)
		}
		list := make([]any, len(v.cells))
		for i := range v.cells {
			if list[i], cause = m.operand(m.load(&v.cells[i])); cause != nil {
				return nil, cause
			}
		}
		return list, v.doubt
	case *Unknown:
		return nil, v.Cause
	}
	return nil, m.unmodelled("the formatting of a composite value")
}

func hostLength(s Scalar) int {
	text, _ := AsString(s)
	return len(text)
}

func (m *Machine) lookupEnv(args []Value) Value {
	name, known := AsString(args[0])
	if cause := m.envDoubt; cause != nil || !known && len(m.env) > 0 {
		return unknown(cmp.Or(cause, m.CauseOf(args[0])))
	}
	if known {
		m.EnvRead[name] = true
	}
	value, set := m.env[name]
	return Tuple{m.fromHost(value), boolean(set)}
}

// setenv sets a variable or, given nil, unsets it.
func (m *Machine) setenv(args []Value) Value {
	name, nameKnown := AsString(args[0])
	value, valueKnown := AsString(args[1])
	switch {
	case m.doubt.cause != nil || !nameKnown || !valueKnown && !isNil(args[1]):
		m.envDoubt = cmp.Or(m.doubt.cause, m.CauseOf(args...))
	case valueKnown:
		m.env[name] = value
	default:
		delete(m.env, name)
	}
	return Nil{}
}

// sortSlice sorts a slice, with its elements' histories, by a function of two
// indexes or, given nil, by the elements' own order.
func (m *Machine) sortSlice(args []Value) Value {
	s := m.asSlice(args[0])
	if s.doubt != nil || len(s.cells) == 0 {
		return Tuple{} // No order of it can be observed.
	}
	var doubt *Cause
	order := make([]int, len(s.cells))
	for i := range order {
		order[i] = i
	}
	sort.Slice(order, func(a, b int) bool {
		less := func(i, j int) bool {
			var result Value
			if m.tick(); isNil(args[1]) {
				result = m.binary(token.LSS, m.load(&s.cells[i]), m.load(&s.cells[j]))
			} else {
				result = m.Call(args[1], integer(i), integer(j))
			}
			holds, cause := m.condition(result)
			doubt = cmp.Or(doubt, cause)
			return holds
		}
		// Equal elements keep their order.
		if i, j := order[a], order[b]; i > j {
			return less(i, j)
		}
		return !less(order[b], order[a])
	})
	if m.isWeak(s.cells[0].born) && !slices.IsSorted(order) {
		doubt = m.doubt.cause
	}
	if doubt != nil {
		m.escape(s, doubt)
		return Tuple{}
	}
	unsorted := slices.Clone(s.cells)
	for i, from := range order {
		s.cells[i] = unsorted[from]
	}
	return Tuple{}
}

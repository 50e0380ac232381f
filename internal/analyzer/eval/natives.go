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
		"os.unfollowed": func(m *Machine, args []Value) Value {
			phrase, _ := AsString(args[0])
			m.unfollowed(m.unmodelled(phrase))
			return unknown(m.unmodelled(phrase))
		},
		"runtime.platform": func(m *Machine, _ []Value) Value {
			goos, goarch := m.prog.Platform()
			return Tuple{String(goos), String(goarch)}
		},
		"sort.Slice":  (*Machine).sortSlice,
		"sort.Values": func(m *Machine, args []Value) Value { return m.sortSlice(append(args, Nil{})) },
	}
	maps.Copy(natives, reflectNatives)
}

func (m *Machine) lookupEnv(args []Value) Value {
	name, known := AsString(args[0])
	if cause := m.envUnknown; cause != nil || !known && len(m.env) > 0 {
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
	case m.cond.cause != nil || !nameKnown || !valueKnown && !isNil(args[1]):
		m.envUnknown = cmp.Or(m.cond.cause, m.CauseOf(args...))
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
	if s.unknownLen != nil || len(s.cells) == 0 {
		return Tuple{} // No order of it can be observed.
	}
	var undecided *Cause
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
			holds, cause := m.truth(result)
			undecided = cmp.Or(undecided, cause)
			return holds
		}
		// Equal elements keep their order.
		if i, j := order[a], order[b]; i > j {
			return less(i, j)
		}
		return !less(order[b], order[a])
	})
	if m.isWeak(s.cells[0].created) && !slices.IsSorted(order) {
		undecided = m.cond.cause
	}
	if undecided != nil {
		m.escape(s, undecided)
		return Tuple{}
	}
	unsorted := slices.Clone(s.cells)
	for i, from := range order {
		s.cells[i] = unsorted[from]
	}
	return Tuple{}
}

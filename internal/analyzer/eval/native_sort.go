package eval

import (
	"go/token"
	"slices"
	"sort"
	"strings"
)

// sortNatives run the real algorithms of packages sort and slices on the program's values.
var sortNatives = map[string]Native{
	"sort.Slice":       func(m *Machine, args []Value) Value { return m.sortByIndex(args[0], args[1], sort.Sort) },
	"sort.SliceStable": func(m *Machine, args []Value) Value { return m.sortByIndex(args[0], args[1], sort.Stable) },
	"sort.run":         (*Machine).sortByMethods,
	"sort.length":      func(m *Machine, args []Value) Value { return m.length(args[0], false) },

	"slices.Sort":                     (*Machine).sortByValue,
	"slices.Reverse":                  (*Machine).reverse,
	"slices.search":                   (*Machine).searchSlice,
	"golang.org/x/exp/slices.Sort":    (*Machine).sortByValue,
	"golang.org/x/exp/slices.Reverse": (*Machine).reverse,
	"golang.org/x/exp/slices.search":  (*Machine).searchSlice,
}

// A sorter is a sort.Interface over the program's values. After the first unknown it does nothing more.
type sorter struct {
	m         *Machine
	n         int
	less      func(i, j int) Value
	swap      func(i, j int)
	undecided *Cause
}

func (s *sorter) Len() int { return s.n }

func (s *sorter) Less(i, j int) (holds bool) {
	if s.m.tick(); s.undecided == nil {
		holds, s.undecided = s.m.truth(s.less(i, j))
	}
	return holds
}

func (s *sorter) Swap(i, j int) {
	if s.m.tick(); s.undecided == nil {
		s.swap(i, j)
	}
}

// reorder lets an algorithm move the cells of a slice, which keep their histories.
func (m *Machine) reorder(s Slice, less func(i, j int) Value, algorithm func(sort.Interface)) Value {
	if s.unknownLen != nil {
		return Tuple{} // No order of it can be observed.
	}
	sorting := &sorter{m: m, n: len(s.cells), less: less}
	sorting.swap = func(i, j int) {
		if m.isWeak(s.cells[i].created) {
			sorting.undecided = m.cond.cause
		} else {
			s.cells[i], s.cells[j] = s.cells[j], s.cells[i]
		}
	}
	if algorithm(sorting); sorting.undecided != nil {
		m.escape(s, sorting.undecided)
	}
	return Tuple{}
}

// SortBy sorts a new slice of functions by a text for each element. Those with equal texts keep their order.
func (m *Machine) SortBy(slice Value, text func(Value) string) {
	s := m.asSlice(slice)
	if s.unknownLen != nil {
		return // No order of it can be observed.
	}
	m.work(len(s.cells))
	texts := make(map[Value]string, len(s.cells))
	for i := range s.cells {
		texts[m.peek(&s.cells[i])] = text(s.cells[i].value)
	}
	slices.SortStableFunc(s.cells, func(a, b Cell) int { return strings.Compare(texts[a.value], texts[b.value]) })
}

func (m *Machine) sortByIndex(slice, less Value, algorithm func(sort.Interface)) Value {
	return m.reorder(m.asSlice(slice), func(i, j int) Value { return m.Call(less, Int(i), Int(j)) }, algorithm)
}

func (m *Machine) sortByValue(args []Value) Value {
	s := m.asSlice(args[0])
	return m.reorder(s, func(i, j int) Value { return m.binary(token.LSS, m.load(&s.cells[i]), m.load(&s.cells[j])) }, sort.Sort)
}

func (m *Machine) reverse(args []Value) Value {
	return m.reorder(m.asSlice(args[0]), nil, func(data sort.Interface) {
		for i, j := 0, data.Len()-1; i < j; i, j = i+1, j-1 {
			data.Swap(i, j)
		}
	})
}

// sortByMethods is sort.Sort or sort.Stable, given the data, its length and which of the two.
func (m *Machine) sortByMethods(args []Value) Value {
	less, swap := m.Member(args[0], "Less"), m.Member(args[0], "Swap")
	sorting := &sorter{
		m:    m,
		less: func(i, j int) Value { return m.Call(less, Int(i), Int(j)) },
		swap: func(i, j int) { m.Call(swap, Int(i), Int(j)) },
	}
	var known bool
	stable, _ := m.truth(args[2])
	switch sorting.n, known = asInt(args[1]); {
	case !known:
		sorting.undecided = m.CauseOf(args[1])
	case stable:
		sort.Stable(sorting)
	default:
		sort.Sort(sorting)
	}
	if sorting.undecided != nil {
		m.escape(args[0], sorting.undecided)
	}
	return Tuple{}
}

// searchSlice returns the index of a value, and whether that is known. A comparison
// here takes a small part of the time of a step, and is counted so.
func (m *Machine) searchSlice(args []Value) Value {
	s := m.asSlice(args[0])
	wanted := m.coerce(args[1], s.typ.Elem())
	known := s.unknownLen == nil
	m.work(len(s.cells) / 16)
	index := -1
	for i := 0; known && index < 0 && i < len(s.cells); i++ {
		same, cause := m.equal(m.load(&s.cells[i]), wanted)
		if known = cause == nil; same {
			index = i
		}
	}
	return Tuple{Int(index), Bool(known)}
}

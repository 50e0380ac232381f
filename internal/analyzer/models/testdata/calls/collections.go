package calls

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"sync"
	"sync/atomic"
	"unique"
)

func typed(v any) string { return fmt.Sprintf("%#v", v) }

func byLength(a, b tier) int { return cmp.Compare(len(a), len(b)) }

func slicesCalls() {
	isOld := func(t tier) bool { return t == "old" }
	sameLength := func(a, b tier) bool { return len(a) == len(b) }
	// Each change shows the result, and the array that it may share with its input.
	for _, change := range []func(s tiers, i, j int) tiers{
		func(s tiers, i, _ int) tiers { return slices.Insert(s, i, "new") },
		func(s tiers, i, j int) tiers { return slices.Insert(s, i, s[:j]...) },
		func(s tiers, i, j int) tiers { return slices.Replace(s, i, j, "p", "q") },
		func(s tiers, i, j int) tiers { return slices.Delete(s, i, j) },
		func(s tiers, _, _ int) tiers { return slices.DeleteFunc(s, isOld) },
		func(s tiers, _, _ int) tiers { return slices.Compact(s) },
		func(s tiers, _, _ int) tiers { return slices.CompactFunc(s, sameLength) },
		func(s tiers, _, _ int) tiers { return append(slices.Clip(s), "z") },
		func(s tiers, i, _ int) tiers { return append(slices.Grow(s, i), "z") },
		func(s tiers, _, _ int) tiers { return append(slices.Clone(s), "z") },
		func(s tiers, i, j int) tiers { return slices.Concat(s[:i], nil, s[j:]) },
		func(s tiers, i, _ int) tiers { return slices.Repeat(s, i) },
		func(s tiers, i, _ int) tiers { return slices.AppendSeq(s[:i], slices.Values([]tier{"v"})) },
	} {
		s, array := someTiers(0)
		i := below(len(s) + 1)
		result := change(s, i, i+below(len(s)-i+1))
		show(typed(result), array)
		if len(result) > 0 {
			result[0] = "written"
			show(array)
		}
	}
	s, _ := someTiers(1)
	t, _ := someTiers(0)
	show(typed(slices.Clone(tiers(nil))), typed(slices.DeleteFunc(tiers(nil), isOld)), typed(slices.Concat[tiers]()))
	show(slices.Contains(s, "ga"), slices.Index(s, "beta"), slices.ContainsFunc(s, isOld), slices.IndexFunc(s, isOld))
	show(slices.Contains([]any{1, "a", 2.0}, any(2)), slices.Index([]any{1, "a", nil}, nil), slices.Contains([]float64{1, 2}, 2))
	show(slices.Equal(s, t), slices.Equal(s, s), slices.EqualFunc(s, t, sameLength), slices.Compare(s, t), slices.CompareFunc(s, t, byLength))
	show(slices.Min(s), slices.Max(s), slices.MinFunc(s, byLength), slices.MaxFunc(s, byLength))
	show(typed(slices.Collect(slices.Values(t))), typed(slices.Collect(slices.Chunk(s, 2))), maps.Collect(slices.All(s)))
	for i, v := range slices.Backward(s) {
		if show(i, v); isOld(v) {
			break
		}
	}
	showPanic(func() { _ = slices.Delete(s, 1, len(s)+1) })
	showPanic(func() { _ = slices.Insert(s, len(s)+1, "x") })
	showPanic(func() { _ = slices.Max(t) })
	show(cmp.Or("", word(), "last"), cmp.Less(below(3), 1), typed(cmp.Or(tier(""), "ga")))
}

type pair struct{ key, order int }

type byKey []pair

func (p byKey) Len() int           { return len(p) }
func (p byKey) Less(i, j int) bool { return p[i].key < p[j].key }
func (p byKey) Swap(i, j int)      { p[i], p[j] = p[j], p[i] }

func sortCalls() {
	compare := func(a, b pair) int { return a.key - b.key }
	// There are enough equal keys for an unstable sort to show its own order.
	for _, order := range []func(p byKey){
		func(p byKey) { sort.Sort(p) },
		func(p byKey) { sort.Stable(p) },
		func(p byKey) { sort.Sort(sort.Reverse(p)) },
		func(p byKey) { sort.Slice(p, p.Less) },
		func(p byKey) { sort.SliceStable(p, p.Less) },
		func(p byKey) { slices.SortFunc(p, compare) },
		func(p byKey) { slices.SortStableFunc(p, compare) },
		func(p byKey) { slices.Reverse(p) },
		func(p byKey) { copy(p, slices.SortedFunc(slices.Values(p), compare)) },
		func(p byKey) { copy(p, slices.SortedStableFunc(slices.Values(p), compare)) },
	} {
		var p byKey
		for i, key := range numbers(below(40)) {
			p = append(p, pair{key, i})
		}
		order(p)
		show(p, sort.IsSorted(p), sort.SliceIsSorted(p, p.Less), slices.IsSortedFunc(p, compare))
	}
	s, _ := someTiers(0)
	words, ints, floats := []string{text(), text(), text()}, numbers(9), []float64{2.5, float64(below(4)), -1}
	show(slices.IsSorted(s), sort.StringsAreSorted(words), typed(slices.Sorted(slices.Values(s))))
	slices.Sort(s)
	sort.Strings(words)
	sort.Ints(ints)
	sort.Float64s(floats)
	show(s, words, ints, floats, sort.SearchInts(ints, 4), sort.SearchStrings(words, "b"), sort.Search(20, func(i int) bool { return i*i > ints[4] }))
	show(slices.BinarySearch(s, "ga"))
	show(slices.BinarySearchFunc(ints, "four", func(n int, s string) int { return n - len(s) }))
	a, b := sort.StringSlice{text(), text()}, sort.IntSlice(numbers(3))
	a.Swap(0, 1)
	b.Swap(0, 2)
	show(a, b, a.Len(), b.Len(), a.Less(0, 1), b.Less(0, 1))
	a.Sort()
	b.Sort()
	show(a, b)
}

type counts map[tier]int

func someCounts() counts {
	s, _ := someTiers(0)
	c := counts{}
	for i, t := range s {
		c[t] = i % 2
	}
	return c
}

func mapsCalls() {
	a, b := someCounts(), someCounts()
	show(typed(slices.Sorted(maps.Keys(a))), typed(slices.Sorted(maps.Values(a))), typed(maps.Collect(maps.All(a))))
	show(maps.Equal(a, b), maps.Equal(a, maps.Clone(a)), maps.EqualFunc(a, b, func(int, int) bool { return true }), typed(maps.Clone(counts(nil))))
	c := maps.Clone(a)
	maps.Copy(c, b)
	maps.Insert(a, maps.All(map[tier]int{"new": 5}))
	maps.DeleteFunc(b, func(_ tier, n int) bool { return n == 0 })
	show(a, b, typed(c))
}

func syncCalls() {
	var mutex sync.Mutex
	var shared sync.RWMutex
	mutex.Lock()
	mutex.Unlock()
	shared.Lock()
	shared.Unlock()
	shared.RLock()
	shared.RUnlock()
	var once sync.Once
	runs := 0
	f, one := sync.OnceFunc(func() { runs++ }), sync.OnceValue(func() tier { return tier(word()) })
	two := sync.OnceValues(func() (any, error) { return below(9), nil })
	for range 2 {
		once.Do(func() { runs += 10 })
		f()
		show(runs, typed(one()), fmt.Sprintf("%T", one))
		show(two())
	}
	var m sync.Map
	for range 12 {
		switch key := pick[any](1, "1", tier("1"), 1.0); below(6) {
		case 0:
			m.Store(key, word())
		case 1:
			show(m.LoadOrStore(key, below(9)))
		case 2:
			show(m.LoadAndDelete(key))
		case 3:
			m.Delete(key)
		default:
			show(m.Load(key))
		}
	}
	m.Range(func(_, _ any) bool { runs++; return true })
	m.Clear()
	m.Range(func(_, _ any) bool { runs = 0; return true })
	show(runs, unique.Make(word()) == unique.Make("a"), unique.Make(runs).Value())
	atomicCalls()
}

func atomicCalls() {
	n := below(3)
	var (
		b   atomic.Bool
		i32 atomic.Int32
		i64 atomic.Int64
		u32 atomic.Uint32
		u64 atomic.Uint64
		v   atomic.Value
		p   atomic.Pointer[int]
	)
	show(v.Load(), p.Load() == nil)
	b.Store(n > 0)
	i32.Store(int32(n))
	i64.Store(int64(n))
	u32.Store(uint32(n))
	u64.Store(uint64(n))
	v.Store(n)
	p.Store(&n)
	show(b.CompareAndSwap(true, false), b.Swap(true), b.Load())
	show(i32.CompareAndSwap(1, 5), typed(i32.Add(1<<31-1)), i32.Swap(3), i32.Load())
	show(i64.CompareAndSwap(1, 5), i64.Add(-9), i64.Swap(3), i64.Load())
	show(u32.CompareAndSwap(1, 5), u32.Add(^uint32(0)), u32.Swap(3), u32.Load())
	show(u64.CompareAndSwap(1, 5), u64.Add(2), u64.Swap(3), u64.Load())
	show(v.CompareAndSwap(1, 5), v.Swap(3), v.Load(), p.CompareAndSwap(nil, &n), *p.Swap(nil), p.Load() == nil)
	var a32 int32
	var a64 int64
	atomic.StoreInt32(&a32, int32(n))
	atomic.StoreInt64(&a64, int64(n))
	show(atomic.AddInt32(&a32, 2), atomic.AddInt64(&a64, -2), atomic.LoadInt32(&a32), atomic.LoadInt64(&a64))
}

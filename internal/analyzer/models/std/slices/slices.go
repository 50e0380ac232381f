//regcheck:also golang.org/x/exp/slices

package slices

import (
	"cmp"
	"iter"
	"sort"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

func All[S ~[]E, E any](s S) iter.Seq2[int, E] {
	return func(yield func(int, E) bool) {
		for i, v := range s {
			if !yield(i, v) {
				return
			}
		}
	}
}

func Values[S ~[]E, E any](s S) iter.Seq[E] {
	return func(yield func(E) bool) {
		for _, v := range s {
			if !yield(v) {
				return
			}
		}
	}
}

func Backward[S ~[]E, E any](s S) iter.Seq2[int, E] {
	return func(yield func(int, E) bool) {
		for i := len(s) - 1; i >= 0 && yield(i, s[i]); {
			i--
		}
	}
}

func Chunk[S ~[]E, E any](s S, size int) iter.Seq[S] {
	if size < 1 {
		panic("cannot be less than 1")
	}
	return func(yield func(S) bool) {
		for rest := s; len(rest) > 0; {
			n := min(size, len(rest))
			if !yield(rest[:n:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

func AppendSeq[S ~[]E, E any](s S, seq iter.Seq[E]) S {
	for v := range seq {
		s = append(s, v)
	}
	return s
}

func Collect[E any](seq iter.Seq[E]) []E { return AppendSeq([]E(nil), seq) }

func Clone[S ~[]E, E any](s S) S {
	if s == nil {
		return s
	}
	return append(S{}, s...)
}

func Concat[S ~[]E, E any](lists ...S) S {
	total := 0
	for _, s := range lists {
		total += len(s)
	}
	all := Grow(S(nil), total)
	for _, s := range lists {
		all = append(all, s...)
	}
	return all
}

func Repeat[S ~[]E, E any](s S, count int) S {
	all := make(S, 0, len(s)*count)
	for range count {
		all = append(all, s...)
	}
	return all
}

// Clip and Grow leave a slice of unknown length as it is, which keeps its known elements.

func Clip[S ~[]E, E any](s S) S {
	if !intrinsic.IsKnown(len(s)) {
		return s
	}
	return s[:len(s):len(s)]
}

func Grow[S ~[]E, E any](s S, n int) S {
	missing := len(s) + n - cap(s)
	if !intrinsic.IsKnown(missing) || missing <= 0 {
		return s
	}
	return append(s[:cap(s)], make(S, missing)...)[:len(s)]
}

// search returns the index of v, or -1. It is quick, and gives up if it meets an unknown.
func search[S ~[]E, E comparable](s S, v E) (index int, known bool) { panic("native") }

func Index[S ~[]E, E comparable](s S, v E) int {
	if i, known := search(s, v); known {
		return i
	}
	return IndexFunc(s, func(e E) bool { return e == v })
}

func Contains[S ~[]E, E comparable](s S, v E) bool {
	if i, known := search(s, v); known {
		return i >= 0
	}
	return ContainsFunc(s, func(e E) bool { return e == v })
}

func IndexFunc[S ~[]E, E any](s S, matches func(E) bool) int {
	for i, e := range s {
		if matches(e) {
			return i
		}
	}
	return -1
}

func ContainsFunc[S ~[]E, E any](s S, matches func(E) bool) bool {
	for _, e := range s {
		if matches(e) {
			return true
		}
	}
	return false
}

func Equal[S ~[]E, E comparable](a, b S) bool {
	return EqualFunc(a, b, func(x, y E) bool { return x == y })
}

func EqualFunc[A ~[]X, B ~[]Y, X, Y any](a A, b B, same func(X, Y) bool) bool {
	equal := len(a) == len(b)
	for i := 0; equal && i < len(a); i++ {
		equal = same(a[i], b[i])
	}
	return equal
}

func Compare[S ~[]E, E cmp.Ordered](a, b S) int { return CompareFunc(a, b, cmp.Compare[E]) }

func CompareFunc[A ~[]X, B ~[]Y, X, Y any](a A, b B, compare func(X, Y) int) int {
	for i := range min(len(a), len(b)) {
		if order := compare(a[i], b[i]); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a), len(b))
}

// Replace works in place if the result fits, and then zeroes what is left over.
func Replace[S ~[]E, E any](s S, i, j int, values ...E) S {
	_ = s[i:j:len(s)] // This checks the bounds.
	if len(values) == 0 && i == j {
		return s
	}
	tail := append(append(S(nil), values...), s[j:]...)
	result := s[:i]
	result = append(result, tail...)
	if len(result) < len(s) {
		clear(s[len(result):])
	}
	return result
}

func Insert[S ~[]E, E any](s S, i int, values ...E) S { return Replace(s, i, i, values...) }

func Delete[S ~[]E, E any](s S, i, j int) S { return Replace(s, i, j) }

// shrink moves what is kept to the start of s, and zeroes the rest.
func shrink[S ~[]E, E any](s, kept S) S {
	if !intrinsic.IsKnown(len(kept)) {
		intrinsic.Escape(Clip(s), "a deletion of unknown elements")
		return kept
	}
	clear(s[copy(s, kept):])
	return s[:len(kept)]
}

func DeleteFunc[S ~[]E, E any](s S, del func(E) bool) S {
	var kept S
	for _, e := range s {
		if !del(e) {
			kept = append(kept, e)
		}
	}
	return shrink(s, kept)
}

func Compact[S ~[]E, E comparable](s S) S {
	return CompactFunc(s, func(a, b E) bool { return a == b })
}

func CompactFunc[S ~[]E, E any](s S, same func(E, E) bool) S {
	var kept S
	for i, e := range s {
		if i == 0 || !same(e, s[i-1]) {
			kept = append(kept, e)
		}
	}
	return shrink(s, kept)
}

func Reverse[S ~[]E, E any](s S) { panic("native") }

func Sort[S ~[]E, E cmp.Ordered](s S) { panic("native") }

func SortFunc[S ~[]E, E any](s S, compare func(E, E) int) {
	sort.Slice(s, func(i, j int) bool { return compare(s[i], s[j]) < 0 })
}

func SortStableFunc[S ~[]E, E any](s S, compare func(E, E) int) {
	sort.SliceStable(s, func(i, j int) bool { return compare(s[i], s[j]) < 0 })
}

func Sorted[E cmp.Ordered](seq iter.Seq[E]) []E {
	s := Collect(seq)
	Sort(s)
	return s
}

func SortedFunc[E any](seq iter.Seq[E], compare func(E, E) int) []E {
	s := Collect(seq)
	SortFunc(s, compare)
	return s
}

func SortedStableFunc[E any](seq iter.Seq[E], compare func(E, E) int) []E {
	s := Collect(seq)
	SortStableFunc(s, compare)
	return s
}

func IsSorted[S ~[]E, E cmp.Ordered](s S) bool { return IsSortedFunc(s, cmp.Compare[E]) }

func IsSortedFunc[S ~[]E, E any](s S, compare func(E, E) int) bool {
	return sort.SliceIsSorted(s, func(i, j int) bool { return compare(s[i], s[j]) < 0 })
}

func BinarySearch[S ~[]E, E cmp.Ordered](s S, target E) (int, bool) {
	return BinarySearchFunc(s, target, cmp.Compare[E])
}

func BinarySearchFunc[S ~[]E, E, T any](s S, target T, compare func(E, T) int) (int, bool) {
	i := sort.Search(len(s), func(i int) bool { return compare(s[i], target) >= 0 })
	return i, i < len(s) && compare(s[i], target) == 0
}

func Min[S ~[]E, E cmp.Ordered](s S) E { return MinFunc(s, cmp.Compare[E]) }

func Max[S ~[]E, E cmp.Ordered](s S) E { return MaxFunc(s, cmp.Compare[E]) }

func MinFunc[S ~[]E, E any](s S, compare func(E, E) int) E {
	least := s[0]
	for _, e := range s[1:] {
		if compare(e, least) < 0 {
			least = e
		}
	}
	return least
}

func MaxFunc[S ~[]E, E any](s S, compare func(E, E) int) E {
	return MinFunc(s, func(a, b E) int { return cmp.Compare(0, compare(a, b)) })
}

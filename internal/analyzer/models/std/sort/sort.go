package sort

import "slices"

// The real algorithms run, so even equal elements end up where they really do.

func Slice(s any, less func(i, j int) bool)       { panic("native") }
func SliceStable(s any, less func(i, j int) bool) { panic("native") }

// run sorts n elements through their methods.
func run(data Interface, n int, stable bool) { panic("native") }

// length is len of a slice of any type.
func length(s any) int { panic("native") }

type Interface interface {
	Len() int
	Less(i, j int) bool
	Swap(i, j int)
}

func Sort(data Interface)   { run(data, data.Len(), false) }
func Stable(data Interface) { run(data, data.Len(), true) }

func Strings(s []string)   { slices.Sort(s) }
func Ints(s []int)         { slices.Sort(s) }
func Float64s(s []float64) { slices.Sort(s) }

type reversed struct{ data Interface }

func (r reversed) Len() int           { return r.data.Len() }
func (r reversed) Less(i, j int) bool { return r.data.Less(j, i) }
func (r reversed) Swap(i, j int)      { r.data.Swap(i, j) }

func Reverse(data Interface) Interface { return &reversed{data} }

func IsSorted(data Interface) bool                       { return isSorted(data.Len(), data.Less) }
func SliceIsSorted(s any, less func(i, j int) bool) bool { return isSorted(length(s), less) }
func StringsAreSorted(s []string) bool                   { return slices.IsSorted(s) }

func isSorted(n int, less func(i, j int) bool) bool {
	for n > 1 && !less(n-1, n-2) {
		n--
	}
	return n <= 1
}

func Search(n int, holds func(int) bool) int {
	first := 0
	for n > 0 {
		if half := n / 2; holds(first + half) {
			n = half
		} else {
			first, n = first+half+1, n-half-1
		}
	}
	return first
}

func SearchStrings(s []string, v string) int {
	return Search(len(s), func(i int) bool { return s[i] >= v })
}

func SearchInts(s []int, v int) int {
	return Search(len(s), func(i int) bool { return s[i] >= v })
}

type StringSlice []string

func (s StringSlice) Len() int           { return len(s) }
func (s StringSlice) Less(i, j int) bool { return s[i] < s[j] }
func (s StringSlice) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }
func (s StringSlice) Sort()              { slices.Sort(s) }

type IntSlice []int

func (s IntSlice) Len() int           { return len(s) }
func (s IntSlice) Less(i, j int) bool { return s[i] < s[j] }
func (s IntSlice) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }
func (s IntSlice) Sort()              { slices.Sort(s) }

package maps

import (
	"maps"
	"slices"
)

func Keys[M ~map[K]V, K comparable, V any](m M) []K {
	return slices.AppendSeq(make([]K, 0, len(m)), maps.Keys(m))
}

func Values[M ~map[K]V, K comparable, V any](m M) []V {
	return slices.AppendSeq(make([]V, 0, len(m)), maps.Values(m))
}

func Copy[To, From ~map[K]V, K comparable, V any](to To, from From) { maps.Copy(to, from) }

func Clone[M ~map[K]V, K comparable, V any](m M) M { return maps.Clone(m) }

func Clear[M ~map[K]V, K comparable, V any](m M) { clear(m) }

func DeleteFunc[M ~map[K]V, K comparable, V any](m M, del func(K, V) bool) { maps.DeleteFunc(m, del) }

func Equal[A, B ~map[K]V, K, V comparable](a A, b B) bool { return maps.Equal(a, b) }

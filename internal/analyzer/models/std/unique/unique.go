package unique

type Handle[T comparable] struct{ v T }

func Make[T comparable](v T) Handle[T] { return Handle[T]{v} }

func (h Handle[T]) Value() T { return h.v }

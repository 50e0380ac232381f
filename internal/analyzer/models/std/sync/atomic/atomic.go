package atomic

type box[T comparable] struct{ v T }

func (b *box[T]) Load() T   { return b.v }
func (b *box[T]) Store(v T) { b.v = v }

func (b *box[T]) Swap(v T) (old T) {
	old, b.v = b.v, v
	return old
}

func (b *box[T]) CompareAndSwap(old, v T) bool {
	if b.v != old {
		return false
	}
	b.v = v
	return true
}

type counter[T int32 | int64 | uint32 | uint64] struct{ box[T] }

func (c *counter[T]) Add(delta T) T { return add(&c.v, delta) }

func add[T int32 | int64 | uint32 | uint64](p *T, delta T) T {
	*p += delta
	return *p
}

type (
	Bool           struct{ box[bool] }
	Int32          struct{ counter[int32] }
	Int64          struct{ counter[int64] }
	Uint32         struct{ counter[uint32] }
	Uint64         struct{ counter[uint64] }
	Value          struct{ box[any] }
	Pointer[T any] struct{ box[*T] }
)

func AddInt32(p *int32, delta int32) int32 { return add(p, delta) }
func AddInt64(p *int64, delta int64) int64 { return add(p, delta) }
func LoadInt32(p *int32) int32             { return *p }
func LoadInt64(p *int64) int64             { return *p }
func StoreInt32(p *int32, v int32)         { *p = v }
func StoreInt64(p *int64, v int64)         { *p = v }

package sync

import "github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"

// A goroutine is outside code, so no lock ever has to wait.

type Mutex struct{}

func (*Mutex) Lock()   {}
func (*Mutex) Unlock() {}

type RWMutex struct{}

func (*RWMutex) Lock()    {}
func (*RWMutex) Unlock()  {}
func (*RWMutex) RLock()   {}
func (*RWMutex) RUnlock() {}

type Once struct{ done bool }

func (o *Once) Do(f func()) {
	if !o.done {
		o.done = true
		f()
	}
}

func OnceFunc(f func()) func() {
	var started, returned bool
	return func() {
		if !started {
			started = true
			f()
			returned = true
		} else if !returned {
			panic(intrinsic.Unknown[any]("the value of an earlier panic"))
		}
	}
}

func OnceValue[T any](f func() T) func() T {
	var v T
	fill := OnceFunc(func() { v = f() })
	return func() T {
		fill()
		return v
	}
}

func OnceValues[T, U any](f func() (T, U)) func() (T, U) {
	var v T
	var w U
	fill := OnceFunc(func() { v, w = f() })
	return func() (T, U) {
		fill()
		return v, w
	}
}

type Map struct{ entries map[any]any }

func (m *Map) Clear()         { clear(m.entries) }
func (m *Map) Delete(key any) { delete(m.entries, key) }

func (m *Map) Load(key any) (any, bool) {
	v, ok := m.entries[key]
	return v, ok
}

func (m *Map) Store(key, v any) {
	if m.entries == nil {
		m.entries = map[any]any{}
	}
	m.entries[key] = v
}

func (m *Map) LoadOrStore(key, v any) (any, bool) {
	if old, ok := m.entries[key]; ok {
		return old, true
	}
	if m.entries == nil {
		m.entries = map[any]any{}
	}
	m.entries[key] = v
	return v, false
}

func (m *Map) LoadAndDelete(key any) (any, bool) {
	v, ok := m.Load(key)
	m.Delete(key)
	return v, ok
}

func (m *Map) Range(f func(key, v any) bool) {
	for key, v := range m.entries {
		if !f(key, v) {
			return
		}
	}
}

package calls

import (
	"fmt"
	"reflect"
	"slices"
	"time"
)

type (
	Base struct {
		ID   int `json:"id" tf:"computed,alias:key"`
		Name string
	}
	Extra struct{ Name, Note string }

	model struct {
		Base
		*Extra
		inner
		Tier    tier `json:"tier,omitempty"`
		Sizes   []uint8
		Fixed   [2]float32
		Counts  map[string]int
		Boxed   box[[]*pair]
		Timeout time.Duration
		Any     any
		Err     error
		Check   func(string, int) (bool, error)
		On      *bool
		secret  string
	}
)

func (m model) Describe(prefix string) (string, error) { return prefix + m.Base.Name, nil }
func (m *model) Rename(name string)                    { m.Base.Name = name }

func someModel() *model {
	on := below(2) == 0
	return &model{
		Base: Base{below(3), word()}, Extra: pick(nil, &Extra{Note: word()}), Tier: tier(word()), Sizes: pick(nil, []uint8{}, []uint8{1, 2}),
		Counts: pick(nil, map[string]int{"a": 1, "b": below(2)}), Any: pick[any](nil, 1, "s", (*int)(nil), &pair{1, 2}), On: pick(nil, &on), secret: word(),
	}
}

func showType(t reflect.Type) {
	show(t, t.String(), t.Name(), t.PkgPath(), t.Kind(), t.Kind().String(), int(t.Kind()), t.Comparable(), t == reflect.TypeFor[tier]())
	for _, iface := range []reflect.Type{reflect.TypeFor[fmt.Stringer](), reflect.TypeFor[error](), reflect.TypeFor[interface{ Rename(string) }]()} {
		if t.PkgPath() != "time" {
			show(t.Implements(iface), reflect.PointerTo(t).Implements(iface))
		}
	}
	show(t.AssignableTo(reflect.TypeOf([]uint8{})), t.AssignableTo(reflect.TypeOf("")))
	switch t.Kind() {
	case reflect.Map:
		show(reflect.MapOf(t.Key(), t.Elem()) == t)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		show(reflect.SliceOf(t.Elem()) == t, reflect.PtrTo(t.Elem()) == t)
	case reflect.Func:
		show(t.NumIn(), t.In(1), t.NumOut(), t.Out(1))
	}
}

// walk shows a value, and changes what it can.
func walk(v reflect.Value) {
	if show(v.IsValid(), v.Kind()); !v.IsValid() {
		return
	}
	show(v.Type(), v.IsZero(), v.CanAddr(), v.CanSet(), v.CanInterface(), v.String())
	switch k := v.Kind(); {
	case k == reflect.Pointer || k == reflect.Interface:
		show(v.IsNil())
		walk(v.Elem())
	case k == reflect.Struct:
		for i := range v.NumField() {
			walk(v.Field(i))
		}
	case k == reflect.Slice || k == reflect.Array:
		for i := range v.Len() {
			walk(v.Index(i))
		}
	case !v.CanSet():
		showPanic(func() { v.SetZero() })
	case k == reflect.Bool:
		v.SetBool(!v.Bool())
	case k == reflect.String:
		v.SetString(v.String() + "!")
	case k == reflect.Int || k == reflect.Int64:
		v.SetInt(v.Int() + 1)
	case k == reflect.Uint8:
		v.SetUint(v.Uint() + 255)
	case k == reflect.Float32:
		v.SetFloat(v.Float() + 0.1)
	}
}

func reflectCalls() {
	m, other := someModel(), someModel()
	v := reflect.Indirect(reflect.ValueOf(m))
	t := v.Type()
	showType(t)
	showFields(v)
	show(reflect.TypeOf(m.Fixed).Len())
	func() {
		defer func() { show(typed(recover())) }()
		plain := reflect.TypeOf(pick[any](tier(""), 1))
		pick(func() { plain.NumField() }, func() { plain.Elem() }, func() { plain.Key() })()
	}()
	f := t.Field(below(t.NumField()))
	show(f.Name, f.PkgPath, f.Anonymous, f.IsExported(), f.Index, f.Tag, f.Tag.Get("json"))
	showType(f.Type)
	for _, f := range reflect.VisibleFields(t) {
		show(f.Name, f.Index)
		show(f.Tag.Lookup("tf"))
	}
	show(fmt.Sprintf("%v %q %v %v %d %v", v.Field(0), v.FieldByName("secret"), v.FieldByName("Level"), v.FieldByName("inner"), v.FieldByName("Sizes"), reflect.Value{}))
	name := pick("ID", "Name", "Level", "Tier", "none")
	f, found := t.FieldByName(name)
	show(f.Index, found, v.FieldByName(name).IsValid(), v.FieldByIndex([]int{0, 1}).String())

	show(reflect.DeepEqual(m, other), reflect.DeepEqual(m.Sizes, other.Sizes), reflect.DeepEqual(m.Counts, other.Counts), reflect.DeepEqual(m.Any, other.Any))
	dup := reflect.New(t)
	dup.Elem().Set(v)
	ring, otherRing := &node{}, &node{}
	ring.next, otherRing.next = ring, otherRing
	show(reflect.DeepEqual(dup.Interface(), m), reflect.DeepEqual(ring, otherRing), reflect.DeepEqual(1, int64(1)), reflect.DeepEqual(nil, nil))
	walk(v)
	show(m.Base, m.Tier, m.Sizes, m.Fixed, m.Timeout, m.Level, dup.Interface().(*model).Tier, v.Addr().Interface() == any(m))

	v.Addr().MethodByName("Rename").Call([]reflect.Value{reflect.ValueOf("renamed")})
	out := v.MethodByName("Describe").Call([]reflect.Value{reflect.ValueOf(word())})
	show(out[0].String(), out[1].IsNil(), v.MethodByName("Rename").IsValid(), typed(reflect.ValueOf(word()).Convert(reflect.TypeFor[tier]()).Interface()))

	list := reflect.Append(reflect.MakeSlice(reflect.TypeFor[tiers](), 1, 1), reflect.ValueOf(tier("ga")))
	entries := pick(reflect.MakeMap(reflect.TypeFor[counts]()), reflect.MakeMapWithSize(reflect.TypeFor[counts](), 2))
	entries.SetMapIndex(list.Index(1), reflect.ValueOf(below(9)))
	entries.SetMapIndex(list.Index(0), reflect.Zero(reflect.TypeOf(0)))
	entries.SetMapIndex(list.Index(below(2)), reflect.Value{})
	show(typed(list.Slice(below(2), 2).Interface()), typed(reflect.ValueOf(tier("beta")).Slice(1, 3).Interface()))
	show(typed(v.FieldByName("Fixed").Slice(0, 1).Interface()))
	var keys []string
	for it := entries.MapRange(); it.Next(); {
		keys = append(keys, fmt.Sprint(it.Key().String(), it.Value().Int()))
	}
	slices.Sort(keys)
	show(typed(list.Interface()), typed(entries.Interface()), keys, len(entries.MapKeys()), entries.MapIndex(list.Index(0)).IsValid(), reflect.ValueOf("ab").Index(1).Uint())
}

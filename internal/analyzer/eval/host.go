package eval

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"io/fs"
	"reflect"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval/host"
)

// hostName returns a function or a variable that package host lists, or nil.
func (m *Machine) hostName(importPath, name string) Value {
	switch v := reflect.ValueOf(host.Lookup(importPath, name)); {
	case !v.IsValid() || !ast.IsExported(name):
		return nil
	case v.Kind() == reflect.Func:
		return &Func{native: hostFunction(v, name)}
	default:
		return m.fromHostValue(v)
	}
}

// typeOfHost returns the type that the program sees a host value as, or nil.
func (m *Machine) typeOfHost(h Host) *Type {
	if _, isType := h.Value.(*Type); isType {
		return pointerTo(&Type{Package: "reflect", Name: "rtype"})
	} else if t := host.TypeOf(h.Value); t != nil {
		return m.fromHostType(t)
	}
	return nil
}

// hostMethod returns a method of a host value, or nil if it has none of that name.
func (m *Machine) hostMethod(h Host, name string) Value {
	if t, isType := h.Value.(*Type); isType {
		return m.typeMethod(t, name)
	}
	t := host.TypeOf(h.Value)
	if t == nil {
		return unknown(m.unmodelled("the member " + name + " of a modelled value"))
	}
	method, found := t.MethodByName(name)
	if !found {
		return nil
	}
	return &Func{recv: h, native: func(m *Machine, args []Value) Value {
		if host.IsImpure(name) {
			cause := m.unmodelled("the method " + name + " of " + t.String())
			if t.Kind() == reflect.Pointer {
				m.unfollowed(cause)
				m.changedHosts[h] = cause
			}
			return unknown(cause)
		}
		if t.Kind() == reflect.Pointer && m.changedHosts[h] != nil {
			return m.callUnknown(unknown(m.changedHosts[h]), functionsAmong(args))
		}
		return m.callHost(method.Func, name, args)
	}}
}

// hostMember returns a method or a field of a host value.
func (m *Machine) hostMember(h Host, name string) Value {
	if method := m.hostMethod(h, name); method != nil {
		return method
	}
	if v := reflect.Indirect(reflect.ValueOf(h.Value)); v.Kind() == reflect.Struct && v.FieldByName(name).IsValid() && v.FieldByName(name).CanInterface() {
		return m.fromHostValue(v.FieldByName(name))
	}
	return unknown(m.unmodelled("the member " + name + " of a modelled value"))
}

func hostFunction(fn reflect.Value, name string) Native {
	return func(m *Machine, args []Value) Value { return m.callHost(fn, name, args) }
}

// A hostCall is one call of real code, which may call back into the program.
type hostCall struct {
	m *Machine
	// cause is why the result is not known.
	cause *Cause
	// interruption is how the evaluator was unwinding when it left a callback.
	interruption any
	// lent are the byte slices among the arguments, and the copies that the real code has.
	lent []lentBytes
	// returnsParts says that the strings among the results take no memory of their own.
	returnsParts bool
}

type lentBytes struct {
	original Value
	text     string
	copied   []byte
}

// callBack is shield, unless the call has been given up.
func (c *hostCall) callBack(f func()) {
	if c.cause == nil {
		c.shield(f)
	}
}

// shield runs the evaluator on behalf of the real code, which must not see it unwind: it might recover.
func (c *hostCall) shield(f func()) {
	if c.interruption == nil {
		defer func() { c.interruption = recover() }()
		f()
	}
}

// run runs real code, and returns what that panics with.
func (c *hostCall) run(f func()) (failure any) {
	defer func() {
		if failure = recover(); c.interruption != nil {
			panic(c.interruption)
		}
	}()
	f()
	return nil
}

// giveUp notes the first reason why the result is not known.
func (c *hostCall) giveUp(cause *Cause) { c.cause = cmp.Or(c.cause, cause) }

// callHost calls a real function if its arguments are known.
func (m *Machine) callHost(fn reflect.Value, name string, args []Value) Value {
	t, c := fn.Type(), &hostCall{m: m, returnsParts: scanners[name]}
	if len(args) != t.NumIn() && (!t.IsVariadic() || len(args) < t.NumIn()-1) {
		return m.callUnknown(unknown(m.CauseOf(args...)), args)
	}
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		param := t.In(min(i, t.NumIn()-1))
		if t.IsVariadic() && i >= t.NumIn()-1 {
			param = param.Elem()
		}
		in[i] = c.toHost(arg, param)
	}
	if c.cause == nil && !m.affords(t, name, in) {
		return unknown(m.tooLarge())
	}
	var out []reflect.Value
	if c.cause == nil {
		switch failure := c.run(func() { out = m.callReal(fn, in) }).(type) {
		case nil:
		case host.Refusal:
			c.giveUp(m.unmodelled(string(failure)))
		default:
			if c.cause == nil {
				return m.abort(fmt.Sprint("panic: ", failure))
			}
		}
	}
	if c.cause != nil && name == "Join" && t.IsVariadic() {
		return unknownPath(c.cause, args[len(args)-1])
	} else if c.cause != nil {
		m.cfg.EnvProbe.meet(c.cause, args...)
		return m.callUnknown(unknown(c.cause), functionsAmong(args))
	}
	return c.results(out)
}

// callReal calls a real function. Where the program would recover, it matters whether the work that this puts off panics.
func (m *Machine) callReal(fn reflect.Value, in []reflect.Value) []reflect.Value {
	out := fn.Call(in)
	if m.recovering > 0 && len(out) > 0 {
		if lazy, ok := out[0].Interface().(*host.Lazy); ok {
			lazy.Make()
		}
	}
	return out
}

// unknownPath returns the result of path.Join or filepath.Join, given their last argument.
func unknownPath(cause *Cause, last Value) Value {
	if name, known := AsString(last); known && fs.ValidPath(name) && name != "." {
		return &Unknown{Cause: cause, ending: "/" + name}
	}
	return unknown(cause)
}

func (c *hostCall) results(out []reflect.Value) Value {
	for _, lent := range c.lent {
		if !bytes.Equal(lent.copied, []byte(lent.text)) {
			c.m.escape(lent.original, c.m.unmodelled("a function that writes into bytes"))
		}
	}
	results := make(Tuple, len(out))
	for i, v := range out {
		results[i] = c.fromHost(v)
	}
	if len(results) == 1 {
		return results[0]
	}
	return results
}

// affords counts the work of a real call, and reports whether the largest result that it may have is bearable.
func (m *Machine) affords(t reflect.Type, name string, in []reflect.Value) bool {
	size, longest := 0, 0
	for _, v := range in {
		n := hostSize(v)
		size, longest = size+n, max(longest, n)
	}
	switch {
	case strings.Contains(name, "Replace") || name == "Join" || name == "ToValidUTF8":
		// At worst, each byte of one argument is replaced by the others.
		if size > maxValue || longest*(size-longest)/16 > maxValue {
			return false
		}
	case strings.HasPrefix(name, "Split") && t == reflect.TypeFor[func(s, separator string) []string]():
		if strings.Count(in[0].String(), in[1].String()) >= maxCells {
			return false
		}
	case t.NumOut() > 0 && t.Out(0).Kind() == reflect.Slice && t.Out(0) != bytesType:
		// At worst, each byte becomes an element.
		if 4*size > maxValue {
			return false
		}
	case scanners[name]:
		size /= 64
	}
	m.work(size / 8)
	return true
}

// scanners are the functions with which a program takes a long text apart. They
// read little of it or read it very fast, and the strings that they return are parts of it.
var scanners = map[string]bool{
	"Contains": true, "Cut": true, "CutPrefix": true, "CutSuffix": true, "DecodeRuneInString": true, "HasPrefix": true, "HasSuffix": true,
	"Index": true, "IndexByte": true, "TrimPrefix": true, "TrimSpace": true, "TrimSuffix": true,
}

func hostSize(v reflect.Value) (size int) {
	switch {
	case v.Kind() == reflect.String || v.Type() == bytesType:
		return v.Len()
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			size += 1 + hostSize(v.Index(i))
		}
	}
	return size
}

// functionsAmong returns all that a pure function could do something with: the functions that it is given.
func functionsAmong(args []Value) (funcs []Value) {
	for _, arg := range args {
		if fn, ok := arg.(*Func); ok {
			funcs = append(funcs, fn)
		}
	}
	return funcs
}

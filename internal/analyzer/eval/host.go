package eval

import (
	"fmt"
	"go/constant"
	"math/big"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// pure has the standard library's functions that depend on their arguments
// alone. With known arguments, the real function is called.
var pure = map[string]map[string]any{
	"strings": {
		"Clone": strings.Clone, "Compare": strings.Compare, "Contains": strings.Contains,
		"ContainsAny": strings.ContainsAny, "ContainsRune": strings.ContainsRune, "Count": strings.Count,
		"Cut": strings.Cut, "CutPrefix": strings.CutPrefix, "CutSuffix": strings.CutSuffix,
		"EqualFold": strings.EqualFold, "Fields": strings.Fields, "HasPrefix": strings.HasPrefix,
		"HasSuffix": strings.HasSuffix, "Index": strings.Index, "IndexAny": strings.IndexAny,
		"IndexByte": strings.IndexByte, "IndexRune": strings.IndexRune, "Join": strings.Join,
		"LastIndex": strings.LastIndex, "LastIndexByte": strings.LastIndexByte, "NewReplacer": strings.NewReplacer,
		"Replace": strings.Replace, "ReplaceAll": strings.ReplaceAll, "Split": strings.Split,
		"SplitAfter": strings.SplitAfter, "SplitN": strings.SplitN, "ToLower": strings.ToLower,
		"ToTitle": strings.ToTitle, "ToUpper": strings.ToUpper, "Trim": strings.Trim,
		"TrimLeft": strings.TrimLeft, "TrimPrefix": strings.TrimPrefix, "TrimRight": strings.TrimRight,
		"TrimSpace": strings.TrimSpace, "TrimSuffix": strings.TrimSuffix,
		"Title": strings.Title, //nolint:staticcheck // Providers call it.
	},
	"strconv": {
		"Atoi": strconv.Atoi, "FormatBool": strconv.FormatBool, "FormatInt": strconv.FormatInt,
		"FormatUint": strconv.FormatUint, "Itoa": strconv.Itoa, "ParseBool": strconv.ParseBool,
		"ParseInt": strconv.ParseInt, "ParseUint": strconv.ParseUint, "Quote": strconv.Quote, "Unquote": strconv.Unquote,
	},
	"unicode": {
		"IsDigit": unicode.IsDigit, "IsLetter": unicode.IsLetter, "IsLower": unicode.IsLower, "IsNumber": unicode.IsNumber,
		"IsSpace": unicode.IsSpace, "IsUpper": unicode.IsUpper, "ToLower": unicode.ToLower, "ToUpper": unicode.ToUpper,
	},
	"unicode/utf8":  {"DecodeRuneInString": utf8.DecodeRuneInString, "RuneCountInString": utf8.RuneCountInString},
	"path":          {"Base": path.Base, "Dir": path.Dir, "Ext": path.Ext, "Join": path.Join},
	"path/filepath": {"Base": filepath.Base, "Dir": filepath.Dir, "Ext": filepath.Ext, "Join": filepath.Join},
	"regexp": {
		"Compile": compileRegexp, "MatchString": regexp.MatchString, "QuoteMeta": regexp.QuoteMeta,
		"MustCompile": func(expr string) *lazyRegexp { return &lazyRegexp{expr: expr} },
	},
}

// A lazyRegexp is compiled when it is first used, which most never are.
type lazyRegexp struct {
	expr     string
	compiled *regexp.Regexp
}

func compileRegexp(expr string) (*lazyRegexp, error) {
	compiled, err := regexp.Compile(expr)
	return &lazyRegexp{expr, compiled}, err
}

func pureFunction(importPath, name string) *Func {
	if fn, ok := pure[importPath][name]; ok {
		return hostFunction(reflect.ValueOf(fn), importPath, name)
	}
	return nil
}

// hostMethod returns a method of a value that a pure function made.
func (m *Machine) hostMethod(host Host, name string) Value {
	receiver := host.Value
	if re, ok := receiver.(*lazyRegexp); ok {
		if re.compiled == nil {
			m.work(len(re.expr))
			var err error
			if re.compiled, err = regexp.Compile(re.expr); err != nil {
				return m.abort("panic: " + err.Error())
			}
		}
		receiver = re.compiled
	}
	switch receiver := receiver.(type) {
	case *Type:
		return m.Member(m.Call(m.Lookup("reflect", "describe"), host), name)
	case *regexp.Regexp, *strings.Replacer:
		if method := reflect.ValueOf(receiver).MethodByName(name); method.IsValid() {
			return hostFunction(method, reflect.TypeOf(receiver).Elem().PkgPath(), name)
		}
	}
	return unknown(m.unmodelled("the member " + name + " of a modelled value"))
}

func hostFunction(fn reflect.Value, importPath, name string) *Func {
	return &Func{native: func(m *Machine, args []Value) Value {
		t := fn.Type()
		in := make([]reflect.Value, len(args))
		fits := len(args) == t.NumIn() || t.IsVariadic() && len(args) >= t.NumIn()-1
		size, longest := 0, 0
		for i := 0; fits && i < len(args); i++ {
			param := t.In(min(i, t.NumIn()-1))
			if t.IsVariadic() && i >= t.NumIn()-1 {
				param = param.Elem()
			}
			var cause *Cause
			if in[i], cause = m.toHost(args[i], param); cause != nil {
				return m.callUnknown(unknown(cause), functionsAmong(args))
			}
			n := hostSize(in[i])
			size, longest = size+n, max(longest, n)
		}
		if !fits {
			return m.callUnknown(unknown(&Cause{Why: Outside, Node: m.Here(), Package: importPath, Subject: name}), args)
		}
		// At worst, each byte of one argument becomes an element, or is replaced by the others.
		if max(16*size, longest*(size-longest)/16) > maxValue {
			return unknown(m.tooLarge())
		}
		m.work(size / 8)
		return m.callHost(fn, in)
	}}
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

func hostSize(v reflect.Value) (size int) {
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Slice:
		for i := range v.Len() {
			size += 1 + hostSize(v.Index(i))
		}
	default:
	}
	return size
}

func (m *Machine) callHost(fn reflect.Value, in []reflect.Value) Value {
	out, failure := func() (out []reflect.Value, failure any) {
		defer func() { failure = recover() }()
		return fn.Call(in), nil
	}()
	if failure != nil {
		return m.abort(fmt.Sprint("panic: ", failure))
	}
	results := make(Tuple, len(out))
	for i, v := range out {
		results[i] = m.fromHost(v.Interface())
	}
	if len(results) == 1 {
		return results[0]
	}
	return results
}

// toHost converts a value to a Go value of a type, or tells why it cannot.
func (m *Machine) toHost(v Value, t reflect.Type) (reflect.Value, *Cause) {
	if t.Kind() == reflect.Slice {
		s := m.asSlice(v)
		list := reflect.MakeSlice(t, len(s.cells), len(s.cells))
		m.work(len(s.cells))
		for i := range s.cells {
			element, cause := m.toHost(m.load(&s.cells[i]), t.Elem())
			if cause != nil {
				return list, cause
			}
			list.Index(i).Set(element)
		}
		return list, s.unknownLen
	}
	if s, ok := v.(Scalar); ok {
		host := reflect.ValueOf(plain(s))
		if host.CanConvert(t) && (host.Kind() == reflect.String) == (t.Kind() == reflect.String) {
			return host.Convert(t), nil
		}
	}
	return reflect.Value{}, m.CauseOf(v)
}

// plain returns the bool, string, integer or float that s is.
func plain(s Scalar) any {
	if s.Kind() == constant.Float {
		f, _ := constant.Float64Val(s.Value)
		if s.typ.under() == basicTypes["float32"] {
			return float32(f)
		}
		return f
	}
	if n, isBig := constant.Val(s.Value).(*big.Int); isBig && n.IsUint64() {
		return n.Uint64()
	}
	return constant.Val(s.Value)
}

// fromHost converts a Go value to a value.
func (m *Machine) fromHost(x any) Value {
	if err, ok := x.(error); ok {
		return m.Call(m.Lookup("errors", "New"), String(err.Error()))
	}
	v := reflect.ValueOf(x)
	t := basicTypes[v.Kind().String()]
	switch {
	case !v.IsValid():
		return Nil{}
	case v.Kind() == reflect.String:
		m.spend(v.Len())
		return Scalar{constant.MakeString(v.String()), t}
	case v.Kind() == reflect.Bool:
		return boolean(v.Bool())
	case v.CanInt():
		return Scalar{constant.MakeInt64(v.Int()), t}
	case v.CanUint():
		return Scalar{constant.MakeUint64(v.Uint()), t}
	case v.Kind() == reflect.Slice:
		s := Slice{typ: &Type{kind: sliceKind, elem: anyType}}
		if elem := basicTypes[v.Type().Elem().Kind().String()]; elem != nil {
			s.typ.elem = elem
		}
		if v.IsNil() {
			return Nil{typ: s.typ}
		}
		s.cells = m.makeCells(v.Len(), v.Len(), s.typ.elem)
		for i := range s.cells {
			s.cells[i].value = m.fromHost(v.Index(i).Interface())
		}
		return s
	case v.Kind() == reflect.Pointer:
		return Host{x}
	}
	return unknown(m.unmodelled("a value of type " + v.Type().String()))
}

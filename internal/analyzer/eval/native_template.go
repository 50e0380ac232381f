package eval

import (
	"errors"
	"fmt"
	"go/ast"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/tfreg/tfreg/internal/analyzer/eval/host"
)

// templateNatives run the real package text/template. Each is given the model's set of templates.
var templateNatives = map[string]Native{
	"text/template.check": func(m *Machine, args []Value) Value {
		c := &templateCall{hostCall: hostCall{m: m}}
		if _, err := c.build(args[0]); c.cause == nil {
			return m.fromHost(err)
		}
		return unknown(c.cause)
	},
	"text/template.execute": (*Machine).executeTemplate,
}

// A templateCall is one parse or execution of a set of templates.
type templateCall struct {
	hostCall
	// selected has the words that may be the names of fields in the templates.
	selected []string
	// lostName says that the data had a value of a named type, which the real package sees without the name.
	lostName bool
	out      strings.Builder
}

var (
	selector     = regexp.MustCompile(`\.\p{Lu}[\pL\pN_]*`)
	errGivenUp   = errors.New("the result is not known")
	hostAnyType  = reflect.TypeFor[any]()
	originalType = reflect.TypeFor[original]()
)

// build parses each source of a set, in order.
func (c *templateCall) build(set Value) (root *template.Template, err error) {
	m := c.m
	funcs := c.builtins()
	for _, element := range c.elements(m.Member(set, "funcs")) {
		funcs[textOf(element.Key)] = func(args ...any) (any, error) { return c.callFunc(element.Value, args) }
	}
	var options []string
	c.setFrom([]Value{m.Member(set, "options")}, &options)
	if c.run(func() { root = template.New("").Funcs(funcs).Option(options...) }) != nil {
		c.giveUp(m.unmodelled("a template with a bad function or option"))
	}
	for _, source := range c.elements(m.Member(set, "sources")) {
		var name, left, right, text string
		c.setFrom([]Value{m.Member(source.Value, "name"), m.Member(source.Value, "left"), m.Member(source.Value, "right"), m.Member(source.Value, "text")},
			&name, &left, &right, &text)
		if m.work(len(text) / 8); c.cause == nil && err == nil {
			_, err = root.New(name).Delims(left, right).Parse(text)
			c.selected = append(c.selected, selector.FindAllString(text, -1)...)
		}
	}
	slices.Sort(c.selected)
	c.selected = slices.Compact(c.selected)
	return root, err
}

// builtins returns the predefined functions that make strings, with their work counted.
func (c *templateCall) builtins() template.FuncMap {
	// Each operand may be printed a number of times, with some padding.
	call := func(times, padding int, args []any, f func(...any) string) (string, error) {
		size := 0
		for _, arg := range args {
			text, _ := arg.(string)
			size += len(text)
		}
		c.callBack(func() { c.m.checkSize(times * size) })
		if padding > maxMemory {
			c.giveUp(c.m.tooLarge())
		}
		if err := c.count(0); err != nil {
			return "", err
		}
		text := f(args...)
		return text, c.count(len(text))
	}
	counted := func(f func(...any) string) func(...any) (string, error) {
		return func(args ...any) (string, error) { return call(1, 0, args, f) }
	}
	return template.FuncMap{
		"print": counted(fmt.Sprint), "println": counted(fmt.Sprintln),
		"html": counted(template.HTMLEscaper), "js": counted(template.JSEscaper), "urlquery": counted(template.URLQueryEscaper),
		"printf": func(format string, args ...any) (string, error) {
			if strings.Contains(format, "%T") || strings.Contains(format, "%#") {
				c.giveUp(c.m.unmodelled("a template that prints a type")) // It would be a stand-in's.
			}
			verbs := strings.Count(format, "%")
			return call(verbs, verbs*maxWidth, args, func(args ...any) string { return fmt.Sprintf(format, args...) })
		},
	}
}

// count counts a step that makes a number of bytes. It returns an error if the execution must end.
func (c *templateCall) count(bytes int) error {
	c.callBack(func() {
		c.m.work(8)
		c.m.spend(bytes)
	})
	if c.cause != nil || c.interruption != nil {
		return errGivenUp
	}
	return nil
}

// executeTemplate is given the set, a template's name and the data. It returns the text and an error.
func (m *Machine) executeTemplate(args []Value) Value {
	c := &templateCall{hostCall: hostCall{m: m}}
	var name string
	c.setFrom(args, nil, &name)
	root, err := c.build(args[0])
	data := c.data(args[2], 0)
	if c.cause == nil && err == nil {
		for _, t := range root.Templates() {
			meter(t.Root)
		}
		c.run(func() { err = root.ExecuteTemplate(c, name, data) })
	}
	switch {
	case c.cause != nil:
		m.escape(Tuple{m.Member(args[0], "funcs"), args[2]}, c.cause)
		return unknown(c.cause)
	case err != nil:
		// It may be about the stand-ins for the data, so it proves nothing.
		return unknown(m.unmodelled("a template that fails"))
	}
	return Tuple{m.fromHost(c.out.String()), Nil{}}
}

// meter makes each list of a template write something, if only nothing, so that Write counts every step.
func meter(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch parse.BranchNode
		switch node := node.(type) {
		case *parse.IfNode:
			branch = node.BranchNode
		case *parse.RangeNode:
			branch = node.BranchNode
		case *parse.WithNode:
			branch = node.BranchNode
		}
		meter(branch.List)
		meter(branch.ElseList)
	}
	list.Nodes = slices.Insert(list.Nodes, 0, parse.Node(&parse.TextNode{NodeType: parse.NodeText}))
}

func (c *templateCall) Write(p []byte) (int, error) {
	if err := c.count(len(p)); err != nil {
		return 0, err
	}
	return c.out.Write(p)
}

// An original is the field by which a stand-in for a struct leads back to it.
type original struct {
	c     *templateCall
	value Value
}

// Format is called if the template prints the struct, which the stand-in cannot do right.
func (o original) Format(fmt.State, rune) {
	o.c.giveUp(o.c.m.unmodelled("a template that prints a struct"))
}

// maxDataDepth bounds how far data is followed. It may lead to itself.
const maxDataDepth = 32

// data returns a real stand-in for a value.
func (c *templateCall) data(v Value, depth int) any {
	m, t := c.m, c.m.TypeOf(v)
	m.tick()
	scalar, isScalar := v.(Scalar)
	switch h, isHost := v.(Host); {
	case c.cause != nil || isNil(v) && t == nil:
	case isUnknown(v):
		c.giveUp(m.CauseOf(v))
	case isHost && host.TypeOf(h.Value) != nil:
		return c.toHost(h, host.TypeOf(h.Value)).Interface()
	case t == nil || depth > maxDataDepth || c.mayCallMethod(v):
		c.giveUp(m.unmodelled("a template that calls a method of its data"))
	case isScalar && t.is(basicKind):
		c.lostName = c.lostName || t.kind == namedKind
		return m.hostScalar(scalar)
	case t.is(pointerKind) && isNil(v):
		return (*struct{})(nil)
	case t.Base().is(structKind) && !isUnknown(m.Indirect(v)):
		return c.structData(v, depth)
	case t.is(sliceKind) || t.is(arrayKind):
		var list []any
		for _, element := range c.elements(v) {
			list = append(list, c.data(element.Value, depth+1))
		}
		return list
	case t.is(mapKind) && t.under().key.under() == stringType:
		elem := hostAnyType
		if t.Elem().is(basicKind) {
			elem = hostScalars[t.Elem().under().Name] // A missing key gives its zero.
		}
		entries := reflect.MakeMap(reflect.MapOf(hostScalars["string"], elem))
		for _, element := range c.elements(v) {
			entry := reflect.New(elem).Elem()
			if data := c.data(element.Value, depth+1); data != nil {
				entry.Set(reflect.ValueOf(data))
			}
			entries.SetMapIndex(reflect.ValueOf(textOf(element.Key)), entry)
		}
		return entries.Interface()
	default:
		c.giveUp(m.unmodelled("a template with data of type " + t.String()))
	}
	return nil
}

// mayCallMethod reports whether the templates name a method of v, or may print it through one.
func (c *templateCall) mayCallMethod(v Value) bool {
	t := c.m.TypeOf(v).Base()
	if t.Package == "" && t.kind != structKind {
		return false
	}
	names := c.selected
	if !t.is(structKind) {
		names = append([]string{".String", ".Error"}, names...)
	}
	return c.m.hidesMethods(t) || slices.ContainsFunc(names, func(name string) bool {
		found := c.m.member(t, name[1:])
		return found.method != nil || found.dynamic
	})
}

// structData returns a struct with those of v's fields that the templates may select.
func (c *templateCall) structData(v Value, depth int) any {
	t := c.m.TypeOf(v).Base()
	_, cause := c.m.realFields(t)
	c.giveUp(cause)
	fields := []reflect.StructField{{Name: "Original_", Type: originalType}}
	values := []any{original{c, v}}
	for _, name := range c.selected {
		if found := c.m.member(t, name[1:]); found.indirect {
			c.giveUp(c.m.unmodelled("a template that selects through an embedded pointer"))
		} else if found.found && ast.IsExported(name[1:]) {
			data, typ := c.data(c.m.Member(v, name[1:]), depth+1), hostAnyType
			if data != nil {
				typ = reflect.TypeOf(data)
			}
			fields, values = append(fields, reflect.StructField{Name: name[1:], Type: typ}), append(values, data)
		}
	}
	s := reflect.New(reflect.StructOf(fields)).Elem()
	for i, data := range values {
		if data != nil {
			s.Field(i).Set(reflect.ValueOf(data))
		}
	}
	return s.Interface()
}

// callFunc calls a function of the program's FuncMap.
func (c *templateCall) callFunc(fn Value, in []any) (result any, err error) {
	m := c.m
	c.callBack(func() {
		var params []*Type
		if t := m.TypeOf(fn); t != nil {
			params, _ = m.Signature(t)
		}
		args := make([]Value, len(in))
		for i, arg := range in {
			t := opaqueType
			if len(params) > 0 {
				t = params[min(i, len(params)-1)]
			}
			args[i] = c.argument(arg, t)
		}
		if c.cause != nil {
			return
		}
		v := m.Call(fn, args...)
		if results, ok := v.(Tuple); ok && len(results) == 2 {
			if v = results[0]; !c.holds(m.equal(results[1], Nil{})) {
				err = errGivenUp
			}
		}
		result = c.data(v, 0)
	})
	if c.cause != nil || c.interruption != nil {
		err = errGivenUp
	}
	return result, err
}

// argument returns the value that a stand-in is for, as a parameter of a type takes it.
func (c *templateCall) argument(data any, t *Type) Value {
	m, v := c.m, reflect.ValueOf(data)
	list, isList := data.([]any)
	switch {
	case v.Kind() == reflect.Struct && v.NumField() > 0 && v.Field(0).Type() == originalType:
		return v.Field(0).Interface().(original).value
	case isList && (t.is(sliceKind) || t == opaqueType):
		if t == opaqueType {
			t = sliceOf(t) // The function is a real one, which looks at the elements alone.
		}
		elements := make([]Value, len(list))
		for i, element := range list {
			elements[i] = c.argument(element, t.Elem())
		}
		return m.newSlice(t, elements)
	case v.IsValid() && hostScalars[v.Type().Name()] == v.Type() && t.is(basicKind):
		return m.convert(m.fromHost(data), t)
	case v.IsValid() && hostScalars[v.Type().Name()] == v.Type() && (!c.lostName || t == opaqueType):
		return m.fromHost(data)
	}
	c.giveUp(m.unmodelled("an argument of a template's function"))
	return Nil{}
}

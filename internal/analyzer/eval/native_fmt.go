package eval

import (
	"fmt"
	"slices"
	"strings"
)

// fmtNatives let the real package fmt read the format and print each number and string.
var fmtNatives = map[string]Native{
	"fmt.Sprint":   (*Machine).sprint,
	"fmt.Sprintln": func(m *Machine, args []Value) Value { return m.printAll(args, true) },
	"fmt.Sprintf":  func(m *Machine, args []Value) Value { return (&printer{hostCall: hostCall{m: m}}).printf(args) },
	"fmt.errorf": func(m *Machine, args []Value) Value {
		p := &printer{hostCall: hostCall{m: m}, wrapped: map[int]bool{}}
		text := p.printf(args)
		if !p.formatRead {
			return text
		}
		var wrapped []Value
		for i, arg := range args[1:] {
			if _, isUnknown := arg.(*Unknown); p.wrapped[i] && (isUnknown || m.Method(arg, "Error") != nil) {
				wrapped = append(wrapped, arg)
			}
		}
		return Tuple{text, Int(len(p.wrapped)), m.newSlice(sliceOf(errorType), wrapped)}
	},
}

// A printer is one call of a printing function.
type printer struct {
	hostCall
	// wrapped has the indexes of the operands of %w. It is nil except in Errorf.
	wrapped    map[int]bool
	formatRead bool
}

func (m *Machine) sprint(args []Value) Value { return m.printAll(args, false) }

// printAll is Sprint or Sprintln.
func (m *Machine) printAll(args []Value, asLine bool) Value {
	p := &printer{hostCall: hostCall{m: m}}
	isString := func(v Value) bool { return m.TypeOf(v).under() == stringType }
	var text strings.Builder
	for i, arg := range args {
		if i > 0 && (asLine || !isString(args[i-1]) && !isString(arg)) {
			text.WriteByte(' ')
		}
		text.WriteString(p.top(arg, directive{"%", 'v'}))
	}
	if asLine {
		text.WriteByte('\n')
	}
	return p.result(text.String())
}

func (p *printer) result(text string) Value {
	if p.cause != nil {
		return unknown(p.cause)
	}
	return p.m.fromHost(text)
}

const (
	// verbFlags may stand between a percent sign and its verb.
	verbFlags = "+-#0123456789.*[] "
	// maxWidth is the widest padding that package fmt allows.
	maxWidth = 1_000_000
	// Package fmt answers these verbs without asking the operand. In a format, each
	// is moved up by privateUse, to a character that means nothing to it.
	ownVerbs   = "Tpw"
	privateUse = 0xF0000
)

func (p *printer) printf(args []Value) Value {
	m := p.m
	format, known := AsString(args[0])
	if !known {
		return unknown(m.CauseOf(args[0]))
	}
	format, hasOwnVerb := p.prepare(format, args[1:])
	operands := make([]any, len(args)-1)
	disguised := false
	for i, arg := range args[1:] {
		if s, ok := arg.(Scalar); ok && m.TypeOf(s).kind == basicKind && !hasOwnVerb {
			operands[i] = m.hostScalar(s)
		} else {
			operands[i], disguised = formatter{p, i, arg}, true
		}
	}
	var text string
	p.run(func() { text = fmt.Sprintf(format, operands...) })
	p.formatRead = true
	// Package fmt reports a missing, extra or misused operand by the types and verbs that it was given.
	if disguised && strings.Contains(text, "%!(") || hasOwnVerb && strings.ContainsFunc(text, isMovedVerb) {
		p.giveUp(m.unmodelled("a format that does not fit its operands"))
	}
	ending := ""
	if slash := strings.LastIndexByte(format, '/'); slash > strings.LastIndexByte(format, '%')+1 {
		ending = format[slash:]
	}
	for _, arg := range args[1:] {
		if p.cause != nil && isUnknown(arg) {
			return &Unknown{Cause: m.CauseOf(arg), ending: ending}
		}
	}
	return p.result(text)
}

func isUnknown(v Value) bool {
	_, ok := v.(*Unknown)
	return ok
}

func isMovedVerb(r rune) bool { return r >= privateUse && strings.ContainsRune(ownVerbs, r-privateUse) }

// prepare moves the verbs that package fmt must not answer, and checks that the result is not too large.
func (p *printer) prepare(format string, operands []Value) (prepared string, hasOwnVerb bool) {
	p.m.work(len(format) / 64)
	longest, size := 0, 0
	for _, v := range operands {
		longest, size = max(longest, len(textOf(v))), size+len(textOf(v))
	}
	var moved strings.Builder
	done := 0
	for i := 0; i < len(format); i++ {
		if format[i] != '%' {
			continue
		}
		flags := format[i+1 : len(format)-len(strings.TrimLeft(format[i+1:], verbFlags))]
		if len(flags) > 4 || strings.Contains(flags, "*") {
			size += maxWidth + longest
		} else if strings.Contains(flags, "[") {
			size += longest
		}
		if i += 1 + len(flags); i < len(format) && strings.IndexByte(ownVerbs, format[i]) >= 0 {
			moved.WriteString(format[done:i])
			moved.WriteRune(privateUse + rune(format[i]))
			done = i + 1
		}
	}
	p.m.checkSize(size)
	return moved.String() + format[done:], done > 0
}

// A formatter is an operand that prints itself when package fmt asks.
type formatter struct {
	p     *printer
	index int
	value Value
}

func (f formatter) Format(state fmt.State, verb rune) {
	d := directive{strings.TrimSuffix(fmt.FormatString(state, 'v'), "v"), verb}
	if isMovedVerb(verb) {
		d.verb -= privateUse
	}
	if d.verb == 'w' && f.p.wrapped != nil {
		f.p.wrapped[f.index] = true
	}
	// The method of a later operand runs, and may have an effect, even if the text is not known.
	f.p.shield(func() { _, _ = state.Write([]byte(f.p.top(f.value, d))) })
}

// A directive is a verb, and what comes before it from the percent sign on.
type directive struct {
	prefix string
	verb   rune
}

func (d directive) apply(operand any) string { return fmt.Sprintf(d.prefix+string(d.verb), operand) }

func (d directive) is(verbs string) bool { return strings.ContainsRune(verbs, d.verb) }

// inGoSyntax reports whether it is %#v.
func (d directive) inGoSyntax() bool { return d.verb == 'v' && strings.Contains(d.prefix, "#") }

// top prints a whole operand.
func (p *printer) top(v Value, d directive) string {
	m := p.m
	switch t := m.TypeOf(v); {
	case isUnknown(v):
		p.giveUp(m.CauseOf(v))
		return ""
	case isNil(v) && t == nil:
		return d.apply(nil)
	case d.verb == 'T':
		return directive{d.prefix, 's'}.apply(p.typeName(v))
	case d.verb == 'w' && p.wrapped != nil && m.Method(v, "Error") != nil:
		d.verb = 'v'
	case d.is("pw"):
		return p.refuse("an address, or the verb %w without an error")
	case t.Is("reflect", "Value"):
		return p.reflected(v, d)
	}
	if pointer, ok := v.(Pointer); ok && isComposite(m.TypeOf(v).elem) {
		if text, handled := p.byMethod(v, d); handled {
			return text
		}
		return "&" + p.print(m.load(pointer.cell), nil, d, true)
	}
	return p.print(v, nil, d, true)
}

// reflected prints what a reflect.Value holds.
func (p *printer) reflected(v Value, d directive) string {
	m := p.m
	if !p.holds(m.truth(m.Call(m.Member(v, "IsValid")))) {
		return "<invalid reflect.Value>"
	}
	held := m.Indirect(m.Member(v, "pointer"))
	if _, isPointer := held.(Pointer); isPointer {
		return p.refuse("a reflect.Value that holds a pointer")
	}
	hidden, embedded := p.holds(m.truth(m.Member(v, "hidden"))), p.holds(m.truth(m.Member(v, "embedded")))
	if s, isStruct := held.(*Struct); isStruct && embedded {
		return p.fields(s, d, !hidden)
	}
	return p.print(held, m.TypeOf(held), d, !hidden && !embedded)
}

func isComposite(t *Type) bool {
	return slices.Contains([]typeKind{structKind, sliceKind, arrayKind, mapKind}, t.under().kind)
}

func (p *printer) refuse(what string) string {
	p.giveUp(p.m.unmodelled("the formatting of " + what))
	return ""
}

func (p *printer) typeName(v Value) string {
	t := p.m.TypeOf(v)
	if t == nil {
		return p.refuse("a type that is not known")
	}
	return (&speller{hostCall: &p.hostCall}).spell(t)
}

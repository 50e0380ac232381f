package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func (m *Machine) sprint(args []Value) Value {
	return m.format(args, func(operands []any) string { return fmt.Sprint(operands...) })
}

const (
	// verbFlags may stand between a percent sign and its verb.
	verbFlags = "+-#0123456789.*[] "
	// maxWidth is the widest padding that package fmt allows.
	maxWidth = 1_000_000
)

var plainVerbs = strings.NewReplacer("%%", "%%", "%T", "%v", "%w", "%v")

func (m *Machine) sprintf(args []Value) Value {
	format, known := AsString(args[0])
	if !known {
		return unknown(m.CauseOf(args[0]))
	}
	// Package fmt would name the analyzer's own types, so %T is answered here.
	args = slices.Clone(args[1:])
	verbs := strings.Split(strings.ReplaceAll(format, "%%", ""), "%")[1:]
	for i, verb := range verbs {
		if !strings.HasPrefix(strings.TrimLeft(verb, verbFlags), "T") {
			continue
		}
		if verb[0] != 'T' || i >= len(args) || strings.ContainsAny(format, "*[") {
			return unknown(m.unmodelled("a %T with flags or indexes"))
		}
		args[i] = m.typeName(m.TypeOf(args[i]))
	}
	width, longest := 0, 0
	for _, arg := range args {
		text, _ := AsString(arg)
		longest = max(longest, len(text))
	}
	for _, verb := range verbs {
		if flags := verb[:len(verb)-len(strings.TrimLeft(verb, verbFlags))]; len(flags) > 4 || strings.Contains(flags, "*") {
			width += maxWidth + longest
		} else if strings.Contains(flags, "[") {
			width += longest
		}
	}
	m.checkSize(width)
	m.work(len(format) / 8)
	format = plainVerbs.Replace(format)
	return m.format(args, func(operands []any) string { return fmt.Sprintf(format, operands...) })
}

func (m *Machine) format(args []Value, print func([]any) string) Value {
	operands := make([]any, len(args))
	var undecided *Cause
	for i, arg := range args {
		operand, cause := m.operand(arg)
		operands[i], undecided = operand, cmp.Or(undecided, cause)
	}
	if undecided != nil {
		return unknown(undecided)
	}
	return m.fromHost(print(operands))
}

// A stringer is an operand with a String or Error method.
type stringer struct {
	text  string
	plain any
}

func (s stringer) Format(f fmt.State, verb rune) {
	operand := s.plain
	if strings.ContainsRune("vsqxX", verb) {
		operand = s.text
	}
	_, _ = fmt.Fprintf(f, fmt.FormatString(f, verb), operand)
}

// operand returns what package fmt must be given to print v as the program would.
func (m *Machine) operand(v Value) (operand any, cause *Cause) {
	m.descend()
	defer func() { m.depth-- }()
	if s, ok := v.(Scalar); ok {
		m.spend(hostLength(s))
		operand = plain(s)
	}
	if t := m.TypeOf(v).Base(); t != nil && t.Package != "" && !isNil(v) {
		if method := cmp.Or(m.Method(v, "Error"), m.Method(v, "String")); method != nil {
			result := m.Call(method)
			if text, known := AsString(result); known {
				return stringer{text, operand}, nil
			}
			return nil, m.CauseOf(result)
		} else if t.kind == opaqueKind {
			return nil, m.causeOfType(t)
		}
	}
	if n, ok := v.(Nil); ok && n.typ.is(sliceKind) {
		v = m.asSlice(n)
	} else if ok && n.typ.is(mapKind) {
		return map[int]int(nil), nil
	}
	switch v := v.(type) {
	case Scalar, Nil:
		return operand, nil
	case Slice:
		if v.typ.Elem().under() == basicTypes["byte"] {
			text := m.stringOf(v, stringType)
			if s, known := AsString(text); known {
				return []byte(s), nil
			}
			return nil, m.CauseOf(text)
		}
		m.spend(len(v.cells) * cellSize)
		list := make([]any, len(v.cells))
		for i := range v.cells {
			if list[i], cause = m.operand(m.load(&v.cells[i])); cause != nil {
				return nil, cause
			}
		}
		return list, v.unknownLen
	case *Unknown:
		return nil, v.Cause
	}
	return nil, m.unmodelled("the formatting of a composite value")
}

func hostLength(s Scalar) int {
	text, _ := AsString(s)
	return len(text)
}

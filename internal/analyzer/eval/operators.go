package eval

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// untypedRune marks a rune literal, which is a rune unless its context says otherwise.
var untypedRune = &Type{Name: "int32", kind: basicKind, basic: types.Typ[types.Int32]}

func (s Scalar) isTyped() bool { return s.typ != nil && s.typ != untypedRune }

func (m *Machine) unary(e *ast.UnaryExpr) Value {
	if e.Op == token.AND {
		return m.addressOf(m.ref(e.X))
	}
	v := m.eval(e.X)
	x, ok := v.(Scalar)
	switch {
	case e.Op == token.ARROW:
		return unknown(m.unmodelled("a value from a channel"))
	case ok && e.Op == token.NOT && x.Kind() == constant.Bool:
		return typedBool(truth(!IsTrue(v)), x.typ)
	case ok && (e.Op == token.ADD || e.Op == token.SUB) && isNumber(x), ok && e.Op == token.XOR && x.Kind() == constant.Int:
		return m.number(constant.UnaryOp(e.Op, x.constant(), 0), x.typ)
	}
	return unknown(m.CauseOf(v))
}

func (m *Machine) addressOf(cell *Cell) Value {
	// The address of a skipped literal is as good as its value.
	if u, ok := cell.value.(*Unknown); ok && u.nonNil && u.typ != nil && u.typ.Name != "" {
		return &Unknown{Cause: u.Cause, typ: &Type{kind: pointerKind, elem: u.typ}, nonNil: true}
	}
	m.spend(cellSize)
	return m.pointerToCell(cell)
}

// truth returns a boolean's value, or why it is not known.
func (m *Machine) truth(v Value) (bool, *Cause) {
	if value, known := AsBool(v); known {
		return value, nil
	}
	return false, m.CauseOf(v)
}

// logical evaluates && and ||.
func (m *Machine) logical(e *ast.BinaryExpr) Value {
	decisive := e.Op == token.LOR
	left, cause := m.truth(m.eval(e.X))
	if cause == nil && left == decisive {
		return Bool(left)
	} else if cause == nil {
		return m.eval(e.Y)
	}
	var result Value = unknown(cause)
	m.Conditionally(cause, func() {
		if right, cause := m.truth(m.eval(e.Y)); cause == nil && right == decisive {
			result = Bool(right)
		}
	})
	return result
}

// sum evaluates a + b + c + ..., and joins strings at once: generated code has thousands in a row.
func (m *Machine) sum(e *ast.BinaryExpr) Value {
	var operands []ast.Expr
	first := ast.Expr(e)
	for ok := true; ok && e.Op == token.ADD; e, ok = first.(*ast.BinaryExpr) {
		first, operands = e.X, append(operands, e.Y)
	}
	total := m.eval(first)
	var pending []string
	var t *Type
	flush := func() {
		if pending != nil {
			total, pending = m.binary(token.ADD, total, Scalar{str(strings.Join(pending, "")), t}), nil
		}
	}
	size := 0
	for _, operand := range slices.Backward(operands) {
		v := m.eval(operand)
		if text, ok := AsString(v); ok {
			size += len(text)
			m.checkSize(size)
			pending, t = append(pending, text), cmp.Or(t, v.(Scalar).typ)
			continue
		}
		flush()
		total = m.binary(token.ADD, total, v)
	}
	flush()
	return total
}

func (m *Machine) binary(op token.Token, a, b Value) Value {
	if op == token.EQL || op == token.NEQ {
		same, cause := m.equal(a, b)
		if cause != nil {
			return unknown(cause)
		}
		return Bool(same == (op == token.EQL))
	}
	x, xKnown := a.(Scalar)
	y, yKnown := b.(Scalar)
	if xKnown && yKnown {
		if v := m.arithmetic(op, x, y); v != nil {
			return v
		}
	}
	if op == token.ADD {
		return &Unknown{Cause: m.CauseOf(a, b), ending: endingOf(b)}
	}
	return unknown(m.CauseOf(a, b))
}

// arithmetic applies an operator other than == and !=. It returns nil if the operands do not suit it.
func (m *Machine) arithmetic(op token.Token, x, y Scalar) Value {
	t := x.typ
	if t == nil || t == untypedRune && y.typ != nil {
		t = y.typ
	}
	texts := x.Kind() == constant.String && y.Kind() == constant.String
	integers := x.Kind() == constant.Int && y.Kind() == constant.Int
	if !texts && (!isNumber(x) || !isNumber(y)) {
		return nil
	}
	switch op {
	case token.LSS, token.LEQ, token.GTR, token.GEQ:
		m.scan(x)
		return Bool(constant.Compare(x.constant(), op, y.constant()))
	case token.SHL, token.SHR:
		if n, ok := asInt(y); ok && n >= 0 && x.Kind() == constant.Int {
			return m.number(constant.Shift(x.constant(), op, uint(min(n, 1024))), x.typ)
		} else if ok && n < 0 {
			return m.abort("a number is shifted by a negative count")
		}
		return nil
	case token.ADD:
		if texts {
			s, u := textOf(x), textOf(y)
			m.spend(len(s) + len(u))
			return Scalar{str(s + u), t}
		}
	case token.SUB, token.MUL, token.QUO:
	case token.REM, token.AND, token.OR, token.XOR, token.AND_NOT:
		if !integers {
			return nil
		}
	default:
		return nil
	}
	switch {
	case texts:
		return nil
	case (op == token.QUO || op == token.REM) && constant.Sign(y.constant()) == 0:
		return m.abort("a number is divided by zero")
	case t != nil && t.is(opaqueKind):
		return unknown(m.causeOfType(t))
	case op == token.QUO && integers:
		op = token.QUO_ASSIGN // This is how package constant spells integer division.
	}
	if t.is(basicKind) && y.typ == nil && !integers {
		y, _ = m.number(y.datum, t).(Scalar) // A constant is rounded before it is used.
	}
	if y.datum == nil || op == token.QUO && constant.Sign(y.constant()) == 0 {
		return nil
	}
	return m.number(constant.BinaryOp(x.constant(), op, y.constant()), t)
}

// scan counts the work of reading through a long string.
func (m *Machine) scan(v Value) {
	if s, ok := AsString(v); ok && len(s) > 256 {
		m.work(len(s) / 256)
	}
}

var sizes = types.SizesFor("gc", "amd64")

// number returns v as a value of type t: rounded, or wrapped around, if t is numeric.
func (m *Machine) number(d datum, t *Type) Value {
	if b, isBool := d.(truth); isBool {
		return typedBool(b, t)
	} else if _, isString := d.(str); isString {
		return Scalar{d, t}
	}
	v, basic := d.(constant.Value), t.under().basic
	switch {
	case v.Kind() == constant.Unknown || v.Kind() == constant.Int && constant.BitLen(v) > 2048:
		return unknown(m.unmodelled("a number that is too large"))
	case basic == nil || v.Kind() != constant.Int && v.Kind() != constant.Float:
	case basic.Info()&types.IsFloat != 0:
		f, _ := constant.Float64Val(v)
		if basic.Kind() == types.Float32 {
			f = float64(float32(f))
		}
		if v = constant.ToFloat(constant.MakeFloat64(f)); v.Kind() == constant.Unknown {
			return unknown(m.unmodelled("a number that is too large"))
		}
	case basic.Info()&types.IsInteger != 0:
		if v.Kind() == constant.Float {
			f, _ := constant.Float64Val(v)
			v = constant.MakeInt64(int64(f))
		}
		v = wrap(v, basic)
		if t == intType {
			n, _ := constant.Int64Val(v)
			return Int(int(n))
		}
	}
	return Scalar{v, t}
}

func wrap(v constant.Value, t *types.Basic) constant.Value {
	if n, exact := constant.Int64Val(v); exact && n >= 0 && n < 128 {
		return v
	}
	n, exact := constant.Int64Val(v)
	if !exact {
		low, _ := constant.Uint64Val(constant.BinaryOp(v, token.AND, constant.MakeUint64(1<<64-1)))
		n = int64(low)
	}
	unused := 64 - 8*sizes.Sizeof(t)
	if t.Info()&types.IsUnsigned != 0 {
		return constant.MakeUint64(uint64(n) << unused >> unused)
	}
	return constant.MakeInt64(n << unused >> unused)
}

// equal reports whether a == b, or why that is not known. It also compares
// maps, slices and functions, by identity.
func (m *Machine) equal(a, b Value) (bool, *Cause) {
	if _, ok := b.(*Unknown); ok || isNil(a) {
		a, b = b, a
	}
	switch x := a.(type) {
	case *Unknown:
		if (x.nonNil || x.isNil) && isNil(b) {
			return x.isNil, nil
		}
		m.cfg.EnvProbe.meet(x.Cause, b)
		return false, x.Cause
	case Nil:
		y, ok := b.(Nil)
		return ok && (x.boxed == y.boxed || x.typ != nil && y.typ != nil) && m.sameType(x, y), nil
	case Scalar:
		y, ok := b.(Scalar)
		if !ok || x.Kind() != y.Kind() && (!isNumber(x) || !isNumber(y)) {
			return false, nil
		}
		if x.typ != y.typ && x.isTyped() && y.isTyped() && !m.sameType(x, y) {
			return false, nil
		}
		if text, isString := x.asString(); isString {
			m.scan(a)
			return text == textOf(b), nil
		}
		return constant.Compare(x.constant(), token.EQL, y.constant()), nil
	case Slice:
		y, ok := b.(Slice)
		if isNil(b) && !hasCertainElement(x) {
			return false, x.unknownLen
		} else if !x.typ.is(arrayKind) {
			return ok && len(x.cells) == len(y.cells) && x.unknownLen == y.unknownLen && x.open == y.open &&
				(len(x.cells) == 0 || &x.cells[0] == &y.cells[0]), nil
		}
	case Map:
		y, ok := b.(Map)
		return ok && x.table == y.table, nil
	case *Func:
		y, ok := b.(*Func)
		return ok && (x == y || x.Decl != nil && x.Decl == y.Decl && x.recv == nil && x.typeArgs == nil && y.typeArgs == nil), nil
	case Pointer, Bytes:
		return a == b, nil
	case Host:
		if t, ok := x.Value.(*Type); ok {
			y, _ := b.(Host)
			u, isType := y.Value.(*Type)
			if same, sure := m.identical(t, u); sure || !isType {
				return same, nil
			}
			return false, m.causeOfType(t)
		}
		return isNil(a) == isNil(b) && a == b, nil
	case *Struct:
	default:
		return false, m.CauseOf()
	}
	return m.equalParts(a, b)
}

func hasCertainElement(s Slice) bool { return len(s.cells) > 0 && s.cells[0].condition() == nil }

func (m *Machine) equalParts(a, b Value) (bool, *Cause) {
	m.descend()
	defer m.ascend()
	if !hasParts(b) || partCount(a) != partCount(b) || !m.sameType(a, b) {
		return false, nil
	}
	var undecided *Cause
	for i := range partCount(a) {
		if isUnsetPart(a, i) && isUnsetPart(b, i) {
			continue
		}
		same, cause := m.equal(m.load(partToRead(a, i)), m.load(partToRead(b, i)))
		if !same && cause == nil {
			return false, nil
		}
		undecided = cmp.Or(undecided, cause)
	}
	return undecided == nil, undecided
}

// isUncomparable reports whether v is a slice, a map or a function, or holds one. In an interface, it panics when it is compared or hashed.
func isUncomparable(v Value) bool {
	switch v := v.(type) {
	case Map, Bytes, *Func:
		return true
	case Slice:
		if !v.typ.is(arrayKind) {
			return true
		}
	}
	for i := range partCount(v) {
		if !isUnsetPart(v, i) && isUncomparable(partToRead(v, i).value) {
			return true
		}
	}
	return false
}

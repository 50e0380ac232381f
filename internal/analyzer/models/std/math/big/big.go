package big

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

// A number holds a real one that never changes. Arithmetic is left out.

type RoundingMode byte

const (
	ToNearestEven RoundingMode = iota
	ToNearestAway
	ToZero
	AwayFromZero
	ToNegativeInf
	ToPositiveInf
)

func (m RoundingMode) String() string {
	return [...]string{"ToNearestEven", "ToNearestAway", "ToZero", "AwayFromZero", "ToNegativeInf", "ToPositiveInf"}[m]
}

type Accuracy int8

const (
	Below Accuracy = iota - 1
	Exact
	Above
)

func (a Accuracy) String() string { return [...]string{"Below", "Exact", "Above"}[a-Below] }

type realFloat interface {
	Compare(realFloat) int
	Float64() (float64, Accuracy)
	Int64() (int64, Accuracy)
	IsInt() bool
	Mode() RoundingMode
	Prec() uint
	Sign() int
	Text(format byte, digits int) string
}

func floatOf(f float64, precision uint, mode RoundingMode) realFloat  { panic("native") }
func floatOfInt(n int64, precision uint, mode RoundingMode) realFloat { panic("native") }

func parseFloat(text string, base int, precision uint, mode RoundingMode) (realFloat, int, error) {
	panic("native")
}

type Float struct {
	held      realFloat
	precision uint
	mode      RoundingMode
}

func NewFloat(f float64) *Float { return new(Float).SetFloat64(f) }

func ParseFloat(text string, base int, precision uint, mode RoundingMode) (*Float, int, error) {
	held, base, err := parseFloat(text, base, precision, mode)
	if err != nil {
		return nil, base, err
	}
	return new(Float).hold(held), base, nil
}

func (f *Float) hold(held realFloat) *Float {
	*f = Float{held, held.Prec(), held.Mode()}
	return f
}

func (f *Float) value() realFloat {
	if f.held == nil {
		return floatOfInt(0, 0, 0)
	}
	return f.held
}

func (f *Float) SetFloat64(v float64) *Float { return f.hold(floatOf(v, f.precision, f.mode)) }
func (f *Float) SetInt64(n int64) *Float     { return f.hold(floatOfInt(n, f.precision, f.mode)) }

func (f *Float) SetString(text string) (*Float, bool) {
	held, _, err := parseFloat(text, 0, f.precision, f.mode)
	if err != nil {
		intrinsic.Escape(f, "a number that failed to parse")
		return nil, false
	}
	return f.hold(held), true
}

func (f *Float) Cmp(g *Float) int                    { return f.value().Compare(g.value()) }
func (f *Float) Float64() (float64, Accuracy)        { return f.value().Float64() }
func (f *Float) Int64() (int64, Accuracy)            { return f.value().Int64() }
func (f *Float) IsInt() bool                         { return f.value().IsInt() }
func (f *Float) Sign() int                           { return f.value().Sign() }
func (f *Float) String() string                      { return f.Text('g', 10) }
func (f *Float) Text(format byte, digits int) string { return f.value().Text(format, digits) }
func (f *Float) MarshalText() ([]byte, error)        { return []byte(f.Text('g', -1)), nil }

type realInt interface {
	Compare(realInt) int
	Int64() int64
	IsInt64() bool
	Sign() int
	Text(base int) string
}

func intOf(n int64) realInt                          { panic("native") }
func parseInt(text string, base int) (realInt, bool) { panic("native") }

type Int struct{ held realInt }

func NewInt(n int64) *Int { return new(Int).SetInt64(n) }

func (n *Int) value() realInt {
	if n.held == nil {
		return intOf(0)
	}
	return n.held
}

func (n *Int) SetInt64(v int64) *Int {
	n.held = intOf(v)
	return n
}

func (n *Int) SetString(text string, base int) (*Int, bool) {
	held, ok := parseInt(text, base)
	if !ok {
		intrinsic.Escape(n, "a number that failed to parse")
		return nil, false
	}
	n.held = held
	return n, true
}

func (n *Int) Cmp(m *Int) int               { return n.value().Compare(m.value()) }
func (n *Int) Int64() int64                 { return n.value().Int64() }
func (n *Int) IsInt64() bool                { return n.value().IsInt64() }
func (n *Int) Sign() int                    { return n.value().Sign() }
func (n *Int) String() string               { return n.Text(10) }
func (n *Int) Text(base int) string         { return n.value().Text(base) }
func (n *Int) MarshalJSON() ([]byte, error) { return []byte(n.String()), nil }
func (n *Int) MarshalText() ([]byte, error) { return n.MarshalJSON() }

// Package fmt prints a number through these, and not through String.

func (f *Float) Format(state fmt.State, _ rune) {
	intrinsic.Escape(state, "a number that is formatted")
}
func (n *Int) Format(state fmt.State, _ rune) { intrinsic.Escape(state, "a number that is formatted") }

package calls

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"strconv"
	"strings"
	"time"
)

type (
	loud   string
	level  uint8
	route  []string
	fault  struct{ code int }
	node   struct{ next *node }
	custom int

	box[T any] struct{ Item T }

	inner  struct{ Level level }
	record struct {
		inner
		Name   loud
		hidden loud
		Any    any
		Tags   map[tier]level
		Next   *node
		Raw    []byte
	}
)

func (l loud) String() string     { return strings.ToUpper(string(l)) }
func (l level) String() string    { return "L" + strconv.Itoa(int(l)) }
func (r route) String() string    { return "/" + strings.Join(r, "/") }
func (f fault) Error() string     { return "fault " + strconv.Itoa(f.code) }
func (f fault) String() string    { return "not this" }
func (c custom) GoString() string { return "custom!" }
func (c custom) String(int) bool  { return false }

func (n *node) String() string {
	if n == nil {
		return "end"
	}
	return "node " + n.next.String()
}

func operand() any {
	return pick[any](
		nil, true, -below(300), int8(-3), uint16(below(900)), uint8(65), 'é', 2.5, float32(0.1), 1e21, text(),
		tier(word()), loud(word()), level(below(9)), route(nil), route{"a", word()}, fault{1}, &fault{2}, (*fault)(nil), custom(3),
		(*node)(nil), []byte(word()), []byte(nil), [2]byte{1, 2}, []string{word(), word()}, []int(nil), tiers{"ga"}, []any{nil, 1, loud("x")},
		[]loud{"a"}, []error{fault{3}}, map[string]int{"b": 1, "a": 2}, map[int]bool(nil), map[bool]tier{true: "t", false: "f"},
		record{inner{1}, "n", "h", word(), map[tier]level{"ga": 2}, nil, nil}, &pair{1, 2}, &[]int{1}, box[tier]{"ga"}, struct{}{},
		time.Duration(below(5000)),
	)
}

func fmtCalls() {
	for range 30 {
		v := operand()
		show(fmt.Sprintf("%v|%+v|%#v|%T", v, v, v, v))
		show(fmt.Sprint(v, operand(), operand()), fmt.Sprintln(v, operand()))
		// Such a verb prints the address of what a method does not print.
		if strings.ContainsAny(fmt.Sprintf("%T", v), "*") || reflect.TypeOf(v) == reflect.TypeFor[record]() {
			continue
		}
		format := "%" + pick("", "", "-6", "06", "+", ".1", "8.2", " ", "#") + pick("v", "s", "d", "q", "x", "X", "t", "f", "g", "c", "U", "b")
		show(format, fmt.Sprintf(format, v))
	}
	show(fmt.Sprintf("%[2]s %[1]d %[2]T %-8T| 100%%", 1, loud("a"), 2), fmt.Sprintf("%*d|%.*f", below(5), 7, below(3), 1.25))
	show(fmt.Sprintf("%s %d", "missing"), fmt.Sprintf("%d", 1, "extra"), fmt.Sprintf("%[3]d %", 1), fmt.Sprintf("%s", &node{&node{}}))
	var b strings.Builder
	show(fmt.Fprintf(&b, "%3s", word()))
	show(fmt.Fprint(&b, 1, 2))
	show(fmt.Fprintln(&b, loud("a")))
	show(b.String(), string(fmt.Appendf([]byte("a"), "%d", below(9))), reflect.TypeOf(&b))
}

type (
	many     []error
	likeEOF  struct{}
	wrapping struct{ cause error }
)

func (m many) Error() string        { return "many" }
func (m many) Unwrap() []error      { return m }
func (likeEOF) Error() string       { return "like EOF" }
func (likeEOF) Is(e error) bool     { return e == io.EOF }
func (w *wrapping) Error() string   { return "wrapping" }
func (w *wrapping) Unwrap() error   { return w.cause }
func (w *wrapping) Temporary() bool { return true }

var errOwn = errors.New("own")

func someError(depth int) error {
	_, syntax := strconv.Atoi("x")
	if depth == 0 {
		return pick[error](errOwn, errors.New("own"), io.EOF, fault{1}, &fault{1}, likeEOF{}, syntax, errors.ErrUnsupported)
	}
	a, b := someError(below(depth)), someError(below(depth))
	return pick[error](fmt.Errorf("at %d: %w", depth, a), fmt.Errorf("%v", a), fmt.Errorf("%[2]w and %[1]w", a, b), errors.Join(a, nil, b), many{a, b}, &wrapping{a})
}

func errorCalls() {
	for range 6 {
		err := someError(below(4))
		show(err, errors.Unwrap(err), errors.Is(err, errOwn), errors.Is(err, io.EOF), errors.Is(err, fault{1}), errors.Is(err, strconv.ErrSyntax))
		show(errors.Is(err, err), errors.Is(err, nil), errors.Is(nil, err), errors.Is(err, fs.ErrNotExist))
		var (
			value     fault
			pointer   *fault
			number    *strconv.NumError
			temporary interface{ Temporary() bool }
		)
		show(errors.As(err, &value), errors.As(err, &pointer), errors.As(err, &temporary), value.code, pointer == nil)
		if errors.As(err, &number) {
			show(number.Func, number.Num, number.Err)
		}
		show(asType(err))
	}
	show(errors.Join(), errors.Join(nil, nil), errors.Is(nil, nil), errors.Unwrap(fmt.Errorf("%w", nil)), fmt.Errorf("%w", nil))
}

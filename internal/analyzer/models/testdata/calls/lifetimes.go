package calls

import "reflect"

// The evaluator uses a block's variables again once it ends, and lets copies of a struct share their
// cells. These calls hold on to each such part, run other code over it, and then look at it.

type counter struct {
	n     int
	label string
}

type tally counter

func (c *counter) add(n int) *counter {
	c.n += n
	return c
}

func (c counter) with(label string) counter {
	c.label = label
	return c
}

func lifetimeCalls() {
	variablesThatOutliveBlocks()
	typesThatOutliveBlocks()
	operandsThatOutliveCalls()
	copiesOfStructs()
	convertedStructs()
	yieldThatOutlivesItsLoop()
}

// churn makes variables, operands and calls that end at once.
func churn(depth int) int {
	a, b, c := word(), below(9), word()
	if depth > 0 {
		d := churn(depth - 1)
		b += d
	}
	return len(a+c) + b
}

func addressOf(n int) *int { return &n }

func addedTo(n int) *counter {
	var c counter
	return c.add(n)
}

func adder(n int) func(int) *counter {
	c := counter{n: n}
	return c.add
}

func closureOver(n int) func() int {
	before := word()
	return func() int {
		n++
		return n + len(before)
	}
}

func variablesThatOutliveBlocks() {
	var pointers []*int
	var counters []*counter
	var closures []func() int
	for i, n := range numbers(3) {
		local := n
		pointers = append(pointers, &local, addressOf(i))
		counters = append(counters, addedTo(n), adder(i)(churn(1)))
		closures = append(closures, closureOver(n))
	}
	for i := 0; i < 3; i++ {
		closures = append(closures, func() int { return i })
	}
	churn(4)
	for i, p := range pointers {
		show(*p, *counters[i], closures[i](), closures[i]())
	}
}

func typesThatOutliveBlocks() {
	var named, literal, function any
	{
		const size = 3
		type row [size]int
		named = new(row)
	}
	{
		const size = 4
		literal = []func([size]int){}
	}
	{
		const size = 5
		function = func([size]int) {}
	}
	churn(4)
	show(reflect.TypeOf(named).Elem().Len(), reflect.TypeOf(literal).Elem().In(0).Len(), reflect.TypeOf(function).In(0).Len())
}

func twoResults() (int, string) { return below(9), word() }

func operandsThatOutliveCalls() {
	defer show(below(9), word())
	first, second := twoResults()
	show(below(9), churn(2), word(), churn(3), first, second)
}

func copiesOfStructs() {
	a := counter{n: below(9), label: word()}
	b, c := a, a.with("c")
	converted := tally(a)
	a.n++
	b.label = "b"
	converted.n = -1
	show(a, b, c, converted)

	d := counter{n: below(9)}
	e := tally(d)
	d.label = "d"
	show(d, e)

	var f counter
	view := (*tally)(&f)
	g := tally(f)
	f.label = "f"
	show(f, *view, g)
}

func convertedStructs() {
	c := counter{label: "before"}
	relabel := func(label string) int {
		c.label = label
		return 0
	}
	labelOf := func(t tally, _ int) string { return t.label }
	converted := func() tally { return tally(c) }
	show(labelOf(tally(c), relabel("after")))
	show(labelOf(converted(), relabel("too late")))
}

func yieldThatOutlivesItsLoop() {
	var saved func(string) bool
	failing := func(yield func(string) bool) {
		saved = yield
		panic("early")
	}
	showPanic(func() {
		prefix := word()
		for s := range failing {
			show(prefix + s)
		}
	})
	churn(3)
	saved("late")
}

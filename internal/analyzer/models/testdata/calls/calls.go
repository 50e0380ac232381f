// Package calls uses every modelled function of the standard library with seeded
// inputs. The test runs it both compiled and in the evaluator, and compares what it shows.
package calls

import "fmt"

var (
	state uint64
	shown []string
	// OnShow, if set, is called for each line that is shown.
	OnShow func()
)

// Groups are the parts that can be run.
var Groups = map[string]func(){
	"slices": slicesCalls, "sort": sortCalls, "maps": mapsCalls, "sync": syncCalls,
	"strings": stringsCalls, "bytes": bytesCalls, "readers": readerCalls, "numbers": numberCalls, "paths": pathCalls, "time": timeCalls,
	"fmt": fmtCalls, "errors": errorCalls, "reflect": reflectCalls,
	"decode": decodeCalls, "encode": encodeCalls, "template": templateCalls, "embed": embedCalls, "process": processCalls,
	"lifetimes": lifetimeCalls,
}

// Run returns what a group shows.
func Run(group string, seed int) []string {
	state, shown = uint64(seed)*7919+1, nil
	Groups[group]()
	return shown
}

func show(values ...any) {
	if shown = append(shown, fmt.Sprintf("%#v", fmt.Sprintln(values...))); OnShow != nil {
		OnShow()
	}
}

// showPanic shows whether f panics.
func showPanic(f func()) {
	defer func() { show("panics:", recover() != nil) }()
	f()
}

// below returns a number from 0 to n-1.
func below(n int) int {
	state = state*6364136223846793005 + 1442695040888963407
	return int(state >> 33 % uint64(n))
}

func pick[T any](choices ...T) T { return choices[below(len(choices))] }

func word() string { return pick("", "a", "b", "ab", "Room", "x_y", " ", "é", "7", ",", "\n", "<&>") }

func text() (s string) {
	for range below(7) {
		s += word()
	}
	return s
}

// A tier is a named type, so that an untyped constant has to take it on.
type tier string

type tiers []tier

// someTiers returns a slice that may have room to spare, and all of its array.
func someTiers(least int) (s, array tiers) {
	n := least + below(6)
	array = make(tiers, n+pick(0, 0, 1, 4))
	for i := range array {
		array[i] = pick[tier]("ga", "beta", "alpha", "old")
	}
	return array[:n], array
}

func numbers(n int) (list []int) {
	for range n {
		list = append(list, below(9))
	}
	return list
}

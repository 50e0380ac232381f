package eval

import (
	"context"
	"fmt"
)

// The limits of one evaluation.
const (
	maxSteps  = 40_000_000
	maxDepth  = 20_000
	maxMemory = 256 << 20
	maxValue  = 32 << 20 // of one string, slice or map

	maxCells = maxValue / cellSize

	// What a cell, a step of provenance and a closure are reckoned to take.
	cellSize, stepSize, closureSize = 64, 96, 512
)

// A budget counts what an evaluation uses, and halts it at a limit or when its context is done.
type budget struct {
	ctx context.Context
	// nextCheck is the step at which the limit and the context are looked at again.
	steps, nextCheck int
	depth, memory    int

	// isolated says that a part with its own budget is being evaluated.
	isolated bool
	// wastedSteps are those allowed to the parts that were given up, and keptMemory is what the others allocated.
	wastedSteps, keptMemory int
}

func (b *budget) exhaust(format string, limit int) {
	panic(halt{cause: &Cause{Why: Exhausted, Subject: fmt.Sprintf(format, limit)}})
}

// tick counts a step.
func (b *budget) tick() {
	if b.steps++; b.steps > b.nextCheck {
		b.check()
	}
}

// work counts many steps at once.
func (b *budget) work(steps int) {
	if b.steps += steps; b.steps > b.nextCheck {
		b.check()
	}
}

// check looks at the limits and at the context.
func (b *budget) check() {
	if b.steps > maxSteps {
		b.exhaust("the code takes more than %d million steps", maxSteps/1_000_000)
	} else if b.depth > maxDepth {
		b.exhaust("calls and expressions nest more than %d deep", maxDepth)
	}
	b.nextCheck = min(b.steps+1<<16, maxSteps)
	must(0, b.ctx.Err())
}

// descend counts a step and a level of nesting, until ascend is called.
func (b *budget) descend() {
	b.steps++
	if b.depth++; b.depth > maxDepth || b.steps > b.nextCheck {
		b.check()
	}
}

func (b *budget) ascend() { b.depth-- }

const tooLargeFormat = "one value takes more than %d MiB"

// checkSize halts the evaluation if one value has grown too large.
func (b *budget) checkSize(bytes int) {
	if bytes > maxValue {
		b.exhaust(tooLargeFormat, maxValue>>20)
	}
}

// tooLarge is the cause for a value that is not made. Unless it grew step by
// step, evaluation goes on without it, as a program may well have large buffers.
func (m *Machine) tooLarge() *Cause {
	return &Cause{Why: Exhausted, Node: m.Here(), Subject: fmt.Sprintf(tooLargeFormat, maxValue>>20)}
}

// spend counts bytes before they are allocated.
func (b *budget) spend(bytes int) {
	b.checkSize(bytes)
	if b.memory += bytes; b.memory > maxMemory {
		b.exhaust("the code allocates more than %d MiB", maxMemory>>20)
	}
}

// Steps returns how much work the evaluation has done.
func (b *budget) Steps() int { return b.steps }

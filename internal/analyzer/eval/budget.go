package eval

import (
	"fmt"
	"math"
)

// The limits of one evaluation.
const (
	maxSteps  = 40_000_000
	maxDepth  = 20_000
	maxMemory = 256 << 20
	maxValue  = 32 << 20 // of one string, slice or map

	maxCells = maxValue / cellSize

	// What a cell, a step of history and a closure are reckoned to take.
	cellSize, stepSize, closureSize = 64, 96, 512
	// never is the birth time of a cell that no doubt concerns.
	never = math.MaxInt
)

func (m *Machine) exhaust(format string, limit int) {
	panic(halt{cause: &Cause{Why: Exhausted, Node: m.Here(), Subject: fmt.Sprintf(format, limit)}})
}

// tick counts a step.
func (m *Machine) tick() {
	if m.steps++; m.steps > m.nextCheck {
		m.work(0)
	}
}

// work counts many steps at once.
func (m *Machine) work(steps int) {
	if m.steps += steps; m.steps > maxSteps {
		m.exhaust("the code takes more than %d million steps", maxSteps/1_000_000)
	}
	m.nextCheck = m.steps + 1<<16
	must(0, m.ctx.Err())
}

// descend counts a step and a level of nesting, which the caller takes off m.depth again.
func (m *Machine) descend() {
	m.tick()
	if m.depth++; m.depth > maxDepth {
		m.exhaust("calls and expressions nest more than %d deep", maxDepth)
	}
}

func (m *Machine) checkSize(bytes int) {
	if bytes > maxValue {
		panic(halt{cause: m.tooLarge()})
	}
}

// tooLarge is the cause for a value that is not made. Unless it grew step by
// step, evaluation goes on without it, as a program may well have large buffers.
func (m *Machine) tooLarge() *Cause {
	return &Cause{Why: Exhausted, Node: m.Here(), Subject: fmt.Sprintf("one value takes more than %d MiB", maxValue>>20)}
}

// spend counts bytes before they are allocated.
func (m *Machine) spend(bytes int) {
	m.checkSize(bytes)
	if m.memory += bytes; m.memory > maxMemory {
		m.exhaust("the code allocates more than %d MiB", maxMemory>>20)
	}
}

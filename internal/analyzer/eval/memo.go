package eval

import (
	"go/ast"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A memo has the answers to questions that come again and again, and whose answers do not change.
type memo struct {
	// describedFields has each reflect.StructField that was asked for.
	describedFields map[fieldKey]Value
	// implemented has the pairs of a type and an interface that the type's own methods implement.
	implemented map[[2]*Type]bool
	// nativeOf has the native of each of the models' functions, or nil.
	nativeOf map[*load.Decl]Native
	// idleAt has, for a function, the count of changes at which a call with unknown arguments changed nothing.
	idleAt map[*ast.BlockStmt]int
	// shared has the sharedNames of functions.
	shared map[*ast.BlockStmt]map[string]bool
	// recovers says of the texts of deferred functions whether they mention recover.
	recovers map[load.Span]bool
	// recentNames has the cells of names that are not local, and recentLiterals the values of basic literals.
	recentNames    cache[fileName, *Cell]
	recentLiterals cache[typedLiteral, Value]
}

// A typedLiteral is the text of a basic literal, and the type that it gets.
type typedLiteral struct {
	text string
	typ  *Type
}

func (l typedLiteral) hash() (hash int) {
	for _, c := range []byte(l.text[:min(len(l.text), 12)]) {
		hash = (hash*31 + int(c)) & 0xFFFFF
	}
	return hash + len(l.text)*67
}

type fieldKey struct {
	typ   *Type
	index int
}

func newMemo() memo {
	return memo{
		describedFields: map[fieldKey]Value{}, implemented: map[[2]*Type]bool{}, recovers: map[load.Span]bool{},
		nativeOf: map[*load.Decl]Native{}, idleAt: map[*ast.BlockStmt]int{}, shared: map[*ast.BlockStmt]map[string]bool{},
	}
}

func (mo *memo) sharedIn(body *ast.BlockStmt) map[string]bool {
	if mo.shared[body] == nil {
		mo.shared[body] = sharedNames(body)
	}
	return mo.shared[body]
}

// A cache has the answers to recent questions, each in the slot of its hash.
// Most code runs once, and a map that kept every answer would cost more than it saves.
type cache[Question comparable, Answer any] [1 << 12]struct {
	question Question
	answer   Answer
}

// get returns the answer to a question, or the zero value.
func (c *cache[Question, Answer]) get(q Question, hash int) (answer Answer) {
	if slot := &c[hash%len(c)]; slot.question == q {
		return slot.answer
	}
	return answer
}

func (c *cache[Question, Answer]) put(q Question, hash int, answer Answer) {
	slot := &c[hash%len(c)]
	slot.question, slot.answer = q, answer
}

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
}

type fieldKey struct {
	typ   *Type
	index int
}

func newMemo() memo {
	return memo{map[fieldKey]Value{}, map[[2]*Type]bool{}, map[*load.Decl]Native{}, map[*ast.BlockStmt]int{}}
}

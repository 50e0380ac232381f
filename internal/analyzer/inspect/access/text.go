package access

import (
	"bytes"
	"go/token"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// Parsing is most of this package's work. This file avoids some of it, and moves some to other cores.

// parameters returns the text of each parameter of a plain function, or nil if that takes a parser.
func parameters(decl *load.Decl) [][]byte {
	if decl.Tok != token.FUNC || decl.Receiver != "" || decl.IsGeneric() {
		return nil
	}
	_, rest, _ := bytes.Cut(decl.Text(), []byte("("))
	list, _, _ := bytes.Cut(rest, []byte(")"))
	if bytes.ContainsAny(list, "([/;") {
		return nil
	}
	return bytes.Split(list, []byte(","))
}

// isUnused reports whether a function has a parameter's name nowhere else. Generated code has thousands of such functions.
func isUnused(decl *load.Decl, parameter []byte) bool {
	words := bytes.Fields(parameter)
	return len(words) == 2 && len(decl.Find(string(words[0]))) == 1
}

// ignoresHandles reports whether a function's text shows that it uses none of the handles among its arguments.
func ignoresHandles(decl *load.Decl, args []facts) bool {
	list := parameters(decl)
	for i, arg := range args {
		if arg.handle.class != none && (i >= len(list) || !isUnused(decl, list[i])) {
			return false
		}
	}
	return list != nil
}

// prefetch parses the likely operations of some types on the spare cores, until stop is called.
// It starts from the last type, and so meets the search halfway.
func prefetch(e *schemas.Evaluation) (stop func()) {
	files := map[string]*load.File{}
	for _, pkg := range e.Linked {
		for _, file := range pkg.Files {
			files[file.Path] = file
		}
	}
	var next atomic.Int64
	var spare sync.WaitGroup
	next.Store(int64(len(e.Units)))
	for range runtime.GOMAXPROCS(0) - 1 {
		spare.Go(func() {
			for i := next.Add(-1); i >= 0; i = next.Add(-1) {
				if file := files[e.Units[i].Tree.Position.File]; file != nil {
					parseOperations(file)
				}
			}
		})
	}
	return func() {
		next.Store(0)
		spare.Wait()
	}
}

func parseOperations(file *load.File) {
	for _, decl := range file.Decls {
		isUsedData := func(parameter []byte) bool {
			return bytes.HasSuffix(parameter, []byte("ResourceData")) && !isUnused(decl, parameter)
		}
		if decl.Receiver != "" || slices.ContainsFunc(parameters(decl), isUsedData) {
			_, _ = decl.Syntax() // An error comes again when the search gets there.
		}
	}
}

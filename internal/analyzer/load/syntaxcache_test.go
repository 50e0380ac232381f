package load_test

import (
	"path/filepath"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

func TestProgramsShareTheSyntaxOfTheSameFilesOnly(t *testing.T) {
	t.Parallel()
	dir, cache, same := t.TempDir(), load.NewSyntaxCache(), []byte("package p\n\nvar Same = 1\n")
	open := func(edited string) *load.Program {
		programs, err := load.Open(t.Context(), load.Config{Dir: dir, SyntaxCache: cache, Overlay: map[string][]byte{
			filepath.Join(dir, "go.mod"): []byte("module p\n"), filepath.Join(dir, "same.go"): same, filepath.Join(dir, "edited.go"): []byte(edited),
		}})
		if err != nil {
			t.Fatal(err)
		}
		return programs[0]
	}
	programs := []*load.Program{open("package p\n\nvar Edited = 1\n"), open("package p\n\nvar Edited = 2\n")}
	for name, wantShared := range map[string]bool{"Same": true, "Edited": false} {
		var syntaxes []any
		for _, prog := range programs {
			decl := prog.Package("p").Lookup(name)
			syntax, err := decl.Syntax()
			if err != nil || prog.Span(syntax).File != decl.File {
				t.Fatalf("the syntax of %s is not in its program's file: %v", name, err)
			}
			syntaxes = append(syntaxes, syntax)
		}
		if isShared := syntaxes[0] == syntaxes[1]; isShared != wantShared {
			t.Errorf("%s: shared is %t", name, isShared)
		}
	}
}

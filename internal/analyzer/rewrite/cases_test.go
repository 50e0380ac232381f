package rewrite_test

import (
	"bytes"
	"flag"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/change"
	"github.com/tfreg/tfreg/internal/library/kind"
)

var update = flag.Bool("update", false, "rewrite the wanted transcripts")

// A case's lines that start with $ are its steps, and NAME.want is their transcript.
// Whatever a step writes must also compile, be formatted, and keep every comment
// but those that describe a declaration which it removes.
func TestCases(t *testing.T) {
	t.Parallel()
	for _, path := range must(filepath.Glob(filepath.Join("testdata", "cases", "*.txtar"))) {
		stem := strings.TrimSuffix(path, ".txtar")
		t.Run(filepath.Base(stem), func(t *testing.T) {
			t.Parallel()
			got := transcript(t, readCase(filepath.Base(stem)))
			if *update {
				if err := os.WriteFile(stem+".want", []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(must(os.ReadFile(stem+".want"))), got); diff != "" {
				t.Errorf("transcript (-want +got):\n%s", diff)
			}
		})
	}
}

func transcript(t *testing.T, archive *txtar.Archive) string {
	var out strings.Builder
	m, dir := newModule(t, archive), "."
	for line := range strings.Lines(string(archive.Comment)) {
		step, ok := strings.CutPrefix(line, "$ ")
		if !ok {
			continue
		}
		out.WriteString(line)
		switch args := strings.Fields(step); args[0] {
		case "reset":
			m = newModule(t, archive)
		case "cd":
			dir = args[1]
		case "rename":
			m.check(os.MkdirAll(filepath.Dir(m.path(args[2])), 0o755))
			m.check(os.Rename(m.path(args[1]), m.path(args[2])))
		case "remove":
			m.check(os.RemoveAll(m.path(args[1])))
		default:
			changes, remarks := m.step(dir, args)
			out.WriteString(remarks)
			m.show(&out, changes)
			if len(changes) == 0 {
				continue
			}
			m.check(changes.Write())
			m.checkWritten(changes)
			if args[0] == "migrate" {
				if stale, _ := m.step(dir, []string{"imports"}); len(stale) > 0 {
					t.Errorf("%sthe imports are then out of date:\n%s", line, stale.Diff(m.relative))
				}
			}
			if again, _ := m.step(dir, args); len(again) > 0 {
				t.Errorf("%sa second run changes:\n%s", line, again.Diff(m.relative))
			}
		}
	}
	return out.String()
}

// step plans a command, and returns what it says besides.
func (m module) step(dir string, args []string) (change.Set, string) {
	var result rewrite.Result
	var remarks strings.Builder
	var err error
	ctx, opts := m.t.Context(), m.options()
	opts.Dir = m.path(dir)
	if dir == "." {
		opts.Picks = func(_, pkg string) bool { return pkg == "example.com/campus" }
	}
	switch args[0] {
	case "migrate":
		var migration rewrite.Migration
		if migration, err = rewrite.Migrate(ctx, opts, inventory.Style(args[1])); err == nil {
			result = migration.Result
			fmt.Fprintf(&remarks, "%d moved, %d already\n", migration.Moved, migration.Already)
			if migration.MergesByHand {
				remarks.WriteString("the maps are still merged by hand\n")
			}
			for _, stay := range migration.Stays {
				fmt.Fprintf(&remarks, "%s:%d: %s stays: %s\n", m.relative(stay.Position.File), stay.Position.Line, stay.What, stay.Reason)
			}
		}
	case "add":
		t := rewrite.Type{Kind: kind.Kind(args[1]), Name: args[2]}
		for _, arg := range args[3:] {
			if sdk, ok := strings.CutPrefix(arg, "--sdk="); ok {
				t.SDK = inventory.SDK(sdk)
			} else {
				t.Path = m.path(arg)
			}
		}
		result, err = rewrite.Add(ctx, opts, t)
	default:
		result, err = rewrite.Imports(ctx, opts)
	}
	if err != nil {
		return nil, "error: " + filepath.ToSlash(strings.ReplaceAll(err.Error(), m.dir+string(filepath.Separator), "")) + "\n"
	}
	return result.Changes, remarks.String()
}

// show prints changes. Of a skeleton, whose methods TestSkeletons covers, it prints the head.
func (m module) show(out *strings.Builder, changes change.Set) {
	for _, file := range changes {
		if head, _, isSkeleton := bytes.Cut(file.New, []byte("\nfunc (*")); isSkeleton && file.Old == nil {
			file.New = head
		}
		_, diff, _ := bytes.Cut(change.Set{file}.Diff(m.relative), []byte("\n"))
		out.Write(diff)
	}
}

func (m module) checkWritten(changes change.Set) {
	m.t.Helper()
	var before, after []string
	for _, file := range changes {
		before, after = append(before, comments(file.Old)...), slices.Concat(after, comments(file.New), removedDocs(file))
		if !bytes.Equal(file.New, must(format.Source(file.New))) {
			m.t.Errorf("%s is not formatted", file.Path)
		}
	}
	for _, comment := range before {
		if !slices.Contains(after, comment) {
			m.t.Errorf("a comment is lost: %s", comment)
		}
	}
	m.typeCheck()
}

// removedDocs returns the doc comments of the functions and variables that a change removes.
func removedDocs(file change.File) []string {
	docs := func(src []byte) map[string]*ast.CommentGroup {
		found := map[string]*ast.CommentGroup{}
		syntax, _ := parser.ParseFile(token.NewFileSet(), "", src, parser.ParseComments)
		for _, decl := range syntax.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				found[fn.Name.Name] = fn.Doc
			} else if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.VAR {
				found[group.Specs[0].(*ast.ValueSpec).Names[0].Name] = group.Doc
			}
		}
		return found
	}
	if file.Old == nil {
		return nil
	}
	var removed []string
	remaining := docs(file.New)
	for name, doc := range docs(file.Old) {
		if _, remains := remaining[name]; !remains && doc != nil {
			for _, comment := range doc.List {
				removed = append(removed, comment.Text)
			}
		}
	}
	return removed
}

func comments(src []byte) []string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(src)), src, nil, scanner.ScanComments)
	var all []string
	for {
		switch _, tok, text := s.Scan(); tok {
		case token.EOF:
			return all
		case token.COMMENT:
			all = append(all, text)
		}
	}
}

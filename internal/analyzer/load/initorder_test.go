package load_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// randomImports returns a main package and packages that print their paths as they start, or have nothing to do.
func randomImports(random *rand.Rand) (files string, printing []string) {
	standard := []string{"os", "strings", "errors", "sync", "cmp", "math", "unicode", "unicode/utf8", "time", "regexp", "slices", "fmt", "container/list", "net", "crypto/sha256"}
	var paths []string
	for i := range 30 {
		dir := fmt.Sprintf("%c%s%d", 'a'+random.IntN(3), []string{"/", "-", ".", ""}[random.IntN(4)], i)
		var imports []string
		for range random.IntN(3) {
			if from := [][]string{standard, paths}[random.IntN(2)]; len(from) > 0 {
				imports = append(imports, from[random.IntN(len(from))])
			}
		}
		files, paths = files+importing(dir, imports...), append(paths, "m/"+dir)
		switch random.IntN(5) {
		case 0:
			files += "var X = []string{\"data\"}\n"
		case 1:
			files += "var X = map[string]int{}\n"
		default:
			files, printing = files+fmt.Sprintf("func init() { println(%q) }\n", "m/"+dir), append(printing, "m/"+dir)
		}
	}
	return files + strings.Replace(importing(".", paths...), "package p", "package main", 1) + "func main() {}\n", printing
}

func TestInitOrdersHaveTheLinkers(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		files, printing := randomImports(rand.New(rand.NewPCG(seed, 0)))
		prog := open(t, files)
		want := strings.Fields(outputOf(t, prog.WorkDir, "go", "run", "."))
		equal(t, len(printing), len(want))

		linked, err := prog.Link(prog.Package("m"))
		check(t, err)
		orders, absent := prog.InitOrders(linked, func(string) []string { return nil })
		equal(t, nil, absent)
		var got [][]string
		for _, order := range orders {
			got = append(got, slices.DeleteFunc(pathsOf(order), func(path string) bool { return !slices.Contains(printing, path) }))
		}
		if len(got) > 2 || !slices.ContainsFunc(got, func(order []string) bool { return slices.Equal(order, want) }) {
			t.Errorf("seed %d in %s:\nwant %s\n got %s", seed, filepath.Base(prog.WorkDir), want, got)
		}
	}
}

func TestInitOrdersWithAbsentSource(t *testing.T) {
	t.Parallel()
	const starts = "func init() { println() }\n"
	prog := open(t, importing(".", "m/a", "m/b")+importing("a", "example.com/absent")+starts+importing("b")+starts)
	linked, err := prog.Link(prog.Package("m"))
	check(t, err)
	orders, absent := prog.InitOrders(linked, func(string) []string { return nil })
	equal(t, []string{"example.com/absent"}, absent)
	equal(t, 2, len(orders))
	equal(t, [][]string{{"m/b", "m/a", "m"}, {"m/a", "m/b", "m"}}, [][]string{pathsOf(orders[0]), pathsOf(orders[1])})

	orders, _ = prog.InitOrders(linked, func(string) []string { return []string{"os"} })
	equal(t, 1, len(orders))
}

// Where cgo is enabled, package net imports "C", and so does runtime/cgo, which "C" stands for.
func TestInitOrdersKeepPackagesAboveCgo(t *testing.T) {
	t.Parallel()
	prog := open(t, importing(".", "m/a")+importing("a", "net"))
	linked, err := prog.Link(prog.Package("m"))
	check(t, err)
	orders, _ := prog.InitOrders(linked, func(string) []string { return nil })
	equal(t, []string{"m/a", "m"}, pathsOf(orders[0]))
}

func pathsOf(pkgs []*load.Package) (paths []string) {
	for _, pkg := range pkgs {
		paths = append(paths, pkg.Path)
	}
	return paths
}

package rewrite

import (
	"cmp"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/mod/module"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// shortName returns a type's name without the provider's prefix.
func (p *project) shortName(name string) string {
	prefix, _, _ := strings.Cut(p.provider.Name, "_")
	return strings.TrimPrefix(strings.TrimPrefix(name, p.provider.Name+"_"), prefix+"_")
}

// words splits a name into what Go can have in an identifier.
func words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// goName turns lecture_hall into LectureHall.
func goName(name string) string {
	var out strings.Builder
	for _, word := range words(name) {
		out.WriteString(withInitial(word, unicode.ToUpper))
	}
	return out.String()
}

func withInitial(word string, convert func(rune) rune) string {
	letters := []rune(word)
	letters[0] = convert(letters[0])
	return string(letters)
}

// fileStem names a type's file. It ends in the kind, so that no name can make it
// a test or a file for one system, as campus_test or campus_linux would.
func (p *project) fileStem(k kind.Kind, name string) string {
	return strings.ToLower(strings.Join(append(words(p.shortName(name)), string(k)), "_"))
}

// newFile returns the file for the skeleton.
func (a *addition) newFile() (*sourceFile, error) {
	dir, name := cmp.Or(a.Path, a.neighbourhood()), a.fileStem(a.Kind, a.Name)+".go"
	if strings.HasSuffix(dir, ".go") {
		dir, name = filepath.Dir(dir), filepath.Base(dir)
	}
	dir = resolved(dir)
	f, shown := a.folderAt(dir), a.relative(filepath.Join(dir, name))
	isNested := slices.ContainsFunc(a.prog.Nested, func(nested string) bool { return filepos.Within(nested, dir) })
	switch {
	case f == nil || isNested && f.pkg == nil:
		return nil, fmt.Errorf("%s is outside the provider's module", shown)
	case !isOrdinary(name):
		return nil, fmt.Errorf("%s: the go command leaves a file of this name out of some builds", shown)
	case !startsWell(name) || name == importsName:
		return nil, fmt.Errorf("%s cannot be the name of a new file", shown)
	case f.has(name):
		return nil, fmt.Errorf("%s exists; choose another file with --in", shown)
	case f.pkg != nil && f.pkg.Err != nil:
		return nil, f.pkg.Err
	case f.pkg != nil:
		return f.create(name, f.pkg.Name), nil
	}
	base := filepath.Base(dir)
	if module.CheckImportPath(f.importPath) != nil || !token.IsIdentifier(base) || slices.Contains([]string{"main", "init", "documentation"}, base) ||
		slices.ContainsFunc(a.prog.Local, func(pkg *load.Package) bool { return strings.EqualFold(pkg.Path, f.importPath) }) ||
		slices.ContainsFunc(strings.Split(strings.TrimPrefix(f.importPath, a.home.Module.Path), "/"), isIgnored) {
		return nil, fmt.Errorf("%s cannot be the folder of a new package", a.relative(dir))
	}
	return f.create(name, base), nil
}

// startsWell reports whether the go command would hand a file of this name to the compiler.
func startsWell(name string) bool {
	return name[0] >= utf8.RuneSelf || unicode.In(rune(name[0]), unicode.Letter, unicode.Digit)
}

// resolved follows the symbolic links in as much of a path as exists.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	} else if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}

// neighbourhood returns the folder of the type whose name starts most like the
// new one's or, if none shares a word beyond the prefix, the provider's folder.
func (a *addition) neighbourhood() string {
	dir, most, own := a.home.Dir, 0, words(a.shortName(a.Name))
	registrations := slices.Clone(a.provider.Registrations)
	slices.SortStableFunc(registrations, func(x, y inventory.Registration) int { return strings.Compare(x.Name, y.Name) })
	for _, r := range registrations {
		other, n := words(a.shortName(r.Name)), 0
		for n < min(len(own), len(other)) && own[n] == other[n] {
			n++
		}
		if n <= most || r.SDK != inventory.Framework {
			continue
		}
		if f := a.folderAt(filepath.Dir(r.Definition.File)); f != nil && a.isOwn(f.pkg) && a.whyNotIn(f, a.wiring.set()) == "" {
			dir, most = f.dir, n
		}
	}
	return dir
}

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
	if rest, ok := strings.CutPrefix(name, p.provider.Name+"_"); ok {
		return rest
	}
	return strings.TrimPrefix(name, p.prefix+"_")
}

// words splits a name into what Go can have in an identifier.
func words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// initialisms are the words that Go writes in one case, and how it writes them inside a name.
var initialisms = func() map[string]string {
	all := map[string]string{}
	for word := range strings.FieldsSeq(`ACL API ASCII CIDR CPU CSS DB DHCP DNS EOF GUID HTML HTTP HTTPS IAM ID IP JSON JWT LDAP OIDC
		RAM RPC SAML SLA SMTP SQL SSH SSL SSO TCP TLS TTL UDP UI UID URI URL UTF8 UUID VLAN VM VPC VPN XML XSS YAML`) {
		all[strings.ToLower(word)] = word
		if !strings.HasSuffix(word, "S") && word != "HTTP" {
			all[strings.ToLower(word)+"s"] = word + "s"
		}
	}
	return all
}()

// goName turns hall_id into HallID.
func goName(name string) string {
	var out strings.Builder
	for _, word := range words(name) {
		out.WriteString(cmp.Or(initialisms[word], withInitial(word, unicode.ToUpper)))
	}
	return out.String()
}

// unexportedName turns id_card and Resource into idCardResource.
func unexportedName(name, suffix string) string {
	all := words(name)
	if len(all) > 0 && unicode.IsLetter([]rune(all[0])[0]) {
		return withInitial(all[0], unicode.ToLower) + goName(strings.Join(all[1:], "_")) + suffix
	}
	return "the" + goName(name) + suffix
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

// wantedDir returns the folder that the user has named, or nothing.
func (a *addition) wantedDir() string {
	if strings.HasSuffix(a.Path, ".go") {
		return resolved(filepath.Dir(a.Path))
	} else if a.Path != "" {
		return resolved(a.Path)
	}
	return ""
}

// newFile returns the file for the skeleton, which is in a folder unless the user has named another.
func (a *addition) newFile(usualDir string) (*sourceFile, error) {
	dir, name := cmp.Or(a.wantedDir(), usualDir), a.fileStem(a.Kind, a.Name)+".go"
	if strings.HasSuffix(a.Path, ".go") {
		name = filepath.Base(a.Path)
	}
	f, shown := a.folderAt(dir), a.relative(filepath.Join(dir, name))
	isNested := slices.ContainsFunc(a.prog.Nested, func(nested string) bool { return filepos.Within(nested, dir) })
	switch {
	case f == nil || isNested && f.pkg == nil:
		return nil, fmt.Errorf("%s is outside the provider's module", shown)
	case !isOrdinary(name):
		return nil, fmt.Errorf("%s: the go command leaves a file of this name out of some builds", shown)
	case !isCompiled(name) || name == importsName:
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
		slices.ContainsFunc(strings.Split(strings.TrimPrefix(f.importPath, a.main().Module.Path), "/"), isIgnored) {
		return nil, fmt.Errorf("%s cannot be the folder of a new package", a.relative(dir))
	}
	return f.create(name, base), nil
}

// isCompiled reports whether the go command would hand a file of this name to the compiler.
func isCompiled(name string) bool {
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

// likeness counts the leading words, after the prefix, that a name shares with the new one.
func (a *addition) likeness(name string) (n int) {
	own, other := words(a.shortName(a.Name)), words(a.shortName(name))
	for n < min(len(own), len(other)) && own[n] == other[n] {
		n++
	}
	return n
}

// neighbourhood returns the folder of the type whose name starts most like the
// new one's, among the folders that suit. If none shares a word, it returns the fallback.
func (a *addition) neighbourhood(types registrations, fallback *folder, suits func(*folder) bool) string {
	dir, most := fallback.dir, 0
	for _, r := range slices.SortedStableFunc(slices.Values(types), func(x, y inventory.Registration) int { return strings.Compare(x.Name, y.Name) }) {
		if n := a.likeness(r.Name); n > most {
			if f := a.folderAt(filepath.Dir(r.Definition.File)); f != nil && a.isOwn(f.pkg) && suits(f) {
				dir, most = f.dir, n
			}
		}
	}
	return dir
}

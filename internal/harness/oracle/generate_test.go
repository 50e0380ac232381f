package oracle_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"

	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// A grammar has the templates of testdata/generator. One named "map/literal" is a way to write a "map".
//
// A template's data is a *site. What it writes up to a line "---" stands where
// it was asked for. Each such line starts a new file, in the site's package or in
// the one that the line names. Imports are added as needed.
type grammar struct {
	ways  *template.Template
	names []string
}

func readGrammar(t *testing.T) *grammar {
	t.Helper()
	g := &grammar{ways: template.New("")}
	for _, archive := range slices.Concat(glob(t, "testdata/generator/*.txtar"), glob(t, "testdata/generator/*/*.txtar")) {
		for _, file := range readArchive(t, archive).Files {
			if _, err := g.ways.New(file.Name).Parse(string(file.Data)); err != nil {
				t.Fatal(err)
			}
			g.names = append(g.names, file.Name)
		}
	}
	return g
}

// A draft is a provider being written.
type draft struct {
	*grammar
	random  *rand.Rand
	ids     int
	files   []txtar.File
	folders map[string]string // by package name
	used    map[string]bool
	// mayPuzzle says that one part may yet use what the engine does not model.
	// One is all, since its gap would excuse a fault in another.
	mayPuzzle bool
	// puzzlesInSchemas says that any map of attributes may use it.
	puzzlesInSchemas bool
	// Tossing says that values in schemas may depend on the coin.
	Tossing bool
}

// A topic is what a generated provider is to try out. It names the ways to write the body of main.
type topic string

const (
	ofLists    topic = "main"
	ofSchemas  topic = "schemas"
	ofBehavior topic = "behavior"
)

// generate returns the provider for a seed, and the ways that it uses.
func (g *grammar) generate(t *testing.T, about topic, seed uint64) (*txtar.Archive, map[string]bool) {
	t.Helper()
	d := &draft{grammar: g, random: rand.New(rand.NewPCG(seed, 0)), folders: map[string]string{"main": "."}, used: map[string]bool{}}
	switch about {
	case ofLists:
		d.mayPuzzle = d.Chance(50)
	case ofSchemas:
		d.puzzlesInSchemas, d.Tossing = seed%3 == 1, seed%3 == 2
	case ofBehavior:
	}
	body, err := (&site{draft: d, Package: "main"}).Write(string(about))
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	d.addFile("main", "func main() {\n"+body+"\n}")
	ways, want := slices.Sorted(maps.Keys(d.used)), exact
	if slices.ContainsFunc(ways, func(way string) bool {
		return path.Dir(way) == "puzzle" || strings.HasSuffix(path.Dir(way), "confusion")
	}) {
		want = honest
	}
	comment := fmt.Sprintf("Seed %d: %s\n\nenv: CAMPUS_BETA=true\nwant: %s\n", seed, strings.Join(ways, " "), want)
	return &txtar.Archive{Comment: []byte(comment), Files: d.files}, d.used
}

// Chance is true that many times in a hundred.
func (d *draft) Chance(percent int) bool { return d.random.IntN(100) < percent }

// Pick returns one of some texts.
func (d *draft) Pick(texts ...string) string { return texts[d.random.IntN(len(texts))] }

// Number returns a number from least to most.
func (d *draft) Number(least, most int) int { return least + d.random.IntN(most-least+1) }

func (d *draft) nextID() int {
	d.ids++
	return d.ids
}

var qualifier = regexp.MustCompile(`\b([a-z]\w*)\.[A-Z]`)

func (d *draft) addFile(pkg, decls string) {
	var imports []string
	for _, match := range qualifier.FindAllStringSubmatch(decls, -1) {
		importPath := libraries[match[1]]
		if folder, ok := d.folders[match[1]]; ok {
			importPath = importPathOf(folder)
		}
		if path.Base(importPath) == match[1] {
			imports = append(imports, fmt.Sprintf("import %q\n", importPath))
		} else if importPath != "" {
			imports = append(imports, fmt.Sprintf("import %s %q\n", match[1], importPath))
		}
	}
	slices.Sort(imports)
	d.files = append(d.files, txtar.File{
		Name: path.Join(d.folders[pkg], fmt.Sprintf("f%d.go", d.nextID())),
		Data: fmt.Appendf(nil, "package %s\n\n%s\n%s\n", pkg, strings.Join(slices.Compact(imports), ""), decls),
	})
}

func importPathOf(folder string) string {
	if top, rest := dependency(folder); top != "" {
		return "example.com/" + rest
	}
	return campusModule + "/" + folder
}

// libraries has the import path of each package that templates may use.
var libraries = func() map[string]string {
	const plugin = "github.com/hashicorp/terraform-plugin-"
	paths := map[string]string{"kit": campusModule + "/kit", "coin": campusModule + "/coin"}
	for pkg := range strings.FieldsSeq("action datasource ephemeral list provider resource statestore") {
		paths[pkg+"schema"] = plugin + "framework/" + pkg + "/schema"
	}
	for family := range strings.FieldsSeq("bool dynamic float32 float64 int32 int64 list map number object resource set string") {
		paths[family+"validator"] = plugin + "framework-validators/" + family + "validator"
		paths[family+"default"] = plugin + "framework/resource/schema/" + family + "default"
		paths[family+"planmodifier"] = plugin + "framework/resource/schema/" + family + "planmodifier"
	}
	for prefix, packages := range map[string]string{
		"":                             "cmp context encoding/json errors flag fmt iter maps math/big os reflect regexp runtime slices sort strconv strings sync sync/atomic time unique unsafe",
		plugin + "framework/":          "action attr datasource ephemeral function list path provider providerserver resource schema/validator statestore types types/basetypes",
		plugin + "framework/resource/": "identityschema schema/defaults schema/planmodifier",
		plugin + "sdk/v2/":             "diag helper/customdiff helper/validation terraform",
		"github.com/hashicorp/go-cty/": "cty",
		plugin:                         "sdk/v2/helper/schema sdk/v2/plugin go/tfprotov5 go/tfprotov6 go/tftypes go/tfprotov5/tf5server go/tfprotov6/tf6server",
		plugin + "mux/":                "tf5muxserver tf6muxserver tf5to6server tf6to5server",
		tfregModule + "/":              "initreg mapreg registry",
	} {
		for pkg := range strings.FieldsSeq(packages) {
			paths[path.Base(pkg)] = prefix + pkg
		}
	}
	return paths
}()

// A site is the place that a template writes for.
type site struct {
	*draft
	// ID makes the names that one use of a template declares unique.
	ID      int
	Package string
	depth   int

	// Protocol is the version that is served, and Kind what is being listed. SDKv2 has no Kind.
	Protocol int
	Kind     *kind.Info
	// Marked is the kind as a "registers" comment spells it.
	Marked kind.Kind
	// Name is the current entry's, less "campus_".
	Name string
	// Keyed says that tfreg knows the entry's key, and so can supply its name.
	Keyed bool

	*subject
	schemaPlace
}

// A subject is a variable that statements change.
type subject struct {
	// Role is "map", "slice", "string" or "bool", and Var an expression for it.
	Role, Var, VarType string
	// Param and Arg pass it to another function, if Passable.
	Param, Arg string
	Passable   bool
	// Puzzling says that its statements may use what the engine does not model.
	Puzzling bool
	// Doomed are the entries that statements remove, and that it must start with.
	Doomed []*site
}

var errUnfit = errors.New("the way does not fit here")

// Need makes Write choose another way unless all conditions hold. It comes first in a template.
func (*site) Need(conditions ...bool) (string, error) {
	if slices.Contains(conditions, false) {
		return "", errUnfit
	}
	return "", nil
}

// Shallow is true ever less often as ways nest, which keeps a provider small.
func (s *site) Shallow() bool { return s.Chance(130 - 15*s.depth) }

var fileStart = regexp.MustCompile(`(?m)^--- ?(\w*)$`)

// Write writes something in one of its ways, chosen at random.
func (s *site) Write(what string) (string, error) {
	ways := slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return path.Dir(name) != what })
	for _, i := range s.random.Perm(len(ways)) {
		inner := s.with(func(c *site) { c.ID, c.depth = s.nextID(), s.depth+1 })
		var text strings.Builder
		if err := s.ways.ExecuteTemplate(&text, ways[i], inner); errors.Is(err, errUnfit) {
			continue
		} else if err != nil {
			return "", err
		}
		s.used[ways[i]] = true
		parts := fileStart.Split(text.String(), -1)
		for j, start := range fileStart.FindAllStringSubmatch(text.String(), -1) {
			if start[1] == "" {
				start[1] = s.Package
			}
			s.addFile(start[1], parts[j+1])
		}
		return strings.TrimSpace(parts[0]), nil
	}
	return "", fmt.Errorf("no way to write a %s", what)
}

func (s *site) with(change func(*site)) *site {
	c := *s
	change(&c)
	return &c
}

// In returns a site in a new package under a folder, such as "internal", "deps" or "absent".
func (s *site) In(folder string) *site {
	name := fmt.Sprintf("pkg%d", s.nextID())
	s.folders[name] = folder + "/" + name
	return s.with(func(c *site) { c.Package = name })
}

// Path is the import path of the site's package.
func (s *site) Path() string { return importPathOf(s.folders[s.Package]) }

func (s *site) Serving(protocol int) *site { return s.with(func(c *site) { c.Protocol = protocol }) }
func (s *site) WithKeys() *site            { return s.with(func(c *site) { c.Keyed = true }) }

// SDK returns a site for one of SDKv2's two maps.
func (s *site) SDK(k string) *site {
	return s.with(func(c *site) { c.Kind, c.Marked = nil, kind.Kind(k) })
}

// Kinds returns sites for one or two of the framework's lists.
func (s *site) Kinds() []*site {
	kinds := slices.DeleteFunc(kind.All(), func(k kind.Info) bool { return k.Kind == kind.StateStore && s.Protocol == 5 })
	var sites []*site
	for _, i := range s.random.Perm(len(kinds))[:1+s.random.IntN(2)] {
		sites = append(sites, s.with(func(c *site) { c.Kind, c.Marked = &kinds[i], kinds[i].Kind }))
	}
	return sites
}

// Entry returns a site with a new name.
func (s *site) Entry() *site {
	return s.with(func(c *site) { c.Name = fmt.Sprintf("n%d", s.nextID()) })
}

// Entries returns one or two.
func (s *site) Entries() []*site { return []*site{s.Entry(), s.Entry()}[:1+s.random.IntN(2)] }

// Key and Value write the current entry.
func (s *site) Key() (string, error) { return s.Write("key") }

func (s *site) Value() (string, error) {
	if s.Part != "" {
		return s.Write(s.Part)
	} else if s.Kind == nil {
		return s.Write("schema")
	}
	return s.Write("factory")
}

// Interface is the framework's interface for the kind, and Elem the type of an entry's value.
func (s *site) Interface() string { return s.Kind.Package + "." + s.Kind.Interface }

func (s *site) Elem() string {
	if s.Part != "" {
		return s.partType()
	} else if s.Kind == nil {
		return "*schema.Resource"
	}
	return "func() " + s.Interface()
}

func (s *site) Map() string   { return "map[string]" + s.Elem() }
func (s *site) Slice() string { return "[]" + s.Elem() }

// Metadata is that method's name and parameters. Served is where it puts the name, and Prefix the provider's.
func (s *site) Metadata() string {
	return fmt.Sprintf("Metadata(ctx context.Context, req %s.MetadataRequest, resp *%[1]s.MetadataResponse)", s.Kind.Metadata)
}

func (s *site) Served() string {
	if s.Kind.Kind == kind.Function {
		return "resp.Name"
	}
	return "resp.TypeName"
}

func (s *site) Prefix() string {
	if s.Kind.Kind == kind.Function {
		return `"campus"`
	}
	return "req.ProviderTypeName"
}

// Changing returns a site whose statements change a new variable: a package
// variable, a field, a pointer's target or a local one. "storage" declares it.
func (s *site) Changing(role, varType string) *site {
	v := &subject{Role: role, VarType: varType, Passable: true, Puzzling: s.mayPuzzle}
	s.mayPuzzle = false
	switch s.random.IntN(4) {
	case 0:
		v.Var = fmt.Sprintf("global%d", s.ID)
	case 1:
		v.Var, v.Param, v.Arg = "holder.v", "holder *struct{ v "+varType+" }", "holder"
	case 2:
		v.Var, v.Param, v.Arg = "(*ptr)", "ptr *"+varType, "ptr"
	default:
		v.Var, v.Param, v.Arg, v.Passable = "local", "local "+varType, "local", role == "map"
	}
	return s.with(func(c *site) { c.subject, c.depth = v, 3 })
}

// Eager says that a part which puzzles the engine is still wanted.
func (s *site) Eager() bool { return s.mayPuzzle }

// Doom returns a new entry that the subject starts with.
func (s *site) Doom() *site {
	s.Doomed = append(s.Doomed, s.Entry())
	return s.Doomed[len(s.Doomed)-1]
}

// Stmt writes a statement that runs at most one change of the subject at each place.
func (s *site) Stmt() (string, error) {
	switch {
	case !s.Chance(190 - 30*s.depth):
		return s.Write("change")
	case s.Puzzling && s.Chance(70):
		return s.Write("puzzle")
	}
	return s.Write("statement")
}

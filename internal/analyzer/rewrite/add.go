package rewrite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// A Type is a type to add.
type Type struct {
	Kind kind.Kind
	Name string
	// SDK may be empty. It is then the framework, if the provider serves that.
	SDK inventory.SDK
	// Path is the absolute path of its new file, or of that file's folder. If it
	// is empty, the file goes beside the types of the most similar names.
	Path string
}

// An addition is a type and the skeleton that is written for it.
type addition struct {
	*project
	Type
	// addedPrefix is what the provider's wrapper puts before the name that Metadata gives.
	addedPrefix string
	file        *sourceFile
	// factory is the name of the skeleton's constructor.
	factory string
	// entryWrappers are the functions that the new entry calls around itself, as most others do.
	entryWrappers []entryWrapper
}

// Add writes a skeleton of a type, and registers it as the provider's other types are.
func Add(ctx context.Context, opts Options, t Type) (Result, error) {
	if err := typename.Validate(t.Name); err != nil {
		return Result{}, fmt.Errorf("%q is invalid: %w", t.Name, err)
	}
	p, err := openAndRead(ctx, opts)
	if err != nil {
		return Result{}, err
	}
	if t.SDK == "" && len(p.provider.Framework) == 0 {
		t.SDK = inventory.SDKv2
	}
	t.SDK = cmp.Or(t.SDK, inventory.Framework)
	a := &addition{project: p, Type: t}
	if err := cmp.Or(a.refuseUnprefixed(), a.refuseTaken(), a.refuseUnloadable()); err != nil {
		return Result{}, err
	}
	result, err := a.plan()
	// Only the result shows what a wrapper does to a name.
	if wrong := (*wrongResult)(nil); errors.As(err, &wrong) {
		if a.addedPrefix = a.prefixIn(wrong.provider); a.addedPrefix != "" {
			p.forgetEdits()
			result, err = a.plan()
		}
	}
	return result, err
}

func (a *addition) plan() (Result, error) {
	s, register := framework, a.addToFramework
	if a.SDK == inventory.SDKv2 {
		s, register = sdkv2, a.addToSDKv2
	}
	a.entryWrappers = a.findEntryWrappers(s)
	if err := register(); err != nil {
		return Result{}, a.cause(err)
	}
	result, err := a.finish([]inventory.Registration{{Kind: a.Kind, Name: a.Name, SDK: a.SDK}})
	if a.SDK == inventory.Framework {
		result.Needs = a.needs(frameworkPath, shapes[a.Kind].since)
	}
	return result, err
}

// prefixIn returns the prefix that the new type has twice in an edited provider, or nothing.
func (a *addition) prefixIn(edited inventory.Provider) string {
	for _, r := range edited.Registrations {
		if prefix, ok := strings.CutSuffix(r.Name, a.Name); ok && r.Kind == a.Kind && prefix != "" && strings.HasPrefix(a.Name, prefix) {
			return prefix
		}
	}
	return ""
}

// refuseUnprefixed refuses a name for which Terraform would look in another provider.
func (a *addition) refuseUnprefixed() error {
	if a.Kind == kind.Function || a.prefix == "" || typename.Prefix(a.Name) == a.prefix {
		return nil
	}
	return fmt.Errorf("%q does not start with %q, the provider's prefix; give the full name, such as %s_%s", a.Name, a.prefix+"_", a.prefix, a.Name)
}

func (a *addition) refuseTaken() error {
	known := slices.Clone(a.provider.Registrations)
	for _, u := range a.before.Unlinked {
		known = append(known, u.Registration)
	}
	for _, r := range known {
		if r.Kind == a.Kind && r.Name == a.Name {
			return fmt.Errorf("%s is taken: it is registered at %s", describe(r), a.place(r.Position))
		}
	}
	for _, old := range a.provider.Retired {
		if a.Kind == kind.Resource && old.Name == a.Name {
			return fmt.Errorf("%s is taken: it is a retired name, which moved blocks may still use", a.Kind.Describe(a.Name))
		}
	}
	for _, gap := range a.provider.Gaps {
		if gap.Kind == "" || gap.Kind == a.Kind {
			return fmt.Errorf("cannot tell whether %q is taken, since the list is incomplete\n%s: %s; %s", a.Name, a.place(gap.Position), gap.Reason, gap.Cure)
		}
	}
	return nil
}

// protocol5 matches the call that serves a provider under that protocol.
var protocol5 = regexp.MustCompile(`\bProtocolVersion:\s*5\b|\btf5server\.Serve\(|\bplugin\.Serve\(`)

// refuseUnloadable refuses a type with which the framework would fail the whole provider.
func (a *addition) refuseUnloadable() error {
	hasName := func(r inventory.Registration) bool { return r.Name == a.Name }
	if a.Kind == kind.ListResource && !slices.ContainsFunc(a.registrationsOf(framework, kind.Resource), hasName) {
		return fmt.Errorf("a list resource lists the framework resource of its name, and there is no %q; add that first", a.Name)
	}
	if a.Kind != kind.StateStore {
		return nil
	}
	for _, pkg := range a.prog.Local {
		for _, file := range pkg.Files {
			if file.Path == a.provider.Serve.File && protocol5.Match(file.Src) && !strings.Contains(string(file.Src), "tf6server.Serve(") {
				return fmt.Errorf("%s: the provider serves protocol 5, and a state store needs protocol 6", a.place(a.provider.Serve))
			}
		}
	}
	return nil
}

// A destination is a map, a set or a registry that could take the new type.
type destination struct {
	// served are its types of the new one's kind, and folder is the package that lists them.
	served registrations
	folder *folder
	// suits reports whether a package can hold a type of it.
	suits func(*folder) bool
	add   func() error
}

// addToBest writes the new type into the destination that ranks highest, beside the most similar of some types.
func (a *addition) addToBest(destinations []destination, types registrations) error {
	best := slices.MaxFunc(destinations, func(x, y destination) int { return slices.Compare(a.rank(x), a.rank(y)) })
	if err := a.createFile(a.neighbourhood(types, best.folder, best.suits)); err != nil {
		return err
	}
	return best.add()
}

// rank orders destinations: one with types in the folder that the user has named,
// then the one with the most similar name, and then the largest.
func (a *addition) rank(d destination) []int {
	isWanted, likeness, wanted := 0, 0, a.wantedDir()
	for _, r := range d.served {
		if filepath.Dir(r.Definition.File) == wanted || d.folder.dir == wanted {
			isWanted = 1
		}
		likeness = max(likeness, a.likeness(r.Name))
	}
	return []int{isWanted, likeness, len(d.served)}
}

// createFile makes the new file, in a folder unless the user has named another.
func (a *addition) createFile(usualDir string) (err error) {
	if a.file, err = a.newFile(usualDir); err == nil {
		a.factory = a.file.folder.claim("New" + goName(a.shortName(a.Name)) + a.Kind.Info().Interface)
	}
	return err
}

// addInit writes the skeleton with an init() that registers it in a set.
func (a *addition) addInit(s set) error {
	own := a.file.folder
	if reason := s.whyNotIn(own); reason != "" {
		return fmt.Errorf("%s cannot register in the provider's set: %s", a.relative(a.file.Path), reason)
	}
	a.writeSkeleton(initFunc(a.file, s, a.Kind, strconv.Quote(a.Name), a.factoryIn(a.file), edit.Comments{}), true)
	if s.sdk == sdkv2 && s.folder == own || len(a.importsFiles()) == 0 && a.imports(a.main(), own.importPath) {
		return nil // The package is imported by hand.
	}
	imports := a.linkedRegistrants()
	imports[s.sdk] = append(imports[s.sdk], own.importPath)
	return a.planImports(imports)
}

// constructorIn returns the skeleton's constructor as a file must spell it.
func (a *addition) constructorIn(f *sourceFile) string {
	own := a.file.folder.importPath
	if f.folder.importPath != own && !a.canImport(f.folder.importPath, own) {
		a.fail(fmt.Errorf("%s cannot import %s; put the new file in another folder", a.relative(f.Path), own))
	}
	return qualify(f, own, a.factory)
}

func (a *addition) sliceLine(f *sourceFile) string { return a.factoryIn(f) + "," }

func (a *addition) mapLine(f *sourceFile) string {
	return strconv.Quote(a.Name) + ": " + a.sliceLine(f)
}

// addToMap adds the entry to the table of a map, at its sorted place.
func (a *addition) addToMap(s *sdk, pt *part) error {
	a.writeSkeleton("", true)
	f, field := pt.table.file, pt.field(a.Kind)
	if field == nil {
		pt.addField(a.Kind, mapField(f, s, a.Kind, a.mapLine(f)))
		return nil
	}
	g, n := a.registrationsOf(s, a.Kind).sortedPlace(a.listOfField(a.Kind, excerpt{f, field.Value}).groups, a.Name)
	if g == nil {
		return a.errorAt(f, field, "cannot add to this map: it is not written out as a literal")
	}
	g.insert(n, a.mapLine(g.file))
	return nil
}

// errNoPlace is the error for a list whose entries are not written out where another can join them.
func (a *addition) errNoPlace(example inventory.Registration) error {
	return fmt.Errorf("%s: cannot add an entry beside %s, which is not written out in a literal that is always served; "+
		"elsewhere it could miss a wrapper, so register the new type by hand", a.place(example.Position), describe(example))
}

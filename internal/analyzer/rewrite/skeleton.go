package rewrite

import (
	_ "embed"
	"fmt"
	"go/token"
	"strconv"
	"strings"
	"text/template"
	"unicode"

	"github.com/tfreg/tfreg/internal/library/kind"
)

//go:embed skeleton.tmpl
var skeletonText string

var skeleton = template.Must(template.New("skeleton").Parse(skeletonText))

// A shape is what the skeletons of one kind have in common.
type shape struct {
	// since is the first version of the framework in which the skeleton compiles.
	since string
	// methods are those that take a request, and answer in a response's Diagnostics.
	methods []string
}

var shapes = map[kind.Kind]shape{
	kind.Resource:          {"v1.0.0", []string{"Create", "Read", "Update", "Delete"}},
	kind.DataSource:        {"v1.0.0", []string{"Read"}},
	kind.EphemeralResource: {"v1.13.0", []string{"Open"}},
	kind.ListResource:      {"v1.16.0", nil},
	kind.Action:            {"v1.16.0", []string{"Invoke"}},
	kind.Function:          {"v1.6.0", nil},
	kind.StateStore:        {"v1.18.0", []string{"Initialize", "GetStates", "DeleteState", "Lock", "Unlock", "Read", "Write"}},
}

// skeletonData is what the template sees.
type skeletonData struct {
	kind.Info
	Name, Type, Factory, Init string
	Methods                   []string
	// Keyed says that the type takes its name from its key.
	Keyed bool
	file  *sourceFile
}

// Framework returns the name of one of the framework's packages, and imports it.
func (d skeletonData) Framework(pkg ...string) string {
	return d.file.Import(frameworkPath + "/" + strings.Join(pkg, "/"))
}

// Context is context.Context.
func (d skeletonData) Context() string { return qualify(d.file, "context", "Context") }

// Helper is the type that supplies Metadata.
func (d skeletonData) Helper() string { return qualify(d.file, registryPath, "Named"+d.Interface) }

// Unwritten is the message of a method that is yet to be written, quoted.
func (d skeletonData) Unwritten(method string) string {
	return strconv.Quote(fmt.Sprintf("The %s method of the %s %s is not written yet.", method, d.Noun, d.Name))
}

// writeSkeleton fills the new file. init is its init function, if it has one.
func (a *addition) writeSkeleton(init string, keyed bool) {
	info := a.Kind.Info()
	typ := withInitial(goName(a.shortName(a.Name))+info.Interface, unicode.ToLower)
	if !token.IsIdentifier(typ) || len(words(a.shortName(a.Name))) == 0 {
		typ = "the" + goName(typ) // It starts with a digit, or is named like its kind's package.
	}
	var out strings.Builder
	a.fail(skeleton.Execute(&out, skeletonData{
		Info: info, Name: a.Name, Type: a.file.folder.claim(typ), Factory: a.factory, Init: init,
		Methods: shapes[a.Kind].methods, Keyed: keyed, file: a.file,
	}))
	a.file.Insert(a.file.Syntax.FileEnd, "\n\n"+out.String())
}

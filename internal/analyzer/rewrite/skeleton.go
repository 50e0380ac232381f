package rewrite

import (
	"embed"
	"fmt"
	"go/version"
	"strconv"
	"strings"
	"text/template"

	"github.com/tfreg/tfreg/internal/library/kind"
)

//go:embed *.tmpl
var skeletonFiles embed.FS

// skeletons has a template for each SDK.
var skeletons = template.Must(template.ParseFS(skeletonFiles, "*.tmpl"))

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
	// OwnName is what its Metadata says: Name, without any prefix that a wrapper adds.
	OwnName string
	Methods []string
	// Keyed says that the type takes its name from its key.
	Keyed bool
	file  *sourceFile
}

// Framework returns the name of one of the framework's packages, and imports it.
func (d skeletonData) Framework(pkg ...string) string {
	return d.file.Import(frameworkPath + "/" + strings.Join(pkg, "/"))
}

// SDKv2 returns the name of one of SDKv2's packages, and imports it.
func (d skeletonData) SDKv2(pkg string) string { return d.file.Import(sdkv2Path + "/" + pkg) }

// Any is the empty interface, as the module's version of Go can spell it.
func (d skeletonData) Any() string {
	if mod, err := d.file.folder.project.goMod(); err == nil && mod.Go != nil && version.Compare("go"+mod.Go.Version, "go1.18") >= 0 {
		return "any"
	}
	return "interface{}"
}

// An sdkv2Method is an operation of an SDKv2 type, and the new function for it.
type sdkv2Method struct{ Name, Function string }

// SDKv2Methods names the functions of an SDKv2 type. It has no Update, which SDKv2 refuses until an attribute can change.
func (d skeletonData) SDKv2Methods() []sdkv2Method {
	var methods []sdkv2Method
	for _, name := range d.Methods {
		if name != "Update" {
			methods = append(methods, sdkv2Method{name, d.file.folder.claim(d.Type + name)})
		}
	}
	return methods
}

// Context is context.Context.
func (d skeletonData) Context() string { return qualify(d.file, "context", "Context") }

// Helper is the type that supplies Metadata.
func (d skeletonData) Helper() string {
	return qualify(d.file, framework.registryPath, "Named"+d.Interface)
}

// Unwritten is the message of a method that is yet to be written, quoted.
func (d skeletonData) Unwritten(method string) string {
	return strconv.Quote(fmt.Sprintf("The %s method of the %s %s is not written yet.", method, d.Noun, d.Name))
}

// writeSkeleton fills the new file. init is its init function, if it has one.
func (a *addition) writeSkeleton(init string, keyed bool) {
	info := a.Kind.Info()
	typ := unexportedName(a.shortName(a.Name), info.Interface)
	keyed = keyed && len(a.entryWrappers) == 0 // A wrapper may hide the name helper from the registry.
	var out strings.Builder
	a.fail(skeletons.ExecuteTemplate(&out, "skeleton_"+string(a.SDK)+".tmpl", skeletonData{
		Info: info, Name: a.Name, OwnName: strings.TrimPrefix(a.Name, a.addedPrefix), Type: a.file.folder.claim(typ), Factory: a.factory, Init: init,
		Methods: shapes[a.Kind].methods, Keyed: keyed, file: a.file,
	}))
	a.file.Insert(a.file.Syntax.FileEnd, "\n\n"+out.String())
}

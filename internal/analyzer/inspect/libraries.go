package inspect

import (
	"bytes"
	_ "embed"
	"path"
	"strings"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The libraries' import paths.
const (
	hashicorp     = "github.com/hashicorp/"
	frameworkPath = hashicorp + "terraform-plugin-framework/"
	protocolPath  = hashicorp + "terraform-plugin-go/tfprotov6"
	tfregModule   = "github.com/tfreg/tfreg"
	initregPath   = tfregModule + "/initreg"
	mapregPath    = tfregModule + "/mapreg"
	readerPath    = "regcheck/reader"
)

//go:embed models.txtar
var libraryModels []byte

var models = sync.OnceValue(func() map[string][]byte { return eval.Models(libraryModels) })

// responseField names the map of each kind in a GetProviderSchemaResponse.
func responseField(k kind.Kind) string {
	if k == kind.Function {
		return "Functions"
	}
	return k.Info().Interface + "Schemas"
}

// isPluginLibrary reports whether a package is one of the plugin libraries. Beyond
// what their models say, these leave a provider's lists alone.
func isPluginLibrary(importPath string) bool {
	if strings.HasSuffix(importPath, "/helper/retry") {
		return false // It calls what it is given.
	}
	return strings.HasPrefix(importPath, hashicorp+"terraform-plugin-") || strings.HasPrefix(importPath, hashicorp+"terraform/") ||
		importPath == hashicorp+"go-hclog" || importPath == hashicorp+"go-plugin"
}

// isSchema reports whether a type is a schema or a part of one. Schemas are most of
// a provider's text and decide no name. A map of whole types is a list, though.
func isSchema(t *eval.Type) bool {
	if t.IsMap() && t.Package == "" {
		return isSchema(t.Elem()) && !isWholeType(t.Elem().Base())
	}
	t = t.Base()
	return t != nil && t.Name != "Provider" && isPluginLibrary(t.Package) && (path.Base(t.Package) == "schema" || isWholeType(t))
}

func isWholeType(t *eval.Type) bool {
	if strings.HasPrefix(path.Base(t.Package), "tfprotov") {
		return t.Name == "Schema" || t.Name == "Function" || t.Name == "ActionSchema"
	}
	return t.Name == "Resource" && isSDKSchema(t.Package)
}

func isSDKSchema(importPath string) bool {
	return isPluginLibrary(importPath) && strings.HasSuffix(importPath, "/helper/schema")
}

// servePackages returns the import paths of the libraries that have a Serve function.
func servePackages() (paths []string) {
	for importPath, src := range models() {
		if isPluginLibrary(importPath) && bytes.Contains(src, []byte("func Serve(")) {
			paths = append(paths, importPath)
		}
	}
	return paths
}

// initregCalls returns the places that may register in initreg's default set.
func initregCalls(prog *load.Program) []load.Span {
	var places []load.Span
	for _, info := range kind.All() {
		places = append(places, prog.Mentions(initregPath, "Register"+info.Interface)...)
	}
	return places
}

// Package sdks names the packages and types of HashiCorp's plugin libraries and of tfreg.
package sdks

import (
	"go/token"
	"path"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

const hashicorp = "github.com/hashicorp/"

// Import paths.
const (
	// Framework is the start of the framework's import paths.
	Framework   = hashicorp + "terraform-plugin-framework/"
	SDKv2Schema = hashicorp + "terraform-plugin-sdk/v2/helper/schema"
	Protocol    = hashicorp + "terraform-plugin-go/tfprotov6"
	Tfreg       = "github.com/tfreg/tfreg"
)

// The packages of tfreg's two styles, each for the framework and for SDKv2.
var (
	InitStyles = []string{Tfreg + "/initreg", Tfreg + "/initreg/sdkv2init"}
	MapStyles  = []string{Tfreg + "/mapreg", Tfreg + "/mapreg/sdkv2map"}
)

// IsLibrary reports whether a package is one of the plugin libraries. Beyond
// what their models say, these leave a provider's lists alone.
func IsLibrary(importPath string) bool {
	if strings.HasSuffix(importPath, "/helper/retry") {
		return false // It calls what it is given.
	}
	return strings.HasPrefix(importPath, hashicorp+"terraform-plugin-") || strings.HasPrefix(importPath, hashicorp+"terraform/") ||
		importPath == hashicorp+"go-hclog" || importPath == hashicorp+"go-plugin"
}

// UseArguments names the functions, methods and types of the plugin libraries that fill a struct, or call a function, which they are given.
var UseArguments = []string{"As", "Get", "GetAttribute", "Unmarshal", "ValueAs", "Retry", "RetryContext", "StateChangeConf", "Transform", "Walk"}

// IsSchema reports whether a type is a schema or a part of one. Schemas are most of
// a provider's text and decide no name. A map of whole types is a list, though.
func IsSchema(t *eval.Type) bool {
	if t.IsMap() && t.Package == "" {
		return IsSchema(t.Elem()) && !IsWholeType(t.Elem().Base())
	}
	t = t.Base()
	return t != nil && t.Name != "Provider" && IsLibrary(t.Package) && (path.Base(t.Package) == "schema" || IsWholeType(t))
}

// IsWholeType reports whether a value of t stands for a whole resource, data source or function.
func IsWholeType(t *eval.Type) bool {
	if strings.HasPrefix(path.Base(t.Package), "tfprotov") {
		return t.Name == "Schema" || t.Name == "Function" || t.Name == "ActionSchema"
	}
	return t.Name == "Resource" && IsHelperSchema(t.Package)
}

// IsTypeImplementation reports whether a value of t implements one resource, data source or other type.
func IsTypeImplementation(t *eval.Type) bool {
	_, isFramework := KindOf(t)
	return isFramework || t.Base() != nil && IsWholeType(t.Base())
}

// HoldsOneSchema reports whether a value of t is the implementation or the schema of one resource,
// data source or other type, or a part of that, or a provider's own struct around one.
func HoldsOneSchema(t *eval.Type) bool {
	return IsTypeImplementation(t) || IsSchema(t) || !IsLibrary(t.Base().Package) && t.Base().HasField(IsSchema)
}

// IsHelperSchema reports whether a package is helper/schema, of SDKv2 or of an earlier SDK.
func IsHelperSchema(importPath string) bool {
	return IsLibrary(importPath) && strings.HasSuffix(importPath, "/helper/schema")
}

// KindOf returns the kind whose framework interface t is or extends, as ResourceWithConfigure does.
func KindOf(t *eval.Type) (kind.Info, bool) {
	if t == nil {
		return kind.Info{}, false
	}
	info, found := kindsByPackage[t.Package]
	if suffix, extends := strings.CutPrefix(t.Name, info.Interface); found && extends && (suffix == "" || strings.HasPrefix(suffix, "With")) {
		return info, true
	}
	return kind.Info{}, false
}

// kindsByPackage has the kinds by the import paths of their packages.
var kindsByPackage = func() map[string]kind.Info {
	kinds := map[string]kind.Info{}
	for _, info := range kind.All() {
		kinds[Framework+info.Package] = info
	}
	return kinds
}()

// InitCalls returns the places that may change a default set of the init style.
func InitCalls(prog *load.Program) []load.Span {
	var places []load.Span
	for _, importPath := range InitStyles {
		for decl := range prog.Package(importPath).Decls {
			if decl.Tok == token.VAR && token.IsExported(decl.Name()) && decl.Name() != "Registry" {
				places = append(places, prog.Mentions(importPath, decl.Name())...)
			}
		}
	}
	return places
}

package rewrite

import (
	"go/token"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// The libraries' import paths.
const (
	tfregPath     = "github.com/tfreg/tfreg"
	frameworkPath = "github.com/hashicorp/terraform-plugin-framework"
	sdkv2Path     = "github.com/hashicorp/terraform-plugin-sdk/v2"
	schemaPath    = sdkv2Path + "/helper/schema"
)

// An sdk names the packages through which tfreg serves the framework or SDKv2.
type sdk struct {
	name                            inventory.SDK
	initPath, mapPath, registryPath string
	// join is the function of registryPath that makes a registry of plain lists.
	join string
}

var (
	framework = &sdk{inventory.Framework, tfregPath + "/initreg", tfregPath + "/mapreg", tfregPath + "/registry", "FromSlices"}
	sdkv2     = &sdk{inventory.SDKv2, tfregPath + "/initreg/sdkv2init", tfregPath + "/mapreg/sdkv2map", tfregPath + "/registry/sdkv2reg", "FromMaps"}
	sdks      = []*sdk{framework, sdkv2}
)

// A set is what init functions register in: an SDK's default set, or a private one.
type set struct {
	sdk *sdk
	// folder is the package that declares a private set, and name is its variable.
	folder *folder
	name   string
}

func (s set) isDefault() bool { return s.folder == nil }

// textIn returns what a file writes before .RegisterResource or .Registry.
func (s set) textIn(f *sourceFile) string {
	if s.isDefault() {
		return f.Import(s.sdk.initPath)
	}
	return qualify(f, s.folder.importPath, s.name)
}

// whyNotIn returns the reason why a package cannot register in the set, or nothing if it can.
func (s set) whyNotIn(to *folder) string {
	if s.isDefault() {
		return ""
	}
	return to.whyCannotUse(s.folder.importPath, s.name)
}

// setOf returns the private set that a declaration is: a variable whose type or value comes from the init style's package.
func (p *project) setOf(s *sdk, decl *load.Decl) (set, bool) {
	if decl == nil || decl.Tok != token.VAR {
		return set{}, false
	}
	if f, node := p.syntaxOf(decl); node != nil {
		for _, name := range f.Names(node) {
			if name.Import == s.initPath {
				return set{s, f.folder, decl.Name()}, true
			}
		}
	}
	return set{}, false
}

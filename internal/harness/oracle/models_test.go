package oracle_test

import (
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/packages"

	"github.com/tfreg/tfreg/internal/analyzer/models"
)

// unchecked are the modelled packages that this module cannot import:
// earlier or other paths of a package that is checked.
var unchecked = []string{
	"golang.org/x/exp/maps",
	"golang.org/x/exp/slices",
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/server",
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/server",
	"github.com/hashicorp/terraform-plugin-mux",
	"github.com/hashicorp/terraform-plugin-sdk/helper/schema",
	"github.com/hashicorp/terraform-plugin-sdk/plugin",
	"github.com/hashicorp/terraform/helper/schema",
	"github.com/hashicorp/terraform/plugin",
	"github.com/hashicorp/terraform-plugin-sdk/helper/customdiff",
	"github.com/hashicorp/terraform-plugin-sdk/helper/validation",
	"github.com/hashicorp/terraform/helper/customdiff",
	"github.com/hashicorp/terraform/helper/validation",
}

// onlyInModels are the exported names that a model has and its library lacks.
var onlyInModels = []string{
	// Protocols 5 and 6 share a model.
	"tfprotov5.GetProviderSchemaResponse.StateStoreSchemas",
	"tfprotov5.SchemaAttribute.NestedType", "tfprotov5.SchemaObject", "tfprotov5.SchemaObjectNestingMode",
	"tfprotov5.SchemaObjectNestingModeInvalid", "tfprotov5.SchemaObjectNestingModeList", "tfprotov5.SchemaObjectNestingModeMap",
	"tfprotov5.SchemaObjectNestingModeSet", "tfprotov5.SchemaObjectNestingModeSingle",
	// These came with Go 1.26.
	"errors.AsType", "reflect.Type.Fields", "reflect.Value.Fields",
	// The models of tfreg share these.
	"registry.From", "sdkv2reg.From", "registration.Entries", "registration.Lookup",
	// Earlier versions of the framework have these.
	"tfsdk.Serve", "tfsdk.ServeOpts", "tfsdk.NewProtocol6Server",
	// The models of all versions of the SDK share a server.
	"schema.GRPCProviderServer.Provider",
}

// leftOut are the exported functions and methods of tfreg that decide no list.
var leftOut = []string{"registration.Error.Error", "registration.Problem.String"}

func TestModelsMatchTheLibraries(t *testing.T) {
	t.Parallel()
	modelled := readModels(t)
	maps.DeleteFunc(modelled, func(importPath string, _ *types.Package) bool { return isCompanion(importPath) })
	compareModels(t, modelled)
}

func TestModelsMatchTheCompanions(t *testing.T) {
	t.Parallel()
	modelled := readModels(t)
	maps.DeleteFunc(modelled, func(importPath string, _ *types.Package) bool { return !isCompanion(importPath) })
	compareModels(t, modelled, withCompanions(t))
}

func compareModels(t *testing.T, modelled map[string]*types.Package, buildFlags ...string) {
	t.Helper()
	config := &packages.Config{Context: t.Context(), Mode: packages.NeedName | packages.NeedTypes, BuildFlags: buildFlags}
	libraries, err := packages.Load(config, slices.Collect(maps.Keys(modelled))...)
	if err != nil || len(libraries) != len(modelled) {
		t.Fatalf("loaded %d of %d packages: %v", len(libraries), len(modelled), err)
	}
	for _, library := range libraries {
		t.Run(library.PkgPath, func(t *testing.T) {
			t.Parallel()
			if len(library.Errors) > 0 {
				t.Fatal(library.Errors)
			}
			model := modelled[library.PkgPath]
			for _, name := range model.Scope().Names() {
				if token.IsExported(name) {
					compareObjects(t, library.Name+"."+name, model.Scope().Lookup(name), library.Types.Scope().Lookup(name))
				}
			}
			if strings.HasPrefix(library.PkgPath, tfregModule) {
				checkAllModelled(t, model, library.Types)
			}
		})
	}
}

// readModels returns the declarations of each model, by the import path of its library.
func readModels(t *testing.T) map[string]*types.Package {
	t.Helper()
	compiled, err := packages.Load(&packages.Config{Context: t.Context(), Mode: packages.NeedName | packages.NeedTypes}, "../../analyzer/models/...")
	if err != nil {
		t.Fatal(err)
	}
	byPath := map[string]*types.Package{}
	for _, model := range models.All() {
		i := slices.IndexFunc(compiled, func(pkg *packages.Package) bool { return pkg.PkgPath == model.GoPath })
		if i < 0 || len(compiled[i].Errors) > 0 {
			t.Fatalf("%s does not compile", model.GoPath)
		}
		for _, importPath := range model.Paths {
			if !slices.Contains(unchecked, importPath) && !strings.HasPrefix(importPath, "regcheck/") {
				byPath[importPath] = compiled[i].Types
			}
		}
	}
	return byPath
}

// compareObjects checks that what a model declares is there, and has the same shape.
func compareObjects(t *testing.T, name string, model, actual types.Object) {
	t.Helper()
	if excused := slices.Contains(onlyInModels, name); actual == nil && !excused {
		t.Errorf("%s is only in the model", name)
	}
	if actual == nil {
		return
	}
	_, modelIsType := model.(*types.TypeName)
	if _, isType := actual.(*types.TypeName); isType != modelIsType {
		t.Errorf("%s is a type in only one of them", name)
	} else if isType {
		compareTypes(t, name, model, actual)
	} else if isStandard(actual.Pkg()) {
		if want, got := spell(actual), spell(model); got != want {
			t.Errorf("%s is %s, and %s in the model", name, want, got)
		}
	} else if fn, ok := model.(*types.Func); ok && actual.Pkg() != types.Unsafe {
		if diff := cmp.Diff(shapeOf(actual.Type()), shapeOf(fn.Type())); diff != "" {
			t.Errorf("%s (-library +model):\n%s", name, diff)
		}
	}
}

func compareTypes(t *testing.T, name string, model, actual types.Object) {
	t.Helper()
	want, got := members(actual.Type()), members(model.Type())
	// No program has a reflect.Type of its own, so that model may leave out methods.
	if types.IsInterface(model.Type()) && name != "reflect.Type" {
		if diff := cmp.Diff(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))); diff != "" {
			t.Errorf("methods of %s (-library +model):\n%s", name, diff)
		}
		return
	}
	// The evaluator takes it that a type of the standard library has none of these, unless its model does.
	for _, method := range []string{"Error", "Format", "GoString", "String", "MarshalJSON", "MarshalText"} {
		if isStandard(actual.Pkg()) && want[method] != nil && got[method] == nil {
			t.Errorf("%s.%s has no model", name, method)
		}
	}
	for member, object := range got {
		compareObjects(t, name+"."+member, object, want[member])
	}
}

// isStandard reports whether a package is of the standard library, whose models have exactly the real types.
func isStandard(pkg *types.Package) bool {
	return pkg != nil && pkg != types.Unsafe && !strings.Contains(pkg.Path(), ".")
}

// parameterName matches the name that starts a parameter or a result.
var parameterName = regexp.MustCompile(`(\(|, )\w+ `)

// spell returns an object's type without the names that mean nothing to a caller, and a constant's value.
func spell(object types.Object) string {
	text := types.TypeString(object.Type(), (*types.Package).Name)
	if c, ok := object.(*types.Const); ok && object.Pkg().Name() != "runtime" {
		return text + " " + c.Val().ExactString()
	}
	if signature, ok := object.Type().(*types.Signature); ok && signature.TypeParams().Len() > 0 {
		text = types.TypeString(types.NewSignatureType(nil, nil, nil, signature.Params(), signature.Results(), signature.Variadic()), (*types.Package).Name)
		for param := range signature.TypeParams().TypeParams() {
			text = regexp.MustCompile(`\b`+param.Obj().Name()+`\b`).ReplaceAllString(text, "T"+strconv.Itoa(param.Index())+"_")
		}
	}
	// A result is in parentheses only if it has a name or company.
	return strings.NewReplacer("interface{}", "any", ") (", " ", ")", "").Replace(parameterName.ReplaceAllString(text, "$1"))
}

type shape struct {
	Params, Results int
	Variadic        bool
}

func shapeOf(t types.Type) *shape {
	if s, ok := t.Underlying().(*types.Signature); ok {
		return &shape{s.Params().Len(), s.Results().Len(), s.Variadic()}
	}
	return nil
}

// members returns a type's exported methods, promoted ones too, and its exported fields.
func members(t types.Type) map[string]types.Object {
	all := map[string]types.Object{}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			all[method.Obj().Name()] = method.Obj()
		}
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			all[field.Name()] = field
		}
	}
	maps.DeleteFunc(all, func(name string, _ types.Object) bool { return !token.IsExported(name) })
	return all
}

// checkAllModelled checks that the model has each of a library's functions and methods, and each field of its types.
func checkAllModelled(t *testing.T, model, library *types.Package) {
	t.Helper()
	for _, name := range library.Scope().Names() {
		object, modelled := library.Scope().Lookup(name), model.Scope().Lookup(name)
		if _, isFunc := object.(*types.Func); isFunc && object.Exported() && modelled == nil {
			t.Errorf("%s.%s has no model", library.Name(), name)
		}
		if typeName, ok := object.(*types.TypeName); !ok || !object.Exported() || typeName.IsAlias() {
			continue
		}
		for member, object := range members(object.Type()) {
			full := library.Name() + "." + name + "." + member
			if _, isMethod := object.(*types.Func); (isMethod || modelled != nil) && !slices.Contains(leftOut, full) &&
				(modelled == nil || members(modelled.Type())[member] == nil) {
				t.Errorf("%s has no model", full)
			}
		}
	}
}

package registry_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const (
	module    = "github.com/tfreg/tfreg/"
	framework = "github.com/hashicorp/terraform-plugin-framework"
	sdkv2     = "github.com/hashicorp/terraform-plugin-sdk/v2"
)

// dependencies returns what the packages link outside the standard library.
func dependencies(t *testing.T, packages ...string) []string {
	t.Helper()
	args := append([]string{"list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}"}, packages...)
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(out))
}

// isLibrary reports whether a folder of this module is the library's.
func isLibrary(folder string) bool {
	return slices.ContainsFunc(libraryFolders, func(top string) bool { return strings.HasPrefix(folder+"/", top+"/") })
}

var libraryFolders = []string{"mapreg", "initreg", "registry", "internal/library"}

func TestLibraryLinksNothingOfRegcheck(t *testing.T) {
	t.Parallel()
	var patterns []string
	for _, folder := range libraryFolders {
		patterns = append(patterns, module+folder+"/...")
	}
	linked := dependencies(t, patterns...)
	if !slices.Contains(linked, module+"registry/registrytest") {
		t.Fatalf("the patterns match too little: %v", linked)
	}
	for _, p := range linked {
		if own, isOwn := strings.CutPrefix(p, module); isOwn && !isLibrary(own) {
			t.Errorf("the library links %s", p)
		}
	}
}

func TestLibraryLinksLittleBeyondItsSDK(t *testing.T) {
	t.Parallel()
	for sdk, styles := range map[string][]string{
		framework + "/providerserver": {module + "mapreg", module + "initreg", module + "registry/rename"},
		sdkv2 + "/plugin":             {module + "mapreg/sdkv2map", module + "initreg/sdkv2init", module + "registry/rename"},
	} {
		linkedAnyway := append(dependencies(t, sdk), "github.com/agext/levenshtein")
		for _, p := range dependencies(t, styles...) {
			own, isOwn := strings.CutPrefix(p, module)
			if (!isOwn || !isLibrary(own)) && !slices.Contains(linkedAnyway, p) {
				t.Errorf("%v link %s, and %s does not", styles, p, sdk)
			}
		}
	}
}

func TestNeitherSDKLinksTheOther(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		own, other string
		packages   []string
	}{
		{framework, sdkv2, []string{module + "examples/renamed", module + "examples/large", module + "registry/registrytest"}},
		{sdkv2, framework, []string{module + "examples/sdkv2", module + "mapreg/sdkv2map", module + "registry/registrytest/sdkv2test"}},
	} {
		linked := strings.Join(dependencies(t, test.packages...), "\n")
		if !strings.Contains(linked, test.own) || strings.Contains(linked, test.other) {
			t.Errorf("want %s and no %s among the dependencies of %v:\n%s", test.own, test.other, test.packages, linked)
		}
	}
}

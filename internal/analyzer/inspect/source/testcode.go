package source

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// IsForTests reports whether a file that is built into the provider is there for tests all the same.
// Providers use the retry helpers of terraform-plugin-testing in earnest, so that import tells nothing.
func IsForTests(file *load.File) bool {
	_, imported := file.ImportNamed("testing")
	return imported
}

func isTestLibrary(importPath string) bool {
	return importPath == "testing" || strings.HasPrefix(importPath, "github.com/hashicorp/terraform-plugin-testing/")
}

// ImportsTestLibrary reports whether a file imports package testing or terraform-plugin-testing.
func ImportsTestLibrary(file *load.File) bool {
	return slices.ContainsFunc(file.Imports, func(imp load.Import) bool { return isTestLibrary(imp.Path) })
}

// testFolder matches the folders of test helpers, and not those of services such as loadtest.
var testFolder = regexp.MustCompile(`/(?:[\w-]*[_-]|acc|unit)?(?:test|mock|fake|fixture)[\w-]*/`)

// IsTestHelper reports whether a package that no provider links is there for tests.
func IsTestHelper(pkg *load.Package) bool {
	return slices.ContainsFunc(pkg.Imports, isTestLibrary) || testFolder.MatchString(strings.TrimPrefix(pkg.Path, pkg.Module.Path)+"/")
}

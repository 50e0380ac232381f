package oracle_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/harness/tftest"
)

// isCompanion reports whether a package is one of the framework's validators, timeouts or custom types.
// tfreg does not require their modules, since that would raise their versions in every provider that uses it.
func isCompanion(importPath string) bool {
	return strings.HasPrefix(importPath, "github.com/hashicorp/terraform-plugin-framework-")
}

// moduleFiles returns this module's go.mod and go.sum, with the lines of testdata/companions.txtar added.
func moduleFiles(t testing.TB) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, file := range readArchive(t, "testdata/companions.txtar").Files {
		own, err := os.ReadFile("../../../" + file.Name)
		must(t, err)
		files[file.Name] = string(own) + string(file.Data)
	}
	return files
}

// withCompanions downloads the companion modules, and returns the go command's flag for building with them.
// If they cannot be had, it skips the test, or fails it if TFREG_REQUIRE_CLI is 1.
func withCompanions(t *testing.T) string {
	t.Helper()
	dir, files := t.TempDir(), moduleFiles(t)
	for name, content := range files {
		writeFile(t, filepath.Join(dir, name), []byte(content))
	}
	flag := "-modfile=" + filepath.Join(dir, "go.mod")
	download := exec.CommandContext(t.Context(), "go", "mod", "download", flag)
	for _, requirement := range pluginRequirement.FindAllStringSubmatch(files["go.mod"], -1) {
		download.Args = append(download.Args, requirement[1])
	}
	if out, err := download.CombinedOutput(); err != nil {
		tftest.Lacks(t, fmt.Sprintf("modules that could not be downloaded: %v\n%s", err, out))
	}
	return flag
}

var pluginRequirement = regexp.MustCompile(`(github.com/hashicorp/terraform-plugin-\S+) v\S+`)

// pluginRequirements returns a go.mod's lines for the plugin libraries and the companions that specimens are built with.
func pluginRequirements(t testing.TB) string {
	t.Helper()
	return "require " + strings.Join(pluginRequirement.FindAllString(moduleFiles(t)["go.mod"], -1), "\nrequire ") + "\n"
}

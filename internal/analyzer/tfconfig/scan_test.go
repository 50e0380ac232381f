package tfconfig_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfconfig"
	"github.com/tfreg/tfreg/internal/library/kind"
)

var campus = tfconfig.Providers{"campus": {Name: "campus-main", Serves: func(key inventory.Key) bool {
	return key.Kind == kind.Resource && key.Name == "campus_room" || key.Kind == kind.Function && key.Name == "parse"
}}}

func scan(t *testing.T, name, text string) (tfconfig.Result, error) {
	t.Helper()
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{name: {Data: []byte(text)}}); err != nil {
		t.Fatal(err)
	}
	return tfconfig.ScanExamples(filetree.Disk{}, root, campus)
}

func unserved(result tfconfig.Result) []inventory.Use {
	if manual := result.Manuals["campus"]; manual != nil {
		return manual.Unserved
	}
	return nil
}

func TestScan(t *testing.T) {
	t.Parallel()
	const gate = `resource "campus_gate" "a" {}`
	tests := map[string]struct{ file, text, want string }{
		"resource":             {"a/b/main.tf", gate, "1:10 resource campus_gate"},
		"served":               {"main.tf", `resource "campus_room" "a" { b = provider::campus::parse(campus_gate.a) }`, ""},
		"another kind":         {"main.tofu", `data "campus_room" "a" {}`, "1:6 data_source campus_room"},
		"bare prefix":          {"main.tf", `ephemeral "campus" "a" {}`, "1:11 ephemeral_resource campus"},
		"bare labels":          {"main.tf", `action campus_ring a {}`, "1:8 action campus_ring"},
		"query":                {"a.tfquery.hcl", `list "campus_room" "a" { provider = campus }`, "1:6 list_resource campus_room"},
		"in a check":           {"main.tf", "check \"a\" {\n data \"campus_gate\" \"a\" {}\n}", "2:7 data_source campus_gate"},
		"state store":          {"main.tf", "terraform {\n state_store \"campus_disk\" {}\n}", "2:14 state_store campus_disk"},
		"function":             {"main.tf", `locals { é = "${provider::campus::split(1)}" }`, "1:18 function split"},
		"inner comment":        {"main.tf", `resource /* old */ "campus_gate" "a" {}`, "1:20 resource campus_gate"},
		"BOM and CRLF":         {"main.tf", "\uFEFF" + gate + "\r\n" + gate + "\r\n", "1:10 resource campus_gate, 2:10 resource campus_gate"},
		"fragment":             {"main.tf", "resource \"campus_gate\" \"a\" {\n  ...\n}\n", "1:10 resource campus_gate"},
		"no label":             {"main.tf", "# " + gate + "\nresource {}", ""},
		"comment":              {"main.tf", "# " + gate + "\n/*\n" + gate + "\n*/", ""},
		"heredoc":              {"main.tf", "locals {\n a = <<E\n" + gate + "\nE\n}", ""},
		"nested block":         {"main.tf", "resource \"campus_room\" \"a\" {\n action \"campus_x\" {}\n}", ""},
		"another prefix":       {"main.tf", `resource "campuses_gate" "a" { b = provider::my_campus::split(1) }`, ""},
		"another provider":     {"main.tf", `resource "campus_gate" "a" { provider = campus-beta.east }`, ""},
		"own alias":            {"main.tf", `resource "campus_gate" "a" { provider = "campus-main.east" }`, "1:10 resource campus_gate"},
		"capital prefix":       {"main.tf", `resource "Campus_room" "a" {}`, "1:10 resource Campus_room"},
		"import":               {"main.tf", "import {\n to = campus_gate.a\n}\nimport {\n to = campus_room.a\n}", "2:7 resource campus_gate"},
		"import into a module": {"main.tf", `import { to = module.campus_a["x.y"].module.b.campus_gate.a[each.key] }`, "1:15 resource campus_gate"},
		"import elsewhere":     {"main.tf", "import {\n to = campus_gate.a\n provider = campus-beta\n}\nimport {}", ""},
		"JSON":                 {"main.tf.json", `{"resource": {"campus_gate": {"a": {}}, "campus_room": {"a": {"data": {"campus_x": {"a": {}}}}}}}`, "1:15 resource campus_gate"},
		"JSON lists":           {"main.tofu.json", `{"check": {"c": {"data": [{"campus_room": {"a": {}}}]}}}`, "1:28 data_source campus_room"},
		"JSON import":          {"main.tf.json", `{"import": [{"to": "module.a[\"b\"].campus_gate.a"}]}`, "1:20 resource campus_gate"},
		"JSON elsewhere":       {"main.tf.json", `{"resource": {"campus_gate": {"a": {"provider": "campus-beta"}}}}`, ""},
		"broken JSON":          {"main.tf.json", `{"resource": [`, ""},
		"hidden folder":        {".terraform/main.tf", gate, ""},
		"another file":         {"README.md", gate, ""},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result, err := scan(t, test.file, test.text)
			if err != nil {
				t.Fatal(err)
			}
			var uses []string
			for _, use := range unserved(result) {
				uses = append(uses, fmt.Sprintf("%d:%d %s %s", use.Position.Line, use.Position.Column, use.Kind, use.Name))
			}
			slices.Sort(uses)
			if got := strings.Join(uses, ", "); got != test.want {
				t.Errorf("found %q, want %q", got, test.want)
			}
		})
	}
}

func TestScanFindsDirectives(t *testing.T) {
	t.Parallel()
	result, err := scan(t, "main.tf", "  # regcheck:one\r\na = \"#regcheck:no\" //regcheck:two x\n/*regcheck:no*/\n# see regcheck:no\n")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range result.Comments {
		got = append(got, fmt.Sprint(c.Position.Line, " ", c.Text, " ", c.Alone))
	}
	if diff := cmp.Diff([]string{"1 one true", "2 two x false"}, got); diff != "" {
		t.Errorf("comments (-want +got):\n%s", diff)
	}
}

func TestScanRefusesDeepNesting(t *testing.T) {
	t.Parallel()
	for _, opener := range []string{"(", "[", "{a=", "!", "-", "a?b:", `"${`} {
		if _, err := scan(t, "main.tf", `data "campus_x" "a" { a = `+strings.Repeat(opener, 10_001)); err == nil {
			t.Errorf("a nest of %q was parsed", opener)
		}
	}
	if _, err := scan(t, "main.tf.json", strings.Repeat(`{"]":`, 10_001)); err == nil {
		t.Error("a nest of JSON objects was parsed")
	}
}

func TestScanOfAbsentFolder(t *testing.T) {
	t.Parallel()
	if _, err := tfconfig.ScanExamples(filetree.Disk{}, filepath.Join(t.TempDir(), "absent"), campus); !os.IsNotExist(err) {
		t.Errorf("Scan returned %v", err)
	}
}

package baseline_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/baseline"
	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
)

// side makes findings from entries of the form "file|code|name|message", with commas between. Each gets the next line of its file.
func side(root, entries string) (s baseline.Side) {
	files := map[string][]byte{}
	for entry := range strings.SplitSeq(entries, ", ") {
		parts := strings.Split(entry, "|")
		path := filepath.Join(root, parts[0])
		files[path] = append(files[path], parts[1]+"\n"...)
		position := filepos.Position{File: path, Line: strings.Count(string(files[path]), "\n")}
		s.Findings = append(s.Findings, rules.Finding{Rule: "r", Name: parts[2], Message: parts[3], Position: position, Cure: entry})
	}
	s.Tree = filetree.Overlay(filetree.Disk{}, files)
	return s
}

func TestAdded(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ base, head, want string }{
		"a copy above the original":   {"a|x||m", "a|y||m, a|x||m", "a|y||m"},
		"a copy in an earlier file":   {"b|x|n|m", "a|x|n|m, b|x|n|m", "a|x|n|m"},
		"moved, and copied":           {"a|x||m", "b|y||m, c|  x||m", "b|y||m"},
		"its line edited":             {"a|x||m", "a|y||m", ""},
		"moved and edited, with name": {"a|x|n|m", "b|y|n|m", ""},
		"one mended, another made":    {"a|x||m", "b|y||m", "b|y||m"},
		"another type on its line":    {"a|x|n|m", "a|x|o|m", "a|x|o|m"},
		"another cause on its line":   {"a|x||m", "a|x||o", "a|x||o"},
		"its package renamed":         {"a|x|n|in a", "b|x|n|in b", ""},
		"lines in its message":        {"a|x||line 3 and a.go:4:5", "b|x||line 7 and b.go:8:9", ""},
		"a number in its message":     {"a|x||over 3", "a|x||over 4", "a|x||over 4"},
	} {
		root := t.TempDir()
		var got []string
		for _, f := range baseline.Added(side(root, test.base), side(root, test.head)) {
			got = append(got, f.Cure)
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%s: the new findings are %q, not %q", name, got, test.want)
		}
	}
}

//go:build unix

package e2e_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

// hostileNames are sorted. Each holds "evil", and after a line break comes "forged".
var hostileNames = []string{
	"=evil()", "@evil", "evil\nforged", "evil\n::error::forged", "evil\rforged", "evil\x1b[2J\x1b]0;title\a",
	"evil\",\"cell", "evil%0A", "evil<b>[link](x)", "evil`code`", "evil|cell", "evil\u009b2J", "evil\u202e",
}

// hostileTree registers the names twice, in a file with such a name too, and reads such a variable.
func hostileTree(t *testing.T) *tree {
	t.Helper()
	tr := newTree(t, "")
	tr.commit()
	var calls strings.Builder
	for _, name := range hostileNames {
		fmt.Fprintf(&calls, "Add(%[1]q)\nAdd(%[1]q)\n", name)
	}
	tr.write(code("import \"os\"\nfunc init() {\n" + calls.String() + `if os.Getenv("evil|\nforged\x1b") != "" { Add("campus_x") }` + "\n}"))
	tr.write("-- move provider/extra.go -> provider/evil|\x1b[2J,:.go --")
	return tr
}

func TestHostileNames(t *testing.T) {
	t.Parallel()
	tr := hostileTree(t)
	for command, formats := range map[string]string{
		"list":      "table json csv markdown names sarif github",
		"check":     "text json csv markdown sarif github",
		"count":     "table json csv markdown",
		"diff HEAD": "text json markdown",
	} {
		for format := range strings.FieldsSeq(formats) {
			t.Run(command+" "+format, func(t *testing.T) {
				t.Parallel()
				r := tr.run(append(strings.Fields(command), "--format", format)...)
				if r.status > 1 || !strings.Contains(r.stdout+r.stderr, "evil") {
					t.Fatal(r)
				}
				checkPlain(t, r.stderr)
				switch format {
				case "json", "sarif":
					if !json.Valid([]byte(r.stdout)) || strings.ContainsAny(r.stdout, "\x1b\r\a") {
						t.Errorf("not plain JSON:\n%q", r.stdout)
					}
					return
				case "csv":
					checkCSV(t, r.stdout)
				case "markdown":
					checkMarkdown(t, r.stdout)
				case "github":
					checkAnnotations(t, r.stdout)
				}
				checkPlain(t, r.stdout)
			})
		}
	}
}

func TestHostileNamesSurvive(t *testing.T) {
	t.Parallel()
	tr := hostileTree(t)
	var fromJSON, fromNames []string
	var rep report
	must(t, json.Unmarshal([]byte(tr.run("--format=json").stdout), &rep))
	for _, reg := range rep.Providers[0].Registrations {
		fromJSON = append(fromJSON, reg.Name)
	}
	for line := range strings.Lines(tr.run("--format=names").stdout) {
		name := strings.TrimSuffix(line, "\n")
		if unquoted, err := strconv.Unquote(name); err == nil {
			name = unquoted
		}
		fromNames = append(fromNames, name)
	}
	want := slices.Sorted(slices.Values(append([]string{"campus_room"}, hostileNames...)))
	if diff := cmp.Diff([][]string{want, want}, [][]string{fromJSON, fromNames}); diff != "" {
		t.Errorf("names from JSON and from --format names (-want +got):\n%s", diff)
	}
}

func TestHostileMessages(t *testing.T) {
	t.Parallel()
	for name, files := range map[string]string{
		"abort":        code(`func init() { Add("campus_a"); panic("evil\x1b[2J\nforged") }`),
		"syntax error": code("func init() { Add(\"campus_a\" `evil\x1b[2J\nforged`) }"),
		"import path":  code("import names \"evil\\x1b\\nforged\"\nfunc init() { Add(names.Name) }"),
		"go.mod":       goMod(`require "evil\x1b\nforged" x y`) + "evil\x1b[2J",
		"go.work":      goWork(`use ./p` + "\n" + `use "./evil\x1b\nforged"`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newTree(t, files).run()
			if r.status == 0 || r.stderr == "" {
				t.Fatal(r)
			}
			checkPlain(t, r.stdout+r.stderr)
		})
	}
}

// checkPlain wants only printable text, and no line that a name has begun.
func checkPlain(t *testing.T, text string) {
	t.Helper()
	for line := range strings.Lines(text) {
		unprintable := strings.ContainsFunc(strings.Trim(line, "\t\n"), func(r rune) bool { return r == utf8.RuneError || !strconv.IsPrint(r) })
		if unprintable || strings.HasPrefix(strings.TrimPrefix(line, "::error::"), "forged") {
			t.Errorf("not plain: %q", line)
		}
	}
}

func checkCSV(t *testing.T, text string) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll() // It refuses rows of unequal length.
	must(t, err)
	for _, cell := range slices.Concat(rows...) {
		if strings.IndexAny(cell, "=+-@") == 0 {
			t.Errorf("a formula: %q", cell)
		}
	}
}

var codeSpan = regexp.MustCompile("``.*?``|`[^`]*`")

func checkMarkdown(t *testing.T, text string) {
	t.Helper()
	columns := 0
	for line := range strings.Lines(text) {
		if strings.Contains(codeSpan.ReplaceAllString(line, ""), "evil") {
			t.Errorf("outside a code span: %q", line)
		}
		switch pipes := strings.Count(line, "|") - strings.Count(line, `\|`); {
		case line[0] != '|':
			columns = 0
		case columns == 0:
			columns = pipes
		case pipes != columns:
			t.Errorf("not as many cells as the header: %q", line)
		}
	}
}

var annotation = regexp.MustCompile(`^::(error|warning) file=[^,:]+,line=\d+,col=\d+,title=[^,:]+::`)

func checkAnnotations(t *testing.T, text string) {
	t.Helper()
	for line := range strings.Lines(text) {
		if !annotation.MatchString(line) || strings.Contains(line, "evil%0A") {
			t.Errorf("not one annotation: %q", line)
		}
	}
}

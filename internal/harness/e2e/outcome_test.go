//go:build unix

package e2e_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A scenario is a change to the campus provider, and what listing it then gives.
type scenario struct {
	// files is an archive for [tree.write].
	files string
	// dir is the working directory, and args are separated by spaces.
	dir, args string
	env       []string
	want      outcome
}

func play(t *testing.T, scenarios map[string]scenario) {
	t.Helper()
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tr := newTree(t, s.files)
			tr.dir, tr.env = s.dir, s.env
			tr.expect(s.want, strings.Fields(s.args)...)
		})
	}
}

// An outcome is a status, the names that are listed, and a pattern for the one
// message that goes with them, if there is one.
type outcome struct {
	status  int
	names   []string
	message string
}

// lists is a complete list with no finding. A name is given without "campus_",
// and may be followed by "@FILE:LINE".
func lists(names string) outcome { return outcome{0, strings.Fields(names), ""} }

// doubts is a list that says it is incomplete, with one finding that matches
// the pattern as "FILE:LINE: MESSAGE; CURE".
func doubts(names, pattern string) outcome { return outcome{1, strings.Fields(names), pattern} }

// refuses is no list, and one line on standard error.
func refuses(pattern string) outcome { return outcome{2, nil, pattern} }

// report is the part of the JSON report that the tests read.
type report struct {
	Providers []struct {
		Complete      bool
		Registrations []struct {
			Name     string
			Position position
		}
	}
	Findings []struct {
		Message, Cure string
		Position      position
	}
}

type position struct {
	File string
	Line int
}

func (p position) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// expect runs regcheck list, and checks its outcome.
func (tr *tree) expect(want outcome, args ...string) {
	tr.t.Helper()
	want.check(tr.t, tr.run(append([]string{"list", "--format=json"}, args...)...))
}

func (want outcome) check(t *testing.T, r result) {
	t.Helper()
	var rep report
	if r.stdout != "" {
		must(t, json.Unmarshal([]byte(r.stdout), &rep))
	}
	var names []string
	complete := len(rep.Providers) > 0
	for _, p := range rep.Providers {
		complete = complete && p.Complete
		for _, reg := range p.Registrations {
			names = append(names, strings.TrimPrefix(reg.Name, "campus_")+"@"+reg.Position.String())
		}
	}
	messages := slices.Collect(strings.Lines(r.stderr))
	for _, f := range rep.Findings {
		messages = append(messages, fmt.Sprintf("%s: %s; %s\n", f.Position, f.Message, f.Cure))
	}
	sameName := func(got, want string) bool { return got == want || strings.HasPrefix(got, want+"@") }
	if r.status != want.status || complete != (want.status == 0) || !slices.EqualFunc(names, want.names, sameName) ||
		len(messages) != min(want.status, 1) || !regexp.MustCompile(want.message).MatchString(strings.Join(messages, "")) {
		t.Errorf("\nwant status %d, names %q, message %#q\n got status %d, names %q, complete %t\n%.2000s",
			want.status, want.names, want.message, r.status, names, complete, strings.Join(messages, ""))
	}
}

// code is an archive with one more file in the provider's package, whose first
// declaration is on line 2.
func code(declarations string) string {
	return "-- provider/extra.go --\npackage provider\n" + declarations + "\n"
}

// adds is an archive with a file of the provider's package that adds a resource.
// Its header goes before the package clause.
func adds(file, header, name string) string {
	return fmt.Sprintf("-- provider/%s --\n%spackage provider\nfunc init() { Add(%q) }\n", file, header, "campus_"+name)
}

// mainWith is an archive with a main package that serves the provider, and imports others for their effects.
func mainWith(file string, imports ...string) string {
	var blanks strings.Builder
	for _, path := range imports {
		fmt.Fprintf(&blanks, "import _ %q\n", path)
	}
	return "-- " + file + " --\npackage main\n" + blanks.String() + `import "github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
import "example.com/terraform-provider-campus/provider"
func main() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: provider.New}) }
`
}

// service is an archive with a file of another package, which adds a resource.
func service(file, name string) string {
	return "-- " + file + ` --
package service
import "example.com/terraform-provider-campus/provider"
func init() { provider.Add("campus_` + name + `") }
`
}

const module = "example.com/terraform-provider-campus"

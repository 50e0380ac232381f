package rename_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/harness/tftest"
	"github.com/tfreg/tfreg/registry/rename/testdata/releases"
)

const (
	firstConfig   = `resource "campus_hall" "a" { size = 24 }`
	oldNameConfig = `
		resource "campus_hall" "a" { seats = 24 }
		data "campus_hall" "a" {}
		output "found" { value = data.campus_hall.a.id }`
	movedConfig = `
		resource "campus_room" "a" { seats = 24 }
		moved {
			from = campus_hall.a
			to   = campus_room.a
		}`
	noChanges = "0 added, 0 changed, 0 destroyed"
)

// A user has one workspace, and upgrades the provider under it.
type user struct {
	*tftest.Workspace
	t *testing.T
}

func (u user) switchTo(release releases.Release, config string) {
	u.Env = append(u.Env, "RELEASE="+string(release))
	u.Write("main.tf", config)
}

func (u user) wantOutput(output string, wants ...string) {
	u.t.Helper()
	for _, want := range wants {
		if !strings.Contains(tftest.Unwrapped(output), want) {
			u.t.Errorf("want %q in:\n%s", want, output)
		}
	}
}

// An object is what the state holds of the one resource.
type object struct {
	SchemaVersion int `json:"schema_version"`
	Attributes    struct{ Seats int }
	Identity      map[string]string
	Private       []byte
}

func (u user) object(typeName string) object {
	u.t.Helper()
	var state struct {
		Resources []struct {
			Mode, Type string
			Instances  []object
		}
	}
	content, err := os.ReadFile(filepath.Join(u.Dir, "terraform.tfstate"))
	if err == nil {
		err = json.Unmarshal(content, &state)
	}
	for _, r := range state.Resources {
		if r.Mode == "managed" && r.Type == typeName {
			return r.Instances[0]
		}
	}
	u.t.Fatalf("the state has no %s: %v\n%s", typeName, err, content)
	return object{}
}

// move goes to the new name without a refresh, which would mend a lost identity.
func (u user) move(release releases.Release) {
	u.t.Helper()
	want := u.object("campus_hall")
	want.SchemaVersion, want.Attributes.Seats = 1, 24
	u.switchTo(release, movedConfig)
	u.wantOutput(u.MustRun("apply", "-auto-approve", "-refresh=false"), "campus_hall.a has moved to campus_room.a", noChanges)
	if diff := cmp.Diff(want, u.object("campus_room")); diff != "" {
		u.t.Errorf("the moved object (-want +got):\n%s", diff)
	}
	u.MustRun("plan", "-detailed-exitcode")
}

func TestUnderRealCLIs(t *testing.T) {
	t.Parallel()
	built := tftest.Build(t, "campus", "./testdata/provider")
	stories := map[string]func(user){
		"keeps the old name and then moves": func(u user) {
			u.switchTo(releases.Renamed, oldNameConfig)
			u.wantOutput(u.MustRun("apply", "-auto-approve"), "campus_hall is now named campus_room", noChanges, `found = "found"`)
			u.move(releases.Renamed)
		},
		"moves from the older schema version once the name is retired": func(u user) {
			u.switchTo(releases.Retired, `resource "campus_hall" "a" { seats = 24 }`)
			_, err := u.Run("validate")
			u.wantOutput(fmt.Sprint(err), `does not support resource type "campus_hall"`)
			u.move(releases.Retired)
		},
		"is told of a missing wrapper": func(u user) {
			for _, release := range []releases.Release{releases.Unwrapped, releases.UnwrappedData} {
				u.switchTo(release, `resource "campus_room" "a" { seats = 24 }`)
				_, err := u.Run("validate")
				u.wantOutput(fmt.Sprint(err), "campus_hall is renamed to campus_room, so the provider's server must be wrapped")
			}
		},
	}
	tftest.Each(t, func(t *testing.T, cli tftest.CLI) {
		t.Parallel()
		for layout := range releases.Layouts {
			for name, story := range stories {
				t.Run(layout+"/"+name, func(t *testing.T) {
					t.Parallel()
					u := user{cli.Workspace(t, built), t}
					u.Env = append(u.Env, "LAYOUT="+layout)
					u.switchTo(releases.First, firstConfig)
					u.MustRun("apply", "-auto-approve")
					if first := u.object("campus_hall"); len(first.Private) == 0 || cli.Name == tftest.Terraform && first.Identity["key"] != "a" {
						t.Fatalf("there is no private state or identity to keep: %+v", first)
					}
					story(u)
				})
			}
		}
	})
}

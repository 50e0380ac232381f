// Package campustest is what the tests of the example providers share.
package campustest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/internal/harness/tftest"
)

// A Test drives one provider through terraform-plugin-testing, on a new campus.
type Test struct {
	Client campus.Client

	t       *testing.T
	servers resource.TestCase
}

// Each runs test with each CLI. Of servers, only the provider factories are used.
// The testing library takes its CLI from the environment, so t cannot be parallel.
func Each(t *testing.T, servers resource.TestCase, test func(*Test)) {
	t.Helper()
	tftest.Each(t, func(t *testing.T, cli tftest.CLI) {
		t.Setenv("TF_ACC_TERRAFORM_PATH", cli.Path)
		t.Setenv("TF_CLI_CONFIG_FILE", tftest.Config(t))
		t.Setenv("TF_ACC_PROVIDER_HOST", "example.com")
		t.Setenv("TF_ACC_PROVIDER_NAMESPACE", "tfreg")
		test(&Test{campus.Client(filepath.Join(t.TempDir(), "campus.json")), t, servers})
	})
}

// Run runs the steps, destroys what they made and makes the checks. It adds the
// provider's configuration to each step's.
func (c *Test) Run(steps []resource.TestStep, afterDestroy ...resource.TestCheckFunc) {
	c.t.Helper()
	testCase := c.servers
	testCase.CheckDestroy = resource.ComposeTestCheckFunc(afterDestroy...)
	for _, step := range steps {
		if step.Config != "" {
			step.Config += fmt.Sprintf(`
				terraform {
					required_providers {
						campus = { source = %q }
					}
				}
				provider "campus" { path = %q }`, campus.Address, c.Client)
		}
		testCase.Steps = append(testCase.Steps, step)
	}
	resource.UnitTest(c.t, testCase)
}

// Holds checks that the campus's records of type T are exactly want.
func Holds[T campus.Record](client campus.Client, want ...T) resource.TestCheckFunc {
	return func(*terraform.State) error {
		got, err := campus.Open[T](client).List()
		if diff := cmp.Diff(want, got); err == nil && len(got)+len(want) > 0 && diff != "" {
			return fmt.Errorf("records (-want +got):\n%s", diff)
		}
		return err
	}
}

// Plans checks that a step plans that action for the resource at address.
func Plans(address string, action plancheck.ResourceActionType) resource.ConfigPlanChecks {
	return resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction(address, action)}}
}

// Lifecycle takes a resource through create, update in place, replace, import,
// deletion behind Terraform's back, and destroy. It checks each plan, and the
// campus's file after each step. The record updated has the key of created, and
// renamed has another.
func Lifecycle[T campus.Record](c *Test, typeName string, created, updated, renamed T) {
	c.t.Helper()
	address := typeName + ".test"
	apply := func(record T, action plancheck.ResourceActionType) resource.TestStep {
		return resource.TestStep{
			Config:           fmt.Sprintf("resource %q \"test\" {\n%s}\n", typeName, arguments(c.t, record)),
			ConfigPlanChecks: Plans(address, action),
			Check:            Holds(c.Client, record),
		}
	}
	recreate := apply(renamed, plancheck.ResourceActionCreate)
	recreate.PreConfig = func() {
		if err := campus.Open[T](c.Client).Delete(renamed.Key()); err != nil {
			c.t.Fatal(err)
		}
	}
	c.Run([]resource.TestStep{
		apply(created, plancheck.ResourceActionCreate),
		apply(updated, plancheck.ResourceActionUpdate),
		apply(renamed, plancheck.ResourceActionReplace),
		{
			ResourceName:                         address,
			ImportState:                          true,
			ImportStateId:                        renamed.Key(),
			ImportStateVerify:                    true,
			ImportStateVerifyIdentifierAttribute: "name",
		},
		recreate,
	}, Holds[T](c.Client))
}

// arguments writes a record as the body of a block. A JSON value is valid HCL.
func arguments(t *testing.T, record campus.Record) string {
	t.Helper()
	var fields map[string]json.RawMessage
	encoded, err := json.Marshal(record)
	if err := errors.Join(err, json.Unmarshal(encoded, &fields)); err != nil {
		t.Fatal(err)
	}
	var body strings.Builder
	for name, value := range fields {
		fmt.Fprintf(&body, "%s = %s\n", name, value)
	}
	return body.String()
}

// Sample returns a workspace with a copy of the files in dir, and its campus.
func Sample(t *testing.T, cli tftest.CLI, p tftest.Provider, dir string) (*tftest.Workspace, campus.Client) {
	t.Helper()
	w := cli.Workspace(t, p)
	// Not the state of anyone who has tried the sample in place.
	files, err := filepath.Glob(filepath.Join(dir, "*.tf"))
	queries, queryErr := filepath.Glob(filepath.Join(dir, "*.tfquery.hcl"))
	if err := errors.Join(err, queryErr); err != nil {
		t.Fatal(err)
	}
	for _, file := range append(files, queries...) {
		w.Write(filepath.Base(file), Read(t, file))
	}
	return w, campus.Client(filepath.Join(w.Dir, campus.DefaultPath))
}

// Want fails the test unless the campus's records of type T are exactly want.
func Want[T campus.Record](t *testing.T, client campus.Client, want ...T) {
	t.Helper()
	if err := Holds(client, want...)(nil); err != nil {
		t.Error(err)
	}
}

// Read returns the contents of the files, one after the other.
func Read(t *testing.T, files ...string) string {
	t.Helper()
	var all strings.Builder
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all.Write(content)
	}
	return all.String()
}

// ApplyThenMove applies a configuration with a resource's old name, which must
// warn of the new one. It then goes back to the sample's main.tf, which must
// move the resource and change nothing.
func ApplyThenMove(t *testing.T, w *tftest.Workspace, withOldName, newName string) {
	t.Helper()
	apply := func(config, want string) {
		w.Write("main.tf", config)
		if out := w.MustRun("apply", "-auto-approve"); !strings.Contains(tftest.Unwrapped(out), want) {
			t.Errorf("want %q in:\n%s", want, out)
		}
	}
	sample := Read(t, filepath.Join(w.Dir, "main.tf"))
	apply(withOldName, "is now named "+newName)
	apply(sample, "0 added, 0 changed, 0 destroyed")
	w.MustRun("plan", "-detailed-exitcode")
}

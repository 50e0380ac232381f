package registrytest_test

import (
	stdcmp "cmp"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/harness/tftest"
	"github.com/tfreg/tfreg/registry/registrytest"
	"github.com/tfreg/tfreg/registry/registrytest/sdkv2test"
	"github.com/tfreg/tfreg/registry/registrytest/testdata/faulty"
)

// verify returns the problems of the servers.
func verify(t *testing.T, servers ...registrytest.Server) registrytest.Problems {
	t.Helper()
	var problems registrytest.Problems
	if err := registrytest.Verify(t.Context(), servers[0], servers[1:]...); err != nil && !errors.As(err, &problems) {
		t.Fatalf("Verify returned a %T: %v", err, err)
	}
	return problems
}

func wantProblems(t *testing.T, problems registrytest.Problems, want ...faulty.Problem) {
	t.Helper()
	var got []faulty.Problem
	for i, p := range problems {
		at := strings.Join(strings.Fields(fmt.Sprintln(p.Kind, p.Name, p.Schema, p.Path)), " ")
		says := p.Message
		if i < len(want) && strings.Contains(says, want[i].Says) {
			says = want[i].Says
		}
		got = append(got, faulty.Problem{Cause: string(p.Cause), At: at, Says: says})
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("problems (-want +got):\n%s\n%v", diff, problems)
	}
}

func serversOf(p faulty.Provider) (servers []registrytest.Server) {
	switch {
	case p.Framework == nil:
	case p.Protocol5:
		servers = append(servers, registrytest.Framework5(p.Framework))
	default:
		servers = append(servers, registrytest.Framework6(p.Framework))
	}
	if p.SDKv2 != nil {
		servers = append(servers, sdkv2test.Server(p.SDKv2))
	}
	if p.Raw != nil {
		servers = append(servers, registrytest.Protocol6(p.Raw.Server))
	}
	return servers
}

func TestCatalogue(t *testing.T) {
	t.Parallel()
	for name, c := range faulty.Cases() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantProblems(t, verify(t, serversOf(c.Provider)...), c.Want...)
		})
	}
}

// A finished server tells less than its parts, but the verdict is the same.
func TestCatalogueAsFinishedServers(t *testing.T) {
	t.Parallel()
	invisible := map[string]bool{
		"registration/registered but not served":              true,
		"mux/DefaultFunc's variable is set only for the user": true,
		// Only the framework minds these, and a server doesn't say that it is one.
		"schema/write-only, Required and Optional in an action": true,
		"schema/no element type":                                true,
	}
	for name, c := range faulty.Cases() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var server registrytest.Server
			if c.Provider.Protocol5 {
				server = registrytest.Protocol5(c.Provider.Server5(t.Context()))
			} else {
				server = registrytest.Protocol6(c.Provider.Server6(t.Context()))
			}
			problems := verify(t, server)
			if got, want := len(problems) > 0, len(c.Want) > 0 && !invisible[name]; got != want {
				t.Errorf("rejected: %t, want %t\n%v", got, want, problems)
			}
		})
	}
}

// Terraform refuses each provider that has a problem, and no other.
func TestCatalogueUnderTerraform(t *testing.T) {
	t.Parallel()
	cli := tftest.Find(t, tftest.Terraform)
	binary := tftest.Build(t, "faulty", "./testdata/provider")
	for name, c := range faulty.Cases() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if (len(c.Want) == 0) != (c.Refusal == "") {
				t.Fatal("a case must have both problems and a refusal, or neither")
			}
			cli.RequireVersion(t, stdcmp.Or(c.Since, "1.11"))
			w := cli.Workspace(t, binary)
			w.Env = append(append(w.Env, "FAULTY_CASE="+name), c.Env...)
			w.Write("main.tf", c.Config)
			w.Write("versions.tf", "terraform {\nrequired_providers {\nfaulty = { source = \"example.com/tfreg/faulty\" }\n}\n}")
			command := "plan"
			if c.Query != "" {
				command = "query"
				w.Write("main.tfquery.hcl", c.Query)
			}

			_, err := w.Run(command)
			switch {
			case c.Refusal == "" && err != nil:
				t.Errorf("Terraform refused it: %v", err)
			case c.Refusal != "" && !strings.Contains(tftest.Unwrapped(fmt.Sprint(err)), c.Refusal):
				t.Errorf("want an error with %q, got: %v", c.Refusal, err)
			}
		})
	}
}

package inspect_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/registry/registrytest/testdata/faulty"
)

// TestCatalogue holds check to registrytest: from source alone, it fails the same providers of the catalogue.
func TestCatalogue(t *testing.T) {
	t.Parallel()
	dir, err := filepath.Abs("../../../registry/registrytest/testdata/provider")
	if err != nil {
		t.Fatal(err)
	}
	errorRules := slices.DeleteFunc(rules.All(), func(r *rules.Rule) bool { return r.Severity != rules.Error })
	// These faults are out of check's sight, for the reasons given.
	unseen := map[string]string{
		"registration/registered but not served":    "a variable picks the case, so the registry may be served in another environment",
		"protocol/GetResourceIdentitySchemas fails": "Terraform accepts one gRPC error there, and the errors are not told apart",
	}
	for name, c := range faulty.Cases() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			env := map[string]string{"FAULTY_CASE": name, "PATH": "/bin"}
			inv, err := inspect.Read(t.Context(), inspect.Options{Dir: dir, Env: env, Facts: rules.Needs(errorRules)})
			if err != nil {
				t.Fatal(err)
			}
			findings := rules.Run(inv, rules.Options{Rules: errorRules})
			if got, want := len(findings) > 0, len(c.Want) > 0 && unseen[name] == ""; got != want {
				t.Errorf("fails: %t, want %t\n%v", got, want, findings)
			}
			for _, problem := range c.Want {
				isNamed := func(f rules.Finding) bool { return strings.Contains(f.Message, problem.Says) }
				if isSDKs := problem.Cause == "sdkv2"; isSDKs && !slices.ContainsFunc(findings, isNamed) {
					t.Errorf("no finding says %q\n%v", problem.Says, findings)
				}
			}
		})
	}
}

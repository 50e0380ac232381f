package registry_test

import (
	"context"
	"errors"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
)

// newCampus returns a provider that has m.
func newCampus(m mapreg.Map) *stub.Provider {
	p := &stub.Provider{Name: "campus"}
	p.Registry = mapreg.New(p, m) // newCampus
	return p
}

func everyKind(name string) mapreg.Map {
	return mapreg.Map{
		Resources:          mapreg.Resources{name: stub.NewResource},
		DataSources:        mapreg.DataSources{name: stub.NewDataSource},
		EphemeralResources: mapreg.EphemeralResources{name: stub.NewEphemeralResource},
		ListResources:      mapreg.ListResources{name: stub.NewListResource},
		Actions:            mapreg.Actions{name: stub.NewAction},
		Functions:          mapreg.Functions{name: stub.NewFunction},
		StateStores:        mapreg.StateStores{name: stub.NewStateStore},
	}
}

// selfNamed has a Metadata method of its own, and no helper.
type selfNamed struct {
	resource.Resource
	suffix string
}

func (r selfNamed) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + r.suffix
}

func suffixed(suffix string) func() resource.Resource {
	return func() resource.Resource { return selfNamed{stub.NewResource(), suffix} } // suffixed
}

// describe returns a position as the comment that ends its line, so that tests
// need no line numbers. A line without one is named by its file.
func describe(t *testing.T, position token.Position) string {
	t.Helper()
	content, err := os.ReadFile(position.Filename)
	if err != nil {
		t.Fatal(err)
	}
	if _, comment, ok := strings.Cut(strings.Split(string(content), "\n")[position.Line-1], " // "); ok {
		return strings.TrimSpace(comment)
	}
	return filepath.Base(position.Filename)
}

// problems returns each of r's problems as its message and then its places.
func problems(t *testing.T, r *registry.Registry) []string {
	t.Helper()
	var bad *registry.Error
	if !errors.As(r.Err(), &bad) {
		return nil
	}
	var lines []string
	for _, p := range bad.Problems {
		lines = append(lines, p.Message)
		for _, place := range p.Places {
			lines = append(lines, place.Role+": "+describe(t, place.Position))
		}
	}
	return lines
}

func check[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

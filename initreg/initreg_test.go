package initreg_test

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry"
)

// early is made before any init function has run.
var early = newProvider("campus", initreg.Registry)

// The resource is in example_test.go.
func init() {
	initreg.RegisterDataSource("campus_room", stub.NewDataSource)
	initreg.RegisterEphemeralResource("campus_room", stub.NewEphemeralResource)
	initreg.RegisterListResource("campus_room", stub.NewListResource)
	initreg.RegisterAction("campus_room", stub.NewAction)
	initreg.RegisterFunction("campus_room", stub.NewFunction)
	initreg.RegisterStateStore("campus_room", stub.NewStateStore)
}

func newProvider(name string, registryFor func(provider.Provider) *registry.Registry) *stub.Provider {
	p := &stub.Provider{Name: name}
	p.Registry = registryFor(p)
	return p
}

func wantEveryKind(t *testing.T, p *stub.Provider) {
	t.Helper()
	if diff := cmp.Diff(stub.EveryKind("campus_room"), stub.Served(t, p)); diff != "" {
		t.Errorf("served (-want +got):\n%s", diff)
	}
	for _, entry := range p.Entries() {
		source, err := os.ReadFile(entry.Position.Filename)
		if err != nil {
			t.Error(err)
			continue
		}
		line := strings.Split(string(source), "\n")[entry.Position.Line-1]
		if !strings.Contains(line, ".Register"+kind.Kind(entry.Kind).Info().Interface+`("campus_room"`) {
			t.Errorf("%s is placed at %s: %s", entry.Kind, entry.Position, line)
		}
	}
}

func TestOrderOfInitializersDoesNotMatter(t *testing.T) {
	t.Parallel()
	wantEveryKind(t, early)
}

func TestDefaultSetServesAProviderBuiltManyTimes(t *testing.T) {
	t.Parallel()
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() { wantEveryKind(t, newProvider("campus", initreg.Registry)) })
	}
	wg.Wait()
}

func TestDefaultSetRefusesAnotherProvider(t *testing.T) {
	t.Parallel()
	wantEveryKind(t, early)
	town := newProvider("town", initreg.Registry)
	for _, want := range []string{`provider "town" has`, `belongs to provider "campus"`, "initreg_test.go:"} {
		if err := town.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want it to contain %q", err, want)
		}
	}
	wantEveryKind(t, newProvider("campus", initreg.Registry))
}

func TestPrivateSetServesProvidersOfAnyName(t *testing.T) {
	t.Parallel()
	set := initreg.NewSet()
	set.RegisterResource("campus_room", stub.NewResource)
	set.RegisterDataSource("campus_room", stub.NewDataSource)
	set.RegisterEphemeralResource("campus_room", stub.NewEphemeralResource)
	set.RegisterListResource("campus_room", stub.NewListResource)
	set.RegisterAction("campus_room", stub.NewAction)
	set.RegisterFunction("campus_room", stub.NewFunction)
	set.RegisterStateStore("campus_room", stub.NewStateStore)
	wantEveryKind(t, newProvider("campus", set.Registry))
	wantEveryKind(t, newProvider("campus-beta", set.Registry))
}

func panicOf(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

func TestOnlyRegisteringAfterFirstUsePanics(t *testing.T) {
	t.Parallel()
	var set initreg.Set
	p := newProvider("campus", set.Registry)
	set.RegisterResource("", nil)
	set.RegisterResource("", nil)
	if p.Err() == nil {
		t.Error("no error for the bad registrations")
	}
	got := panicOf(func() { set.RegisterDataSource("campus_late", stub.NewDataSource) })
	want := `initreg: data source "campus_late" was registered after provider "campus" first used the set; register it from an init function, and use the provider only after those have run`
	if !strings.HasPrefix(fmt.Sprint(got), want) {
		t.Errorf("panic = %v, want %s", got, want)
	}
}

func TestConcurrentRegistrationIsServedOrPanics(t *testing.T) {
	t.Parallel()
	var set initreg.Set
	p := newProvider("campus", set.Registry)
	var accepted atomic.Int64
	var wg sync.WaitGroup
	for i := range 200 {
		wg.Go(func() {
			if panicOf(func() { set.RegisterResource(fmt.Sprint("campus_", i), stub.NewResource) }) == nil {
				accepted.Add(1)
			}
			if i == 100 {
				stub.Served(t, p)
			}
		})
	}
	wg.Wait()
	if served := len(stub.Served(t, p)); served == 0 || int64(served) != accepted.Load() {
		t.Errorf("%d resources are served, but %d were accepted", served, accepted.Load())
	}
}

package registrytest_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/mapreg/sdkv2map"
	"github.com/tfreg/tfreg/registry/registrytest"
	"github.com/tfreg/tfreg/registry/registrytest/sdkv2test"
	"github.com/tfreg/tfreg/registry/registrytest/testdata/faulty"
	"github.com/tfreg/tfreg/registry/rename"
	"github.com/tfreg/tfreg/registry/sdkv2reg"
)

func sdkRoom() *sdk.Resource { return &sdk.Resource{} }

func sdkGate() *sdk.Resource {
	return &sdk.Resource{
		Schema:        map[string]*sdk.Schema{"code": {Type: sdk.TypeString, ForceNew: true}},
		ReadContext:   sdk.NoopContext,
		DeleteContext: sdk.NoopContext,
	}
}

func sdkServer(types *sdkv2reg.Registry) registrytest.Server {
	return sdkv2test.Server(&sdk.Provider{ResourcesMap: types.ResourcesMap(), DataSourcesMap: types.DataSourcesMap()})
}

func TestBadSDKv2RegistryHidesNoOtherProblem(t *testing.T) {
	t.Parallel()
	types := sdkv2map.New(sdkv2map.Map{
		Resources:   sdkv2map.Resources{"faulty_gate": sdkGate, "faulty_room": nil},
		DataSources: sdkv2map.DataSources{"faulty room": sdkRoom},
	})
	for _, server := range []registrytest.Server{sdkServer(types), sdkServer(types).WithRegistry(types)} {
		problems := verify(t, server)
		wantProblems(t, problems,
			faulty.Problem{Cause: "sdkv2", At: "resource faulty_gate code", Says: "One of optional, required, or computed"},
			faulty.Problem{Cause: "registration", At: "resource faulty_room", Says: "it has a nil factory"},
			faulty.Problem{Cause: "registration", At: "data_source faulty room", Says: "Terraform cannot use"})
		if !strings.Contains(problems[1].Error(), "styles_test.go:") {
			t.Errorf("no line in: %v", problems[1])
		}
	}
}

func TestSDKv2RegistryThatIsNotServed(t *testing.T) {
	t.Parallel()
	types := sdkv2map.New(sdkv2map.Map{DataSources: sdkv2map.DataSources{"faulty_room": sdkRoom}})
	wantProblems(t, verify(t, sdkv2test.Server(&sdk.Provider{ResourcesMap: types.ResourcesMap()}).WithRegistry(types)),
		faulty.Problem{Cause: "not-served", At: "data_source faulty_room", Says: "doesn't serve it"})
}

func TestRenames(t *testing.T) {
	t.Parallel()
	renames := mapreg.Renames{"faulty_hall": "faulty_room"}
	framework := faulty.Register(mapreg.Map{Resources: mapreg.Resources{"faulty_room": newRoom}, RenamedResources: renames})
	withFault := faulty.Register(mapreg.Map{Resources: mapreg.Resources{"faulty_room": newRoom, "faulty_gate": newGate}, RenamedResources: renames})
	retired := faulty.Register(mapreg.Map{Resources: mapreg.Resources{"faulty_room": newRoom}, RetiredResources: renames})
	sdkv2 := sdkv2map.New(sdkv2map.Map{Resources: sdkv2map.Resources{"faulty_room": sdkRoom}, RenamedResources: sdkv2map.Renames(renames)})
	oldHalf := sdkServer(sdkv2map.New(sdkv2map.Map{Resources: sdkv2map.Resources{"faulty_hall": sdkRoom}}))
	withoutRoom := sdkv2.ResourcesMap()
	delete(withoutRoom, "faulty_room")

	ofHall := func(cause, says string) faulty.Problem {
		return faulty.Problem{Cause: cause, At: "resource faulty_hall", Says: says}
	}
	unwrapped := ofHall("not-served", "nothing serves the rename")
	type servers = []registrytest.Server
	for name, test := range map[string]struct {
		servers servers
		want    []faulty.Problem
	}{
		"framework":             {servers{registrytest.Framework6(framework).WithRenames()}, nil},
		"SDKv2":                 {servers{sdkServer(sdkv2).WithRenames()}, nil},
		"finished":              {servers{registrytest.Protocol6(rename.Protocol6(providerserver.NewProtocol6(framework)))}, nil},
		"framework, unwrapped":  {servers{registrytest.Framework6(framework)}, []faulty.Problem{unwrapped}},
		"SDKv2, unwrapped":      {servers{sdkServer(sdkv2)}, []faulty.Problem{unwrapped}},
		"finished, unwrapped":   {servers{registrytest.Protocol6(providerserver.NewProtocol6(framework))}, []faulty.Problem{unwrapped}},
		"beside another fault":  {servers{registrytest.Framework6(withFault)}, []faulty.Problem{gateProblem, unwrapped}},
		"old name in the mux":   {servers{registrytest.Framework5(framework).WithRenames(), oldHalf}, []faulty.Problem{ofHall("mux", "serves it too")}},
		"retired name in a mux": {servers{registrytest.Framework5(retired).WithRenames(), oldHalf}, nil},
		"new name left out": {
			servers{sdkv2test.Server(&sdk.Provider{ResourcesMap: withoutRoom}).WithRenames()},
			[]faulty.Problem{ofHall("not-served", "which the provider doesn't serve")},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantProblems(t, verify(t, test.servers...), test.want...)
		})
	}
}

package faulty

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
)

const (
	useX    = `resource "faulty_x" "a" {}`
	crashed = "plugin crashed!"
)

var (
	sound   = Resource{Name: x}.New
	unsound = NewResource("faulty_y", Attributes{"a": schema.StringAttribute{Required: true, Computed: true}}, nil)
	// alsoUnsound shows that the rest of a provider is still checked.
	alsoUnsound = Problem{"schema", "resource faulty_y a", "both Required and Computed"}
)

func panics() resource.Resource { panic("no client") }

// shadowing has a Resources method left over from before it had a registry.
type shadowing struct {
	*Registered
	old []func() resource.Resource
}

func (p shadowing) Resources(context.Context) []func() resource.Resource { return p.old }

type panickingList struct{ Plain }

func (panickingList) Resources(context.Context) []func() resource.Resource { panic("no client") }

type panickingMetadata struct{ Plain }

func (panickingMetadata) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
	panic("no version")
}

func registrationCases() map[string]Case {
	twice := Register(mapreg.Map{Resources: mapreg.Resources{x: sound, "faulty_y": unsound}})
	twice.Registry = registry.Merge(twice.Registry, registry.FromSlices(twice, registry.Slices{Resources: listOf(sound)}))

	return map[string]Case{
		"registered twice": {
			Provider: Provider{Framework: twice},
			Want:     []Problem{{"registration", "resource faulty_x", "it is registered 2 times"}, alsoUnsound},
			Refusal:  "is registered 2 times",
		},
		"key disagrees with Metadata": {
			Provider: Provider{Framework: Register(mapreg.Map{Resources: mapreg.Resources{"faulty_z": sound}})},
			Want:     one("registration", "resource faulty_z", `it is named "faulty_x"`),
			Refusal:  `is named "faulty_x"`,
		},
		"registered factory panics": {
			Provider: Provider{Framework: Register(mapreg.Map{Resources: mapreg.Resources{x: panics, "faulty_y": unsound}})},
			Want:     []Problem{{"registration", "resource faulty_x", "panics: no client"}, alsoUnsound},
			Refusal:  "panics: no client",
		},
		"registry never set": {
			Provider: Provider{Framework: new(Registered)},
			Want:     one("registration", "", "the registry was never set"),
			Refusal:  "the registry was never set",
		},
		"registered but not served": {
			Provider: Provider{Framework: shadowing{Register(mapreg.Map{Resources: mapreg.Resources{x: sound}}), nil}},
			Want:     one("not-served", "resource faulty_x", "the provider doesn't serve it"),
			Config:   useX,
			Refusal:  `does not support resource type "faulty_x"`,
		},
		"not served by a bad registry": {
			Provider: Provider{Framework: shadowing{Register(mapreg.Map{Resources: mapreg.Resources{x: sound}, DataSources: mapreg.DataSources{x: nil}}), listOf(unsound)}},
			Want: []Problem{
				{"not-served", "resource faulty_x", "the provider doesn't serve it"},
				alsoUnsound,
				{"registration", "data_source faulty_x", "has a nil factory"},
			},
			Refusal: "has a nil factory",
		},
		"listed twice": {
			Provider: Provider{Framework: Serving(sound, unsound, sound)},
			Want:     []Problem{{"registration", "resource faulty_x", "it is registered 2 times"}, alsoUnsound},
			Refusal:  "Duplicate Resource Type Defined",
		},
		"no name": {
			Provider: Provider{Framework: Serving(Resource{}.New)},
			Want:     one("registration", "resource", "at index 0 of its slice gets no name"),
			Refusal:  "Resource Type Name Missing",
		},
		"unusable name": {
			Provider: Provider{Framework: Serving(Resource{Name: "faulty_a b"}.New)},
			Want:     one("registration", "resource faulty_a b", "not ' '"),
			Config:   `resource "faulty_a b" "a" {}`,
			Refusal:  "Invalid resource type name",
		},
		"nil factory": {
			Provider: Provider{Framework: Serving(sound, nil)},
			Want:     one("registration", "resource", "at index 1 of its slice has a nil factory"),
			Refusal:  crashed,
		},
		"factory panics": {
			Provider: Provider{Framework: Serving(panics, unsound)},
			Want:     []Problem{{"registration", "resource", "panics: no client"}, alsoUnsound},
			Refusal:  crashed,
		},
		"Schema panics": {
			Provider: Provider{Framework: Serving(Resource{Name: x, Define: func(*resource.SchemaResponse) { panic("no client") }}.New, unsound)},
			Want:     []Problem{{"panic", "resource faulty_x", "faulty/registration.go:"}, alsoUnsound},
			Refusal:  crashed,
		},
		"Resources panics": {
			Provider: Provider{Framework: panickingList{}},
			Want:     one("panic", "resource", "the provider's Resources panicked"),
			Refusal:  crashed,
		},
		"provider's Metadata panics": {
			Provider: Provider{Framework: panickingMetadata{}},
			Want:     one("panic", "", "no version"),
			Refusal:  crashed,
		},
	}
}

package sdkv2map

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/recorder"
	"github.com/tfreg/tfreg/internal/analyzer/models/tfreg/registry/sdkv2reg"
)

type (
	Resources   map[string]func() *schema.Resource
	DataSources map[string]func() *schema.Resource
	Renames     map[string]string
)

type Map struct {
	Resources   Resources
	DataSources DataSources

	RenamedResources, RenamedDataSources, RetiredResources Renames
}

func New(m Map) *sdkv2reg.Registry {
	s := &recorder.Set{}
	s.SDKResources.AddMap("sdkv2", "resource", m.Resources)
	s.SDKDataSources.AddMap("sdkv2", "data_source", m.DataSources)
	s.RenameAll(m.RenamedResources, m.RenamedDataSources, m.RetiredResources)
	return sdkv2reg.From(recorder.Source{Set: s})
}

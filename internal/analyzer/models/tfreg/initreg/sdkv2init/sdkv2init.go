package sdkv2init

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/recorder"
	"github.com/tfreg/tfreg/internal/analyzer/models/tfreg/registry/sdkv2reg"
)

type Set struct{ set recorder.Set }

func NewSet() *Set { return &Set{} }

func (s *Set) Registry(providerName string) *sdkv2reg.Registry {
	return sdkv2reg.From(recorder.Source{Set: &s.set, Provider: providerName, IsDefault: s == &std})
}

func (s *Set) RegisterResource(name string, factory func() *schema.Resource) {
	s.set.Open().SDKResources.Add("sdkv2", "resource", "initreg", name, factory)
}

func (s *Set) RegisterDataSource(name string, factory func() *schema.Resource) {
	s.set.Open().SDKDataSources.Add("sdkv2", "data_source", "initreg", name, factory)
}

func (s *Set) RenameResource(from, to string)   { s.set.Open().Rename("resource", from, to, false) }
func (s *Set) RenameDataSource(from, to string) { s.set.Open().Rename("data_source", from, to, false) }
func (s *Set) RetireResource(from, to string)   { s.set.Open().Rename("resource", from, to, true) }

var std Set

var (
	Registry           = std.Registry
	RegisterResource   = std.RegisterResource
	RegisterDataSource = std.RegisterDataSource
	RenameResource     = std.RenameResource
	RenameDataSource   = std.RenameDataSource
	RetireResource     = std.RetireResource
)

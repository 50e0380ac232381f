// Package recorder holds the registrations that the models of tfreg's packages take.
package recorder

import (
	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

// A Set has a list for each kind, so that an unknown in one leaves the others alone.
type Set struct {
	Resources          List[resource.Resource]
	DataSources        List[datasource.DataSource]
	EphemeralResources List[ephemeral.EphemeralResource]
	ListResources      List[list.ListResource]
	Actions            List[action.Action]
	Functions          List[function.Function]
	StateStores        List[statestore.StateStore]
}

// Names returns the names that are registered for a kind.
func (s *Set) Names(kind string) []string {
	switch kind {
	case "resource":
		return s.Resources.names()
	case "data_source":
		return s.DataSources.names()
	case "ephemeral_resource":
		return s.EphemeralResources.names()
	case "list_resource":
		return s.ListResources.names()
	case "action":
		return s.Actions.names()
	case "function":
		return s.Functions.names()
	case "state_store":
		return s.StateStores.names()
	}
	return nil
}

// A List is the registrations of one kind.
type List[T any] []*entry[T]

// An entry is one registration. A joined one has no name of its own.
type entry[T any] struct {
	Kind, Style, Name string
	Factory           func() T
}

// Add registers a factory.
func (l *List[T]) Add(kind, style, name string, factory func() T) {
	e := &entry[T]{kind, style, name, factory}
	reader.Registered(e)
	*l = append(*l, e)
}

// AppendFactories appends the factories that the framework is given.
func (l List[T]) AppendFactories(factories []func() T) []func() T {
	for _, e := range l {
		factories = append(factories, e.instantiate)
	}
	return factories
}

func (l List[T]) names() (names []string) {
	for _, e := range l {
		name := e.Name
		if e.Style == "joined" {
			name = intrinsic.Unknown[string]("the name of a joined registration")
		}
		names = append(names, name)
	}
	return names
}

func (e *entry[T]) instantiate() T {
	var instance T
	if e.Factory != nil {
		instance = e.Factory()
	}
	if helper, ok := any(instance).(interface{ claim(string) }); ok && e.Style != "joined" {
		helper.claim(e.Name)
	}
	reader.Instantiated(e)
	return instance
}

// Named is the part of an instance that takes its name from the registration.
type Named struct{ name string }

func (n *Named) TypeName() string { return n.name }

func (n *Named) claim(name string) {
	if n.name == "" {
		n.name = name
	}
}

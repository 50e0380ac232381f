// Package kind describes the seven kinds of type that a provider can serve.
// It is the one table of them, shared by the library and by regcheck.
package kind

import (
	"slices"
	"strconv"
)

// A Kind is a kind of type. Each kind has names of its own.
type Kind string

// The seven kinds, spelt as reports spell them.
const (
	Resource          Kind = "resource"
	DataSource        Kind = "data_source"
	EphemeralResource Kind = "ephemeral_resource"
	ListResource      Kind = "list_resource"
	Action            Kind = "action"
	Function          Kind = "function"
	StateStore        Kind = "state_store"
)

// Info tells how a kind is spelt in prose and in the framework.
type Info struct {
	Kind Kind
	// Noun is the kind in prose: "data source".
	Noun string
	// Package is the framework's package for the kind: "datasource".
	Package string
	// Interface is that package's interface: "DataSource".
	Interface string
	// Metadata is the package of the request that the Metadata method takes.
	Metadata string
}

var table = []Info{
	{Resource, "resource", "resource", "Resource", "resource"},
	{DataSource, "data source", "datasource", "DataSource", "datasource"},
	{EphemeralResource, "ephemeral resource", "ephemeral", "EphemeralResource", "ephemeral"},
	{ListResource, "list resource", "list", "ListResource", "resource"},
	{Action, "action", "action", "Action", "action"},
	{Function, "function", "function", "Function", "function"},
	{StateStore, "state store", "statestore", "StateStore", "statestore"},
}

// Method is the provider's method that lists the kind: "DataSources".
func (i Info) Method() string { return i.Interface + "s" }

// All returns every kind, in the order that lists use.
func All() []Info { return slices.Clone(table) }

// Valid reports whether k is one of the kinds.
func (k Kind) Valid() bool { return k.index() >= 0 }

// Info describes k, which must be valid.
func (k Kind) Info() Info { return table[k.index()] }

// Describe gives a type as messages do: data source "campus_room".
func (k Kind) Describe(name string) string { return k.Info().Noun + " " + strconv.Quote(name) }

// Compare orders kinds as All does.
func Compare(a, b Kind) int { return a.index() - b.index() }

func (k Kind) index() int {
	return slices.IndexFunc(table, func(i Info) bool { return i.Kind == k })
}

// Package offer holds, as plain data, what one server of a provider offers
// Terraform. Package soundness judges it.
//
// This package reads any server through the protocol, and links no SDK. Packages
// fwoffer and sdkv2offer read a provider of their SDK. Each first asks the real
// server, so that a sound provider is judged on exactly what it sends. A server
// that refuses or panics tells little, so they then take it apart and read one
// type at a time.
package offer

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Server is what one server offers, in the terms of protocol 6, and the
// faults that were met while reading it.
type Server struct {
	// Label tells the server from the others in a mux.
	Label string
	// Provider is the provider's type name, if the server tells it.
	Provider string
	// Protocol5 is set if the server's schemas must fit protocol 5.
	Protocol5 bool
	// Framework and SDKv2 tell the server's SDK, if that is known. The framework
	// refuses some schemas that Terraform would take.
	Framework, SDKv2 bool
	// ServesRenames is set if the server is behind the wrapper of package rename.
	ServesRenames bool

	// Config and Meta are the provider and provider_meta schemas, or nil.
	Config, Meta *tfprotov6.Schema
	// RequiredUntilSet holds the paths in Config that are Required now, and Optional
	// under another environment.
	RequiredUntilSet []string
	Types            []Type
	// Renames holds the renames that the server's markers stand for.
	Renames []judge.Rename
	// Partial is set if Types may lack some of what the server means to serve.
	Partial bool

	// Registry is the server's tfreg registry, or nil. Registered tells where it
	// was given each type.
	Registry   Registry
	Registered map[Place][]registration.Place

	Faults []Fault
	// Refusal is what the server itself said, if it was then taken apart. It is
	// worth showing only if nothing more precise is found.
	Refusal []Fault
}

// A Type is one resource, function and so on. A part that it doesn't have, or
// that could not be read, is nil.
type Type struct {
	Kind     kind.Kind
	Name     string
	Schema   *tfprotov6.Schema
	Identity *tfprotov6.ResourceIdentitySchema
	Function *tfprotov6.Function
}

// Place is the place of the type as a whole.
func (t Type) Place() Place { return Place{Kind: t.Kind, Name: t.Name} }

// A Place is somewhere in a provider. The zero Place is the whole of it.
type Place struct {
	Kind kind.Kind
	Name string
	// Schema is empty for a type's main schema.
	Schema string
	// Path is the names of the attribute and its parents, joined with dots.
	Path string
}

// The values of Place.Schema.
const (
	ConfigSchema   = "provider"
	MetaSchema     = "provider_meta"
	IdentitySchema = "identity"
)

// In returns the root of another schema of the same type.
func (p Place) In(schema string) Place {
	return Place{Kind: p.Kind, Name: p.Name, Schema: schema}
}

// Child returns the place of an attribute or block inside p.
func (p Place) Child(name string) Place {
	if p.Path != "" {
		name = p.Path + "." + name
	}
	p.Path = name
	return p
}

// A Cause is a class of fault. Package servertest documents each.
type Cause string

// The causes.
const (
	BadRegistration Cause = "registration"
	NotServed       Cause = "not-served"
	Panicked        Cause = "panic"
	FrameworkCheck  Cause = "framework"
	SDKv2Check      Cause = "sdkv2"
	ServerError     Cause = "server"
	UnsoundSchema   Cause = "schema"
	NeedsProtocol6  Cause = "protocol-5"
	MuxConflict     Cause = "mux"
)

// A Fault is something that stops a provider, or a part of it, from working.
type Fault struct {
	Place
	Cause        Cause
	Message, Fix string
	// Sources is set for a bad registration.
	Sources []registration.Place
}

// Report records a fault.
func (s *Server) Report(at Place, cause Cause, message, fix string) {
	s.Faults = append(s.Faults, Fault{Place: at, Cause: cause, Message: message, Fix: fix})
}

// ReportNil records that there is no provider to read.
func (s *Server) ReportNil() {
	s.Label, s.Partial = "nil", true
	s.Report(Place{}, ServerError, "the provider is nil", "pass the provider that main serves")
}

// Reported reports whether there is a fault at exactly that place.
func (s *Server) Reported(at Place) bool {
	return slices.ContainsFunc(s.Faults, func(f Fault) bool { return f.Place == at })
}

// StartOver forgets what the server said as a whole, before it is taken apart.
func (s *Server) StartOver() {
	s.Refusal = s.Faults
	s.Config, s.Meta, s.Types, s.Faults, s.Partial = nil, nil, nil, nil, false
}

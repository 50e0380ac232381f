// Package inventory holds what reading a provider's source yields: plain data,
// free of syntax trees and of judgement. Rules turn it into findings.
package inventory

import (
	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Position is a place in a file.
type Position = filepos.Position

// An SDK is the library through which a type is served.
type SDK string

// The SDKs.
const (
	Framework SDK = "framework"
	SDKv2     SDK = "sdkv2"
	Protocol  SDK = "protocol"
)

// A Style is the way in which a type was registered.
type Style string

// The styles.
const (
	// Plain is a slice or map that tfreg has no part in.
	Plain Style = "plain"
	// Joined is an entry of a plain slice that joined a tfreg registry.
	Joined  Style = "joined"
	Mapreg  Style = "mapreg"
	Initreg Style = "initreg"
)

// An Inventory is everything that one analysis learnt.
type Inventory struct {
	// Providers are sorted by package.
	Providers []Provider
	// Unlinked are the registrations that no provider serves.
	Unlinked []Unlinked

	// Comments are the //regcheck: comments of the providers' modules.
	Comments []Comment

	// The rest is gathered only on request: see Facts.

	Unregistered []Implementation
	Manuals      []Manual
	Dropped      []Dropped
	Hidden       []Hidden
	Refusals     []Refusal
	// Stops are those that the first evaluation does not meet. The others are gaps.
	Stops []Stop
	// Overwritten has the places of each name that is stored more than once in a table which a list looks up.
	Overwritten []Places
	BadKeys     []BadKey
	BadModels   []BadModel
}

// A Provider is one main package that serves a provider.
type Provider struct {
	// Name is the provider's type name: "campus".
	Name string
	// Package is the import path of the main package, and Dir its folder.
	Package, Dir string
	// ModuleDir is the folder of the main package's go.mod.
	ModuleDir string
	// Linked are the folders of the packages that it links from modules on disk, its own among them.
	Linked []string
	// Serve is the call that serves the provider.
	Serve Position
	// Framework has the type of each framework provider that is served.
	Framework []GoType
	// Registrations has every registration, in the order made. A duplicated
	// name appears once for each of its places.
	Registrations []Registration
	// Collisions are registrations that shared a key in a map, so that one was lost,
	// where no type of that name is served.
	Collisions []Registration
	// Retired are old names that are no longer served, and that a moved block may still name.
	Retired []Rename
	// Problems are the faults for which tfreg or an SDK would refuse to serve the provider.
	Problems []Problem
	// Gaps are the places where the analysis could not tell. With none, the
	// list is complete.
	Gaps []Gap
	// Env has the environment variables read on the way to the list, sorted.
	Env []string
	// Switches are the values of those variables that give another list.
	Switches []Switch
	// Schema is gathered only on request.
	Schema *tfschema.Provider
}

// A GoType is a named type and the place of its declaration.
type GoType struct {
	Package, Name string
	Position      Position
}

// A Registration is one entry of a provider's lists.
type Registration struct {
	Kind  kind.Kind
	Name  string
	SDK   SDK
	Style Style
	// AliasOf is the type's present name, if Name is an old one that is still served.
	AliasOf string
	// Position is the line that a person would delete to unregister the entry.
	Position Position
	// Definition is the implementation.
	Definition Position
	// GoName is the function or the type that is declared there, if any.
	GoName string
	// Via are the calls that led to Position, innermost first. They tell apart
	// two registrations that one line made.
	Via []Position
	// Server numbers the muxed server that has the entry, from 0.
	Server int
	// Overwritten says that it lost to another entry of this name in a map.
	Overwritten bool
	// Mismatch is set when the key, Name, is not what Metadata says.
	Mismatch *Mismatch
}

// A Rename is an old name of a type, and the present one.
type Rename struct {
	Key
	RenamedTo string `json:"renamed_to"`
}

// A Problem is a fault that keeps a provider from loading.
type Problem struct {
	// Cause is tfreg's cause for it, if tfreg is what refuses.
	Cause registration.Cause
	// Key is empty unless the problem is about one type.
	Key
	// Message says what is wrong, and Cure what to do.
	Message, Cure string
	Position      Position
	Related       []Note
}

// A Mismatch is the name that a Metadata method gives against its key.
type Mismatch struct {
	Name     string
	Position Position
}

// A Gap is an unknown that could change a list.
type Gap struct {
	// Kind is the list that it affects, or empty for all of them.
	Kind     kind.Kind
	Position Position
	// Reason says what could not be told, and Cure what to do about it.
	Reason, Cure string
	// Module is the dependency whose absent source is the reason, if one is: PATH@VERSION, or the folder that replaces it.
	Module string
	// Related are further places that explain it.
	Related []Note
	// Stop is set if the unknown is that the provider is sure to stop here as it starts.
	Stop *Stop
}

// A Note is a place with a remark.
type Note struct {
	Message  string   `json:"message"`
	Position Position `json:"position"`
}

// Unlinked is a registration that no provider serves. At most one of Import,
// Unused and Shadow is set. With none, its registry is never given to a provider.
type Unlinked struct {
	Registration
	// Import is the registering package, when nothing imports it.
	Import string
	// Further says that the import alone would not serve it.
	Further bool
	// Unused is the function or variable that has it, when nothing uses that.
	Unused string
	// Shadow is the provider's own method that hides the registry's.
	Shadow *Position
}

// An Implementation is a finished type of some kind that nothing serves.
type Implementation struct {
	Kind kind.Kind
	SDK  SDK
	// Name is the name that it would be served under, where that can be told.
	Name string
	// GoName is its Go type or, for SDKv2, its function.
	GoName   string
	Position Position
	// Misspelt is the provider's method that lists it, when the framework never
	// calls that method. Its Message is the method's name, or else empty.
	Misspelt Note
}

// A Comment is a line comment that starts with //regcheck:.
type Comment struct {
	// Text is what follows the colon, trimmed.
	Text     string
	Position Position
	// Alone says that no code stands before it on its line.
	Alone bool
}

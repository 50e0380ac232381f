package inventory

import "github.com/tfreg/tfreg/internal/library/kind"

// A Stop is a panic or an exit that is sure to happen before Terraform has the provider's schemas.
type Stop struct {
	// Message is the provider's own last words, or what makes it panic. It may be empty.
	Message  string
	Position Position
}

// Dropped is an entry that is written in a list, and that a loop leaves out of the provider's.
type Dropped struct {
	Key
	Position, Loop Position
}

// Hidden is the optional methods of an implementation that the framework cannot see.
type Hidden struct {
	// Key is empty if the implementation is the provider itself.
	Key
	// Position is where it is registered.
	Position Position
	// GoName is the type that has the methods, and each method's Message is its name.
	GoName  string
	Methods []Note
	// Wrapper is the type that lacks them. It is empty if they need a pointer, and a value is served.
	Wrapper GoType
}

// A Part is a schema, or an attribute in one.
type Part struct {
	// Kind and Name are empty for the provider's own schemas.
	Kind kind.Kind
	Name string
	// Schema is "identity" or "provider_meta", or else empty.
	Schema string
	// Path is the names of the attribute and its parents, joined with dots.
	Path string
}

// A Refusal is what an SDK, the mux or Terraform says against a schema that is known.
type Refusal struct {
	Part
	// IsMuxConflict says that the schema is sound, and another server's differs.
	IsMuxConflict bool
	Message, Cure string
	Position      Position
	Related       []Note
}

// A BadKey is a key that some code uses, and that the schema lacks.
type BadKey struct {
	// Part has the key's path up to the first name that is missing.
	Part
	// Key is as the code spells it, and Nearest the name that the missing one may be a slip for.
	Key, Nearest string
	// LacksIndex says that the attribute exists, and the key has no index between its block and it.
	LacksIndex bool
	// Uses are the calls that have the key. Each one's Message is the name of what it calls.
	Uses []Note
	// Others counts the further types that share the first call, and lack the key too.
	Others int
}

// A BadModel is one way in which a Go struct does not match the schema that it is read from or written to.
type BadModel struct {
	Part
	// Model is the struct's name, and Problem completes a sentence about it.
	Model, Problem string
	// Position is the field, or else the struct. Use is a call that converts the model.
	Position, Use Position
}

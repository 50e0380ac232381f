package inventory

// A Stop is a panic or an exit that is sure to happen before Terraform has the provider's schemas.
type Stop struct {
	// Message is the provider's own last words, or what makes it panic. It may be empty.
	Message string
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

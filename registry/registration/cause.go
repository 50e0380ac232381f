package registration

// A Cause is a class of [Problem].
type Cause string

// The causes of a problem with one type.
const (
	// Duplicate is a name that is registered, or renamed, more than once.
	Duplicate Cause = "duplicate"
	// InvalidName is a name that is empty or no HCL identifier.
	InvalidName Cause = "invalid-name"
	// NameMismatch is a Metadata method that gives another name than the key.
	NameMismatch Cause = "name-mismatch"
	// Unnamed is a Metadata method that gives no name.
	Unnamed Cause = "unnamed"
	// NilFactory is a factory that is nil.
	NilFactory Cause = "nil-factory"
	// NilInstance is a factory that returns nil, or a nil value in an SDKv2 map.
	NilInstance Cause = "nil-instance"
	// SharedInstance is one instance that a name helper would have to give two names.
	SharedInstance Cause = "shared-instance"
	// BadRename is a rename whose old name is still registered, or whose new
	// name is not.
	BadRename Cause = "bad-rename"
)

// The causes of a problem in a factory, or in the Metadata method of a type or
// of the provider.
const (
	// Panicked is code that panics.
	Panicked Cause = "panicked"
	// Exited is code that calls runtime.Goexit, as t.Fatal does.
	Exited Cause = "exited"
	// UsedTooEarly is code that uses the registry while the registry is calling it.
	UsedTooEarly Cause = "used-too-early"
)

// The causes of a problem with the registry as a whole.
const (
	// NeverSet is a registry that is nil or zero, or is merged from one that is.
	NeverSet Cause = "never-set"
	// NilProvider is a registry that was made for a nil provider.
	NilProvider Cause = "nil-provider"
	// WrongProvider is a merge of the registries of different providers, or a use
	// of a default set that belongs to another provider.
	WrongProvider Cause = "wrong-provider"
)

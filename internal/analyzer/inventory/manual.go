package inventory

// A Manual is a folder of examples or of documentation pages, as far as it uses one prefix.
type Manual struct {
	// Providers are the packages of the providers that have both that folder and that prefix.
	Providers []string
	// Used has the served types that its configurations use, and Unserved the uses of the
	// others. In a kind whose list is incomplete, every name counts as served.
	Used     map[Key]bool
	Unserved []Use
	// Documented has the served types that have a page, and Strays the pages of other types.
	Documented map[Key]bool
	Strays     []Stray
}

// A Use is a mention of a type in a manual.
type Use struct {
	Key
	Position Position
}

// A Stray is a page about a type that is not served.
type Stray struct {
	Use
	// IsNamed says that the page's text names the type, and not only the name of its file.
	IsNamed bool
}

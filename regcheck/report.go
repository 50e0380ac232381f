package regcheck

import (
	"slices"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

// FormatVersion is the version of a report's JSON. New fields may come without a new version.
const FormatVersion = 1

// A Report is what some providers serve, and what is wrong with them.
// The same source and options always give the same report.
type Report struct {
	FormatVersion int `json:"format_version"`
	// Filter and Details are those of the options.
	Filter  Filter   `json:"filter,omitzero"`
	Details []Detail `json:"details,omitempty"`
	// Providers are sorted by package, and then by folder.
	Providers []Provider `json:"providers"`
	Findings  []Finding  `json:"findings"`
	// Failures are the patterns that could not be read, in a run where others could.
	Failures []Failure `json:"failures,omitempty"`
}

// Complete reports whether every pattern was read, and every provider's list is known in full.
func (r *Report) Complete() bool {
	return len(r.Failures) == 0 && !slices.ContainsFunc(r.Providers, func(p Provider) bool { return !p.Complete })
}

// Has reports whether there is a finding of that severity.
func (r *Report) Has(severity Severity) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == severity })
}

// A Failure is a pattern that could not be read, such as a folder with no provider.
type Failure struct {
	Pattern string `json:"pattern"`
	Message string `json:"message"`
}

// A Provider is what one main package serves.
type Provider struct {
	// Name is the word that its types start with: "campus".
	Name string `json:"name"`
	// Package is the import path of the main package, and Folder its folder.
	Package string `json:"package"`
	Folder  string `json:"folder,omitempty"`
	// Complete says that Registrations lacks no type that the filter keeps. Otherwise
	// IncompleteKinds has the kinds in doubt, and findings of the rule "unresolved" say why.
	Complete        bool   `json:"complete"`
	IncompleteKinds []Kind `json:"incomplete_kinds"`
	// Env names the environment variables that the provider reads on the way to its list.
	Env []string `json:"env"`
	// Registrations has each served type once, sorted by kind and name.
	Registrations []Registration `json:"registrations,omitzero"`
	// Optional has the types that are served only if a further variable is set. It needs the detail [EnabledBy].
	Optional []Registration `json:"optional,omitempty"`
	// Retired has the old names that are no longer served, and that a moved block may still name.
	Retired []Rename `json:"retired,omitempty"`
}

// Count counts the provider's registrations.
func (p Provider) Count() (c Count) {
	for _, r := range p.Registrations {
		c.Add(r.SDK)
	}
	return c
}

// A Registration is one type that a provider serves.
type Registration struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	// AliasOf is the type's present name, if Name is an old one.
	AliasOf string `json:"alias_of,omitempty"`
	SDK     SDK    `json:"sdk"`
	Style   Style  `json:"style"`
	// Position is the line to delete in order to unregister the type, and Definition its implementation.
	Position   Position `json:"position"`
	Definition Position `json:"definition"`

	// The other fields are filled in for the details that were asked for.

	// These three are nil where the source does not tell.
	// Only a resource can be importable. A type is documented if it has a page in docs or website/docs.
	Deprecated *bool `json:"deprecated,omitempty"`
	Importable *bool `json:"importable,omitempty"`
	Documented *bool `json:"documented,omitempty"`
	// EnabledBy has the settings, each NAME=VALUE, that turn the type on. It is empty if none is needed.
	EnabledBy []string `json:"enabled_by,omitempty"`
	// Owners are those whom the repository's CODEOWNERS file gives the implementation to.
	Owners []string `json:"owners,omitempty"`
}

// A Rename is an old name of a type, and the present one.
type Rename struct {
	Kind      Kind   `json:"kind"`
	Name      string `json:"name"`
	RenamedTo string `json:"renamed_to"`
}

// A Kind is a sort of type, such as [registration.Resource] or [registration.DataSource]. Each kind has names of its own.
type Kind = registration.Kind

// Kinds returns every kind, in the order of a list.
func Kinds() (kinds []Kind) {
	for _, info := range kind.All() {
		kinds = append(kinds, Kind(info.Kind))
	}
	return kinds
}

// An SDK is the library through which a type is served.
type SDK string

// The SDKs.
const (
	Framework SDK = "framework" // terraform-plugin-framework
	SDKv2     SDK = "sdkv2"     // terraform-plugin-sdk, or a forerunner of it
	Protocol  SDK = "protocol"  // a server written on terraform-plugin-go
)

// SDKs returns every SDK.
func SDKs() []SDK { return []SDK{Framework, SDKv2, Protocol} }

// A Style is the way in which a type is registered.
type Style string

// The styles.
const (
	Plain   Style = "plain"   // in a slice or a map that tfreg has no part in
	Joined  Style = "joined"  // in a plain slice or map that joins a tfreg registry
	Mapreg  Style = "mapreg"  // in tfreg's map, for either SDK
	Initreg Style = "initreg" // from an init function, for either SDK
)

// A Count is a number of types, split by SDK.
type Count struct {
	Total     int `json:"total"`
	Framework int `json:"framework"`
	SDKv2     int `json:"sdkv2"`
	Protocol  int `json:"protocol"`
}

// Add counts one more type.
func (c *Count) Add(sdk SDK) {
	c.Total++
	switch sdk {
	case Framework:
		c.Framework++
	case SDKv2:
		c.SDKv2++
	case Protocol:
		c.Protocol++
	}
}

// A Finding is one fault, at the place where a person would mend it.
type Finding struct {
	// Rule is a name that "regcheck explain" explains.
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Kind and Name are empty unless the finding is about one kind, or one type.
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	// Path is the attribute that it is about, if any, after the names of its parents: "door.width".
	Path     string   `json:"path,omitempty"`
	Position Position `json:"position"`
	// Related are its other places.
	Related []Note `json:"related"`
	// Cure says what to do.
	Cure string `json:"cure"`
}

// A Severity says how grave a finding is.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Note is a place with a remark.
type Note struct {
	Message  string   `json:"message"`
	Position Position `json:"position"`
}

// A Position is a place in a file. The zero Position stands for none.
type Position struct {
	// File is relative to the working directory, with forward slashes.
	File string `json:"file"`
	// Line and Column count from 1, the column in bytes.
	Line   int `json:"line"`
	Column int `json:"column"`
}

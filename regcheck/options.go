package regcheck

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
)

// Options say what [Analyze] reads and reports. The zero value lists the providers
// at or below the current directory, as the command does with no arguments.
type Options struct {
	// Dir is the working directory, to which all other paths are relative, the report's too.
	// Empty means the current directory.
	Dir string
	// Patterns are folders, or package patterns as for the go command. Each provider whose
	// main package they hold is read. None means Dir. With Check, a pattern may also be a file or a
	// package inside a provider: the report then has that provider, and the findings that lie there.
	Patterns []string
	// Rev is a git revision to read in place of the files on disk. It needs no checkout.
	Rev string
	// Provider keeps only the providers of that name, or whose main package's path ends so.
	Provider string

	// Config is the path of the configuration file. Empty means the nearest .regcheck.hcl on
	// disk, at or above each pattern, if there is one. Env, Tags, Enable and Disable override it.
	Config string
	// Env has the environment variables that the provider sees. It sees none of this process's.
	Env map[string]string
	// Tags are build tags. Unless nil, they replace those of the configuration file.
	Tags []string

	// Filter narrows the report to some types.
	Filter Filter
	// Details asks for more about each type. Each takes time, so none is found unasked.
	Details []Detail

	// Check applies the rules of "regcheck check". Without it, the only findings are the errors met on the way to the list.
	Check bool
	// Enable and Disable turn rules on and off, by their names or as "all". A rule's own name prevails.
	Enable, Disable []string
	// NewFromRev is a git revision whose findings are left out, however their lines have moved since.
	NewFromRev string
}

// A Detail is a part of a [Registration] that is filled in only on request.
type Detail string

// The details, each named after the field that it fills.
const (
	Deprecated Detail = "deprecated"
	Importable Detail = "importable"
	Documented Detail = "documented"
	EnabledBy  Detail = "enabled_by"
	Owners     Detail = "owners"
)

// Details returns every detail.
func Details() []Detail { return []Detail{Deprecated, Importable, Documented, EnabledBy, Owners} }

// A Filter selects types. An empty field lets every type through.
type Filter struct {
	Kinds []Kind `json:"kinds,omitempty"`
	SDKs  []SDK  `json:"sdks,omitempty"`
	// Names are patterns, as for [path.Match], of which a type's name must match one.
	Names []string `json:"names,omitempty"`
}

// IsZero reports whether the filter lets everything through.
func (f Filter) IsZero() bool { return len(f.Kinds)+len(f.SDKs)+len(f.Names) == 0 }

// Keeps reports whether a type passes the filter.
func (f Filter) Keeps(kind Kind, name string, sdk SDK) bool {
	return allows(f.Kinds, kind) && allows(f.SDKs, sdk) && f.KeepsName(name)
}

// KeptKinds returns the kinds that pass the filter, in the order of [Kinds].
func (f Filter) KeptKinds() []Kind {
	return slices.DeleteFunc(Kinds(), func(k Kind) bool { return !allows(f.Kinds, k) })
}

// KeepsName reports whether a name passes the filter.
func (f Filter) KeepsName(name string) bool {
	return len(f.Names) == 0 || slices.ContainsFunc(f.Names, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
		return matched
	})
}

func allows[T comparable](only []T, value T) bool {
	return len(only) == 0 || slices.Contains(only, value)
}

// Validate returns an error for an unknown kind or SDK, or a malformed pattern.
func (f Filter) Validate() error {
	for _, pattern := range f.Names {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf(`in the pattern %q, a [ has no ], or a \ has nothing after it`, pattern)
		}
	}
	return cmp.Or(choice.CheckAll("kind", f.Kinds, Kinds()), choice.CheckAll("SDK", f.SDKs, SDKs()))
}

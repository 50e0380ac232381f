package servertest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Cause is a class of problem.
type Cause string

// The causes.
const (
	// BadRegistration is a name that is taken, missing or invalid, a factory
	// that is nil, returns nil or panics, or anything else that a registry refuses.
	BadRegistration = Cause(offer.BadRegistration)
	// NotServed is a name or a rename in a tfreg registry that Terraform would not get.
	NotServed = Cause(offer.NotServed)
	// Panicked is a panic in a schema method, or elsewhere in the provider's code.
	Panicked = Cause(offer.Panicked)
	// FrameworkCheck is an error from the framework's own checks, or one that a
	// schema method returned.
	FrameworkCheck = Cause(offer.FrameworkCheck)
	// SDKv2Check is an error from SDKv2's InternalValidate.
	SDKv2Check = Cause(offer.SDKv2Check)
	// ServerError is an error with which a server answered.
	ServerError = Cause(offer.ServerError)
	// UnsoundSchema is a schema or function that Terraform refuses at load, or
	// that fails on use.
	UnsoundSchema = Cause(offer.UnsoundSchema)
	// NeedsProtocol6 is something that protocol 5 cannot carry.
	NeedsProtocol6 = Cause(offer.NeedsProtocol6)
	// MuxConflict is a disagreement between muxed servers.
	MuxConflict = Cause(offer.MuxConflict)
)

// A Problem stops a provider, or a part of it, from working. The fields that
// place it are empty where they don't apply or cannot be told.
type Problem struct {
	// Provider is the provider's type name. If no server tells it, it is the
	// prefix that most of the types' names share.
	Provider string
	// Server is the server at fault, if there are several: "server 2 (SDKv2)".
	Server string
	// Kind and Name are those of the type at fault.
	Kind registration.Kind
	Name string
	// Schema is "provider", "provider_meta" or "identity". It is empty for a
	// type's main schema.
	Schema string
	// Path leads to the attribute or block: "door.lock.code".
	Path string

	Cause Cause
	// Message says what is wrong.
	Message string
	// Fix says what to change. It is empty if Message comes from the registry,
	// the framework or SDKv2, whose messages say so themselves.
	Fix string
	// Places has the lines of source that have a part in the problem. With tfreg,
	// they include where the type was registered.
	Places []registration.Place
}

// Error gives the place and the message on one line, and then the fix and the
// source lines on indented lines.
func (p Problem) Error() string {
	place := []string{named("provider", p.Provider)}
	if p.Server != "" {
		place = append(place, p.Server)
	}
	if p.Kind.Valid() {
		place = append(place, named(kind.Kind(p.Kind).Info().Noun, p.Name))
	}
	if p.Schema != "" {
		place = append(place, p.Schema+" schema")
	}
	if p.Path != "" {
		place = append(place, named("attribute", p.Path))
	}

	lines := []string{strings.Join(place, ", ") + ": " + strings.ReplaceAll(p.Message, "\n", "\n\t")}
	if p.Fix != "" {
		lines = append(lines, "fix: "+p.Fix)
	}
	for _, source := range p.Places {
		lines = append(lines, fmt.Sprintf("%s at %s", source.Role, source.Position))
	}
	return strings.Join(lines, "\n\t")
}

func named(noun, name string) string {
	if name == "" {
		return noun
	}
	return fmt.Sprintf("%s %q", noun, name)
}

func compare(a, b Problem) int {
	return cmp.Or(
		kind.Compare(kind.Kind(a.Kind), kind.Kind(b.Kind)),
		cmp.Compare(a.Name, b.Name),
		cmp.Compare(a.Schema, b.Schema),
		cmp.Compare(a.Path, b.Path),
		cmp.Compare(a.Server, b.Server),
		cmp.Compare(a.Message, b.Message),
	)
}

// Problems is the error that [Verify] returns. The provider's own problems come
// first, and then the types', by kind, name and path.
type Problems []Problem

// Error counts the problems and lists them.
func (ps Problems) Error() string {
	var text strings.Builder
	if len(ps) == 1 {
		text.WriteString("1 problem:")
	} else {
		fmt.Fprintf(&text, "%d problems:", len(ps))
	}
	for _, p := range ps {
		text.WriteString("\n" + p.Error())
	}
	return text.String()
}

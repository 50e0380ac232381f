package registration

import (
	"fmt"
	"go/token"
	"strings"
)

// An Error lists everything that is wrong with a registry.
type Error struct {
	// Provider is the provider's type name, if it is known.
	Provider string
	// Problems has those of the registry as a whole first, then those of single
	// types by kind and name, and then those of renames.
	Problems []Problem
}

// A Problem is one fault in a registry.
type Problem struct {
	// Cause is for code to test. Message is for people, and its words may change.
	Cause Cause
	// Kind and Name are empty if the problem is not about one type, and Name is
	// if the type has none.
	Kind Kind
	Name string
	// Message says what is wrong, with which type, and what to do.
	Message string
	// Places has every line that has a part in the problem.
	Places []Place
}

// A Place is a line of source and its part in a [Problem].
type Place struct {
	// Role is "registered", "factory defined" or the like.
	Role     string
	Position token.Position
}

// Error gives a heading and a paragraph for each problem.
func (e *Error) Error() string {
	var text strings.Builder
	if e.Provider == "" {
		text.WriteString("the provider")
	} else {
		fmt.Fprintf(&text, "provider %q", e.Provider)
	}
	if len(e.Problems) == 1 {
		text.WriteString(" has a registration problem:")
	} else {
		fmt.Fprintf(&text, " has %d registration problems:", len(e.Problems))
	}
	for _, p := range e.Problems {
		text.WriteString("\n\n" + p.String())
	}
	return text.String()
}

// String gives the message and then a line for each place. Those are indented,
// which keeps Terraform from wrapping them.
func (p Problem) String() string {
	lines := []string{p.Message}
	for _, place := range p.Places {
		lines = append(lines, fmt.Sprintf("  %s at %s", place.Role, place.Position))
	}
	return strings.Join(lines, "\n")
}

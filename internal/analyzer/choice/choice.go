// Package choice checks a word that a user has picked from a list.
package choice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/library/typename"
)

// Check returns an error unless value is among the choices. The error lists
// them, and leaves it to the caller to quote the value.
func Check[T ~string](value T, choices []T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	words := As[string](choices)
	if nearest, ok := typename.Nearest(string(value), words); ok {
		return fmt.Errorf("did you mean %q? The choices are %s", nearest, strings.Join(words, ", "))
	}
	return fmt.Errorf("the choices are %s", strings.Join(words, ", "))
}

// CheckAll checks several values. The noun says what they are, such as "rule".
func CheckAll[T ~string](noun string, values, choices []T) error {
	for _, value := range values {
		if err := Check(value, choices); err != nil {
			return fmt.Errorf("unknown %s %q: %w", noun, value, err)
		}
	}
	return nil
}

// As converts choices to another type of string.
func As[To, From ~string](choices []From) []To {
	converted := make([]To, len(choices))
	for i, choice := range choices {
		converted[i] = To(choice)
	}
	return converted
}

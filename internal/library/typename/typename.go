// Package typename holds the rules about type names that the library enforces
// at run time and regcheck enforces on source.
package typename

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agext/levenshtein"
)

// Validate returns an error if Terraform cannot use name, which is when it is
// not an HCL identifier. The error gives the cause and leaves it to the caller
// to quote the name. Conventions, such as the provider's prefix or lower case,
// are not checked.
func Validate(name string) error {
	if name == "" {
		return errors.New("a name cannot be empty")
	}
	for i, r := range name {
		switch {
		case starts(r):
		case !continues(r):
			return fmt.Errorf("a name can hold only letters, digits, underscores and dashes, not %q", r)
		case i == 0:
			return fmt.Errorf("a name must start with a letter or an underscore, not %q", r)
		}
	}
	return nil
}

// starts reports whether r is an underscore or has Unicode's ID_Start property.
func starts(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
	}
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) && !unicode.Is(unicode.Pattern_Syntax, r)
}

// continues reports whether r is a dash or among what ID_Continue adds to ID_Start.
func continues(r rune) bool {
	return r == '-' || '0' <= r && r <= '9' || unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)
}

// Nearest returns the candidate that name is most likely a slip for, or false
// if none is close. Close is at most two edits apart, ignoring case, or the same
// but for a leading or trailing word: "room" for "campus_room". Ties go to the
// first in alphabetical order.
func Nearest(name string, candidates []string) (string, bool) {
	best, least := "", tooFar
	for _, candidate := range candidates {
		d := distance(strings.ToLower(name), strings.ToLower(candidate))
		if d < least || d == least && candidate < best {
			best, least = candidate, d
		}
	}
	return best, least < tooFar
}

// IsSlip reports whether two names are at most two edits apart, ignoring case.
func IsSlip(a, b string) bool { return distance(strings.ToLower(a), strings.ToLower(b)) <= maxEdits }

// The distances beyond plain counts of edits.
const (
	maxEdits = iota + 2
	wordsApart
	tooFar
)

func distance(a, b string) int {
	// Two edits turn any short word into any other.
	limit := min(maxEdits, utf8.RuneCountInString(a)/2)
	if apart := utf8.RuneCountInString(a) - utf8.RuneCountInString(b); max(apart, -apart) <= limit {
		if edits := levenshtein.Distance(a, b, nil); edits <= limit {
			return edits
		}
	}
	if extends(a, b) || extends(b, a) {
		return wordsApart
	}
	return tooFar
}

// extends reports whether long is short with one more word at either end.
func extends(long, short string) bool {
	first, last := strings.IndexByte(long, '_'), strings.LastIndexByte(long, '_')
	// A bare prefix is a word away from every name, and near to none.
	return first >= 0 && (long[first+1:] == short || last > first && long[:last] == short)
}

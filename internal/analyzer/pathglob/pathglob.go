// Package pathglob matches paths against the patterns of GitHub's CODEOWNERS file.
//
// They are those of .gitignore, without negation and character ranges. A pattern with
// a slash at its start or in its middle is anchored at the root, and any other matches at
// every depth. One that matches a folder matches all below it, unless it ends in "/*".
package pathglob

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A Pattern matches the files below one root.
type Pattern struct {
	// prefix is the root, with a separator at its end.
	prefix string
	// globs are the alternatives, in doublestar's syntax.
	globs []string
}

var escapeBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

// Parse reads a pattern for the files below root, which is an absolute path.
func Parse(root, text string) (Pattern, error) {
	glob, isFolder := strings.CutSuffix(escapeBraces.Replace(text), "/")
	switch {
	case strings.HasPrefix(glob, "!") || strings.ContainsAny(glob, "[]"):
		return Pattern{}, errors.New("a pattern can have neither ! at its start nor [ ]")
	case glob == "" || !doublestar.ValidatePattern(glob):
		return Pattern{}, errors.New("a pattern cannot be empty, or end in a backslash")
	}
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(glob, "/")
	p := Pattern{prefix: strings.TrimSuffix(root, string(filepath.Separator)) + string(filepath.Separator)}
	if !isFolder {
		p.globs = append(p.globs, glob)
	}
	if isFolder || !strings.HasSuffix("/"+glob, "/*") {
		p.globs = append(p.globs, strings.TrimSuffix(glob, "/**")+"/**/*")
	}
	return p, nil
}

// Match reports whether the pattern matches the file at an absolute path.
func (p Pattern) Match(path string) bool {
	rel, isBelow := strings.CutPrefix(path, p.prefix)
	return isBelow && slices.ContainsFunc(p.globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, filepath.ToSlash(rel)) })
}

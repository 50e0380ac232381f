// Package owners tells who owns a file, by the rules of GitHub's CODEOWNERS.
package owners

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/pathglob"
)

// places are where GitHub looks for the file, in order. The first one found counts alone.
var places = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"}

// A File is a CODEOWNERS file.
type File struct{ rules []rule }

// A rule is one line. With no owners, it leaves the files that it matches unowned.
type rule struct {
	pattern pathglob.Pattern
	owners  []string
}

// Read reads the file of the repository whose top folder is root.
func Read(tree filetree.Tree, root string) (*File, error) {
	for _, place := range places {
		if path := filepath.Join(root, place); filetree.IsFile(tree, path) {
			text, err := tree.ReadFile(path)
			return parse(root, string(text)), err
		}
	}
	return nil, fmt.Errorf("there are no owners: the repository in %s has none of %s", root, strings.Join(places, ", "))
}

var (
	// word is a pattern or an owner. A backslash escapes a space.
	word = regexp.MustCompile(`(?:\\.|\S)+`)
	// owner is @user, @organization/team or an email address.
	owner = regexp.MustCompile(`^(@[\w.-]+(/[\w.-]+)?|[^@]+@[^@]+\.[^@]+)$`)
)

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' }

// parse skips each line that is not valid, as GitHub does.
func parse(root, text string) *File {
	f := &File{}
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(text, "\ufeff"), isLineEnd) {
		words := word.FindAllString(line, -1)
		if comment := slices.IndexFunc(words, func(w string) bool { return strings.HasPrefix(w, "#") }); comment >= 0 {
			words = words[:comment]
		}
		if len(words) == 0 || slices.ContainsFunc(words[1:], func(w string) bool { return !owner.MatchString(w) }) {
			continue
		}
		if pattern, err := pathglob.Parse(root, words[0]); err == nil {
			f.rules = append(f.rules, rule{pattern, slices.Compact(slices.Sorted(slices.Values(words[1:])))})
		}
	}
	return f
}

// Of returns the owners of the file at an absolute path, sorted. The last line that matches decides.
func (f *File) Of(path string) []string {
	for _, r := range slices.Backward(f.rules) {
		if r.pattern.Match(path) {
			return slices.Clone(r.owners)
		}
	}
	return nil
}

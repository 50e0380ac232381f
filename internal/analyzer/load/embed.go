package load

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// embedPattern matches one pattern of a //go:embed line.
var embedPattern = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|\\S+")

// embedPatterns splits the rest of a //go:embed line.
func embedPatterns(line string) []string {
	patterns := embedPattern.FindAllString(line, -1)
	for i, pattern := range patterns {
		if unquoted, err := strconv.Unquote(pattern); err == nil && pattern[0] != '\'' {
			patterns[i] = unquoted
		}
	}
	return patterns
}

// Embedded reads a file that the package embeds. Like the go command, it refuses links.
func (p *Package) Embedded(name string) ([]byte, error) {
	tree := p.program.Tree
	dir := resolve(tree, p.Dir, ".")
	if !filepath.IsLocal(name) || resolve(tree, dir, name) != filepath.Join(dir, name) {
		return nil, fs.ErrInvalid
	}
	return tree.ReadFile(filepath.Join(p.Dir, name))
}

// EmbeddedFiles returns the sorted, slash-separated names of the files that
// //go:embed patterns match. It fails where the go command would.
func (p *Package) EmbeddedFiles(patterns []string) ([]string, error) {
	var names []string
	for _, pattern := range patterns {
		glob, withHidden := strings.CutPrefix(pattern, "all:")
		if _, err := path.Match(glob, ""); err != nil || glob == "." || !fs.ValidPath(glob) {
			return nil, fmt.Errorf("pattern %s: invalid pattern syntax", pattern)
		}
		found, err := p.embeddedBelow(".", strings.Split(glob, "/"), withHidden)
		if err != nil {
			return nil, fmt.Errorf("pattern %s: %w", pattern, err)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("pattern %s: no matching files found", pattern)
		}
		names = append(names, found...)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// embeddedBelow returns the files in a folder that the remaining elements of a
// pattern match. Once there are none left, the folder is embedded whole.
func (p *Package) embeddedBelow(dir string, globs []string, withHidden bool) (names []string, err error) {
	entries, err := p.program.Tree.ReadDir(filepath.Join(p.Dir, dir))
	if err != nil || dir != "." && slices.Contains(entries, filetree.Entry{Name: "go.mod", Kind: filetree.File}) {
		return nil, err
	}
	for _, entry := range entries {
		isWanted := withHidden || !isHidden(entry.Name)
		if len(globs) > 0 {
			isWanted, _ = path.Match(globs[0], entry.Name) // The pattern was checked.
		}
		switch name := path.Join(dir, entry.Name); {
		case !isWanted || slices.Contains([]string{".bzr", ".git", ".hg", ".svn"}, entry.Name):
		case entry.Kind == filetree.Folder:
			below, err := p.embeddedBelow(name, globs[min(len(globs), 1):], withHidden)
			if err != nil {
				return nil, err
			}
			names = append(names, below...)
		case entry.Kind == filetree.File && len(globs) <= 1:
			names = append(names, name)
		case len(globs) == 1:
			return nil, fmt.Errorf("cannot embed irregular file %s", name)
		}
	}
	return names, nil
}

package load

import (
	"fmt"
	"go/build"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// A pattern is one argument: a folder with all that is below it, a folder with
// wildcards, or an import path with or without them.
type pattern struct {
	text     string
	isFolder bool
	// dir is the folder before any wildcard, or else the working directory.
	dir   string
	match *regexp.Regexp
}

func parsePattern(tree filetree.Tree, workDir, text string) (pattern, error) {
	fixed, wild := text, "..."
	if i := strings.Index(text, "..."); i >= 0 {
		i = strings.LastIndexAny(text[:i], "/"+string(filepath.Separator)) + 1
		fixed, wild = text[:i], filepath.ToSlash(text[i:])
	}
	dir := fixed
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(workDir, dir)
	}
	dir, kind, err := tree.Resolve(dir)
	if err != nil && !filepath.IsAbs(text) && !build.IsLocalImport(filepath.ToSlash(text)) {
		return pattern{text, false, resolve(tree, workDir, "."), wildcard(text)}, nil
	}
	if kind != filetree.Folder {
		return pattern{}, fmt.Errorf("%s: %w", text, ErrNoMatch)
	}
	return pattern{text, true, dir, wildcard(strings.TrimSuffix(filepath.ToSlash(dir), "/") + "/" + wild)}, nil
}

// wildcard compiles a pattern in which "..." is any text and "x/..." also matches "x".
func wildcard(text string) *regexp.Regexp {
	expr := regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD"))
	if head, ok := strings.CutSuffix(expr, `/\.\.\.`); ok {
		expr = head + `(/.*)?`
	}
	return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(expr, `\.\.\.`, `.*`) + `$`)
}

func (p pattern) touches(mod *Module) bool {
	return !p.isFolder || filepos.Within(mod.Dir, p.dir) || filepos.Within(p.dir, mod.Dir)
}

func (p pattern) matches(pkg *Package) bool {
	if p.isFolder {
		return p.match.MatchString(filepath.ToSlash(pkg.Dir))
	}
	return p.match.MatchString(pkg.Path)
}

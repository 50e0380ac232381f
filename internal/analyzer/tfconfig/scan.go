// Package tfconfig finds the types that a folder of Terraform configuration
// uses and a provider does not serve.
package tfconfig

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Provider is what a scan knows of the provider.
type Provider struct {
	// Name is the provider's own, and Prefix the first word of its types' names.
	Name, Prefix string
	// Serves reports whether it has a type. It is called concurrently.
	Serves func(k kind.Kind, name string) bool
}

// A Use is a mention of a type.
type Use struct {
	Kind     kind.Kind
	Name     string
	Position inventory.Position
}

// A Result has, in no order, the unserved types and the regcheck: comments.
type Result struct {
	Unserved []Use
	Comments []inventory.Comment
}

// Scan reads the configuration files at and below root, apart from hidden ones.
// Examples are often fragments, so a file with a syntax error gives as much as parses.
func Scan(root string, provider Provider) (Result, error) {
	var (
		result Result
		mu     sync.Mutex
		group  errgroup.Group
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	read := func(path string) error {
		src, err := os.ReadFile(path)
		if err != nil || !provider.worthParsing(src) {
			return err
		}
		found, err := provider.parse(path, bytes.TrimPrefix(src, []byte("\uFEFF")))
		mu.Lock()
		defer mu.Unlock()
		result.Unserved = append(result.Unserved, found.Unserved...)
		result.Comments = append(result.Comments, found.Comments...)
		return err
	}
	// The separator makes the walk enter a root that is a symbolic link.
	root += string(filepath.Separator)
	walkErr := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		hidden := err == nil && path != root && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return filepath.SkipDir
		case err == nil && !hidden && entry.Type().IsRegular() && isConfiguration(path):
			group.Go(func() error { return read(path) })
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	return result, walkErr
}

func isConfiguration(path string) bool {
	return slices.ContainsFunc([]string{".tf", ".tofu", ".tfquery.hcl"}, func(s string) bool { return strings.HasSuffix(path, s) })
}

// worthParsing reports whether the text has a directive, or seems to use an
// unserved type. Few files do, and parsing costs far more than this search.
func (p Provider) worthParsing(src []byte) bool {
	text := string(src)
	// An escape could spell the prefix.
	if strings.Contains(text, directive) || strings.Contains(text, `\u00`) || strings.Contains(text, `\U00`) {
		return true
	}
	for from := 0; ; {
		i := strings.Index(text[from:], p.Prefix)
		if i < 0 {
			return false
		}
		start := from + i
		name := firstWord(text[start:])
		from = start + len(name)
		before := strings.TrimRight(text[:start], "\" \t")
		if strings.HasSuffix(before, "::") && name == p.Prefix && !p.Serves(kind.Function, firstWord(strings.TrimPrefix(text[from:], "::"))) {
			return true
		}
		for _, block := range blocks {
			// A comment may stand between a block's keyword and its label.
			if (strings.HasSuffix(before, block.keyword) || strings.HasSuffix(before, "*/")) && p.lacks(block.kind, name) {
				return true
			}
		}
	}
}

// firstWord returns the text up to where a label, a reference or a call would end.
func firstWord(text string) string {
	if end := strings.IndexAny(text, "\" \t\r\n{(.:/"); end > 0 {
		return text[:end]
	}
	return text
}

// lacks reports whether the name has the provider's prefix and is not served.
func (p Provider) lacks(k kind.Kind, name string) bool {
	prefix, _, _ := strings.Cut(name, "_")
	return prefix == p.Prefix && !p.Serves(k, name)
}

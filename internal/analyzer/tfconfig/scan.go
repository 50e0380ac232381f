// Package tfconfig finds the types that a folder of Terraform configuration
// uses and a provider does not serve.
package tfconfig

import (
	"bytes"
	"io/fs"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// A Provider is what a scan knows of a provider.
type Provider struct {
	Name string
	// Serves reports whether it has a type. It is called concurrently.
	Serves func(inventory.Key) bool
}

// Providers has providers by the first word of their types' names.
type Providers map[string]Provider

// A Result has, in no order, the unserved types by their provider's prefix, and the regcheck: comments.
type Result struct {
	Unserved map[string][]inventory.Use
	Comments []inventory.Comment
}

// Scan reads the configuration files at and below root, apart from hidden ones.
// Examples are often fragments, so a file with a syntax error gives as much as parses.
func Scan(tree filetree.Tree, root string, providers Providers) (Result, error) {
	var (
		result = Result{Unserved: map[string][]inventory.Use{}}
		mu     sync.Mutex
		group  errgroup.Group
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	read := func(path string) error {
		src, err := tree.ReadFile(path)
		if err != nil || !providers.worthParsing(src) {
			return err
		}
		found, err := providers.parse(path, bytes.TrimPrefix(src, []byte("\uFEFF")))
		mu.Lock()
		defer mu.Unlock()
		for prefix, uses := range found.Unserved {
			result.Unserved[prefix] = append(result.Unserved[prefix], uses...)
		}
		result.Comments = append(result.Comments, found.Comments...)
		return err
	}
	walkErr := filetree.Walk(tree, root, func(path string, entry filetree.Entry) error {
		if strings.HasPrefix(entry.Name, ".") {
			return fs.SkipDir
		}
		if entry.Kind == filetree.File && isConfiguration(path) {
			group.Go(func() error { return read(path) })
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	return result, walkErr
}

func isConfiguration(path string) bool {
	return slices.ContainsFunc([]string{".tf", ".tofu", ".tfquery.hcl"}, func(s string) bool { return strings.HasSuffix(path, s) })
}

// firstWord returns the text up to where a label, a reference or a call would end.
func firstWord(text string) string {
	if end := strings.IndexAny(text, "\" \t\r\n{(.:/"); end > 0 {
		return text[:end]
	}
	return text
}

// worthParsing reports whether the text has a directive, or seems to use an
// unserved type. Few files do, and parsing costs far more than this search.
func (p Providers) worthParsing(src []byte) bool {
	text := string(src)
	// An escape could spell a prefix.
	if strings.Contains(text, directive) || strings.Contains(text, `\u00`) || strings.Contains(text, `\U00`) {
		return true
	}
	for rest := range after(text, "::") {
		prefix := firstWord(rest)
		if p.lacks(prefix, kind.Function, firstWord(strings.TrimPrefix(rest[len(prefix):], "::"))) {
			return true
		}
	}
	for _, block := range blocks {
		// A comment may stand between a block's keyword and its label.
		for _, opener := range []string{block.keyword, "*/"} {
			for rest := range after(text, opener) {
				if name := firstWord(rest); p.lacks(typename.Prefix(name), block.kind, name) {
					return true
				}
			}
		}
	}
	return false
}

// maxWord bounds how far the search looks ahead. No type has a name that long.
const maxWord = 512

// after yields the text that follows each occurrence of a word, past blanks and quotes.
func after(text, word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for found := true; found; {
			if _, text, found = strings.Cut(text, word); !found {
				return
			}
			text = strings.TrimLeft(text, "\" \t")
			found = yield(text[:min(len(text), maxWord)])
		}
	}
}

// lacks reports whether a provider has the prefix, and does not serve the type.
func (p Providers) lacks(prefix string, k kind.Kind, name string) bool {
	provider, ok := p[prefix]
	return ok && !provider.Serves(inventory.Key{Kind: k, Name: name})
}

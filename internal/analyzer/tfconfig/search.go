package tfconfig

import (
	"iter"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// search notes the served types that the file's text seems to use. It reports whether the text
// has a directive, or seems to use an unserved type. Few files do, and parsing costs far more than this search.
func (f *file) search() (isWorthParsing bool) {
	text := string(f.src)
	// An escape could spell a prefix.
	isWorthParsing = strings.Contains(text, directive) || strings.Contains(text, `\u00`) || strings.Contains(text, `\U00`)
	note := func(prefix string, k kind.Kind, name string) {
		prefix, provider, ok := f.providers.lookup(prefix)
		if key := (inventory.Key{Kind: k, Name: name}); ok && provider.Serves(key) {
			f.manual(prefix).Used[inventory.Key{Kind: k, Name: strings.Clone(name)}] = true
		} else if ok {
			isWorthParsing = true
		}
	}
	for rest := range after(text, "::") {
		prefix := firstWord(rest)
		note(prefix, kind.Function, firstWord(strings.TrimPrefix(rest[len(prefix):], "::")))
	}
	for _, block := range blocks {
		// A comment may stand between a block's keyword and its label.
		for _, opener := range []string{block.keyword, "*/"} {
			for rest := range after(text, opener) {
				name := firstWord(rest)
				note(typename.Prefix(name), block.kind, name)
			}
		}
	}
	if strings.Contains(text, importBlock) {
		for rest := range after(text, "to") {
			if address, ok := strings.CutPrefix(rest, "="); ok {
				name := typeInAddress(strings.TrimLeft(address, "\" \t"))
				note(typename.Prefix(name), kind.Resource, name)
			}
			isWorthParsing = isWorthParsing || strings.HasPrefix(strings.TrimLeft(rest, "= \t"), "/*")
		}
	}
	return isWorthParsing
}

// firstWord returns the text up to where a label, a reference or a call would end.
func firstWord(text string) string {
	if end := strings.IndexAny(text, "\" \t\r\n{(.:/"); end > 0 {
		return text[:end]
	}
	return text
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

// lookup returns the provider of a prefix, and the prefix as that provider spells it. Terraform ignores its case.
func (p Providers) lookup(prefix string) (string, Provider, bool) {
	provider, ok := p[prefix]
	if !ok {
		prefix = strings.ToLower(prefix)
		provider, ok = p[prefix]
	}
	return prefix, provider, ok
}

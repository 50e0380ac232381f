package tfconfig

import (
	"bytes"
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// kindFolders has the kind of the pages in each folder of docs and of website/docs.
var kindFolders = map[string]kind.Kind{
	"resources": kind.Resource, "r": kind.Resource,
	"data-sources": kind.DataSource, "d": kind.DataSource,
	"ephemeral-resources": kind.EphemeralResource,
	"list-resources":      kind.ListResource,
	"actions":             kind.Action,
	"functions":           kind.Function,
	"state-stores":        kind.StateStore,
}

// pageFolders returns the folders of pages that a folder has, with their kinds.
func pageFolders(tree filetree.Tree, root string) map[string]kind.Kind {
	folders := map[string]kind.Kind{}
	for _, docs := range []string{filepath.Join(root, "docs"), filepath.Join(root, "website", "docs")} {
		entries, _ := tree.ReadDir(docs) // Most providers lack one of the two.
		for _, entry := range entries {
			if dir := filepath.Join(docs, entry.Name); kindFolders[entry.Name] != "" && filetree.IsDir(tree, dir) {
				folders[dir] = kindFolders[entry.Name]
			}
		}
	}
	return folders
}

// indexPages are the places of the page about the provider itself.
var indexPages = []string{"docs/index.md", "website/docs/index.html.markdown", "website/docs/index.html.md"}

// ScanPages reads the index page and the pages of types in the docs and website/docs of a folder.
// It leaves out the guides, which show old names on purpose.
func ScanPages(tree filetree.Tree, root string, providers Providers) (Result, error) {
	var result Result
	folders := pageFolders(tree, root)
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		found, err := scan(tree, dir, []string{".md", ".markdown"}, func(path string, src []byte) (Result, error) {
			return page{readOutline(path, src), folders[dir], path, src, filepath.Dir(path) != dir}.read(providers)
		})
		if err != nil {
			return Result{}, err
		}
		result.add(found)
	}
	for _, name := range indexPages {
		path := filepath.Join(root, filepath.FromSlash(name))
		if src, err := tree.ReadFile(path); err == nil { // Most providers have one of them.
			found, err := page{outline: readOutline(path, src), path: path, src: src}.readSnippets(providers)
			if err != nil {
				return Result{}, err
			}
			result.add(found)
		}
	}
	for _, manual := range result.Manuals {
		if len(manual.Documented) == 0 {
			// These pages are not one for each type, so a file's name alone tells nothing.
			manual.Strays = slices.DeleteFunc(manual.Strays, func(stray inventory.Stray) bool { return !stray.IsNamed })
		}
	}
	return result, nil
}

// A page is one Markdown file in the folder of a kind.
type page struct {
	outline
	kind kind.Kind
	path string
	src  []byte
	// isNested says that it is in a further folder, where the parts that other pages include are kept too.
	isNested bool
}

func (p page) readSnippets(providers Providers) (Result, error) {
	result := Result{Comments: p.comments}
	for _, snippet := range p.snippets {
		f := file{providers: providers, path: p.path, src: snippet.text, firstLine: snippet.line}
		found, err := f.readNative()
		if err != nil {
			return Result{}, err
		}
		result.add(found)
	}
	return result, nil
}

func (p page) read(providers Providers) (Result, error) {
	result, err := p.readSnippets(providers)
	if err != nil {
		return Result{}, err
	}
	strays := map[string]inventory.Stray{}
	for prefix, provider := range providers {
		documented, stray := p.subjects(prefix, provider)
		for _, name := range documented {
			result.manual(prefix).Documented[inventory.Key{Kind: p.kind, Name: strings.Clone(name)}] = true
		}
		if stray.Name != "" {
			strays[prefix] = stray
		}
	}
	if len(strays) == len(providers) { // Otherwise it is the page of another of the providers.
		for prefix, stray := range strays {
			result.manual(prefix).Strays = []inventory.Stray{stray}
		}
	}
	for prefix, manual := range result.Manuals {
		if len(manual.Strays)+len(manual.Unserved) > 0 && p.isForSibling(prefix, providers[prefix]) {
			manual.Strays, manual.Unserved = nil, nil
		}
	}
	return result, nil
}

var providerName = regexp.MustCompile(`(?:terraform-provider-|\bprovider += +"?)([\w-]+)`)

// isForSibling reports whether the page sends its reader to a provider such as campus-beta, which shares the manual.
func (p page) isForSibling(prefix string, provider Provider) bool {
	isSibling := func(match []string) bool { return strings.HasPrefix(match[1], prefix+"-") && match[1] != provider.Name }
	for line := range bytes.Lines(p.src) {
		if bytes.Contains(line, []byte(prefix+"-")) && slices.ContainsFunc(providerName.FindAllStringSubmatch(string(line), -1), isSibling) {
			return true
		}
	}
	return false
}

// subjects returns the served types that the page documents, or else the unserved one that it is about.
//
// A page is about the type that its file or a heading names. One that names no type there
// is a page for several, as those about access policies often are, and documents all that it mentions.
func (p page) subjects(prefix string, provider Provider) (documented []string, stray inventory.Stray) {
	isServed := func(name string) bool { return provider.Serves(inventory.Key{Kind: p.kind, Name: name}) }
	fileNames := p.fileNames(prefix)
	headed, lines := p.namesInHeadings(prefix)
	if slices.ContainsFunc(fileNames, isServed) {
		return only(slices.Concat(fileNames, headed), isServed), stray
	}
	mentioned := p.namesIn(p.src, prefix)
	own := only(fileNames, func(name string) bool { return slices.Contains(mentioned, name) })
	if p.kind != kind.Function { // Any word could be a function's name.
		own = append(own, headed...)
	}
	isAboutServed := slices.ContainsFunc(headed, isServed) || len(own) == 0 && slices.ContainsFunc(mentioned, isServed)
	isAboutNone := len(own) == 0 && p.isNested || slices.Contains([]string{"index", "readme"}, strings.ToLower(p.stem()))
	if isAboutServed || isAboutNone {
		return only(mentioned, isServed), stray
	}
	stray.Key, stray.IsNamed = inventory.Key{Kind: p.kind, Name: append(own, fileNames...)[0]}, len(own) > 0
	stray.Position = inventory.Position{File: p.path, Line: cmp.Or(lines[stray.Name], 1), Column: 1}
	return nil, stray
}

func only(names []string, keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !keep(name) })
}

// stem returns the file's name without its extensions, of which there may be two.
func (p page) stem() string {
	stem, _, _ := strings.Cut(filepath.Base(p.path), ".")
	return stem
}

// fileNames returns the types that the file's name may stand for, the likeliest first.
func (p page) fileNames(prefix string) []string {
	switch stem := p.stem(); {
	case p.kind == kind.Function:
		return []string{stem}
	case typename.Prefix(stem) == prefix:
		return []string{stem, prefix + "_" + stem}
	default:
		return []string{prefix + "_" + stem, stem}
	}
}

// namesInHeadings returns the names in the page's headings, and the first line of each.
func (p page) namesInHeadings(prefix string) (names []string, lines map[string]int) {
	lines = map[string]int{}
	for _, heading := range p.headings {
		for _, name := range p.namesIn(heading.text, prefix) {
			if lines[name] == 0 {
				names, lines[name] = append(names, name), heading.line
			}
		}
	}
	return names, lines
}

// namesIn returns the words of a text that could be names of the page's kind. Markdown may escape their underscores.
func (p page) namesIn(text []byte, prefix string) (names []string) {
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(string(text), `\_`, "_"), partsWords) {
		if rest, ok := strings.CutPrefix(word, prefix); p.kind == kind.Function || ok && strings.HasPrefix(rest, "_") {
			names = append(names, word)
		}
	}
	return names
}

func partsWords(r rune) bool {
	return r != '_' && r != '-' && (r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r))
}

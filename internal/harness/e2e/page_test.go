//go:build unix

package e2e_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	installPage     = "docs/install.md"
	newProviderPage = "docs/new-provider.md"
)

// A page is a Markdown file of the manual.
type page struct {
	// name is relative to the checkout.
	name string
	// prose is all but the blocks.
	prose  string
	blocks []block
}

// A block is fenced code. Its fence gives the language, and may then give a name.
type block struct {
	language, name, code string
	// intro is the prose since the block before.
	intro string
}

var fenced = regexp.MustCompile("(?ms)(.*?)^```(\\w*) ?(\\S*)\n(.*?)^```$")

func readPage(t *testing.T, name string) page {
	t.Helper()
	text := readFile(t, name)
	p := page{name: name, prose: fenced.ReplaceAllString(text, "$1")}
	for _, match := range fenced.FindAllStringSubmatch(text, -1) {
		p.blocks = append(p.blocks, block{intro: match[1], language: match[2], name: match[3], code: match[4]})
	}
	return p
}

// block returns the code of the named block.
func (p page) block(t *testing.T, language, name string) string {
	t.Helper()
	for _, b := range p.blocks {
		if b.language == language && b.name == name {
			return b.code
		}
	}
	t.Fatalf("%s has no block %q", p.name, language+" "+name)
	return ""
}

// resolve makes a link's path relative to the checkout.
func (p page) resolve(path string) string {
	if path == "" {
		return p.name
	}
	return filepath.Join(filepath.Dir(p.name), path)
}

// anchors returns the headings as GitHub spells them in a link.
func (p page) anchors() []string {
	var anchors []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(p.prose, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

// eachPage runs a parallel subtest for each page of the manual.
func eachPage(t *testing.T, test func(*testing.T, page)) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(checkout(t), "docs"))
	must(t, err)
	names := []string{"README.md", "examples/README.md"}
	for _, entry := range entries {
		names = append(names, "docs/"+entry.Name())
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, readPage(t, name))
		})
	}
}

func checkout(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs("../../..")
	must(t, err)
	return dir
}

// readFile reads a file of the checkout.
func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(checkout(t), name))
	must(t, err)
	return string(content)
}

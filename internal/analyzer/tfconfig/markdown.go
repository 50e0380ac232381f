package tfconfig

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// An outline is the parts of a Markdown page that name types.
type outline struct {
	// headings has the page's headings in order, and then the titles in its front matter.
	headings []passage
	// snippets are the fenced blocks that may hold configuration.
	snippets []passage
	comments []inventory.Comment
}

// A passage is some whole lines of a page.
type passage struct {
	text []byte
	line int
}

// configurationLanguages are the ways in which providers' pages mark a block of configuration.
var configurationLanguages = []string{"", "hcl", "terraform", "tf", "hcl-terraform", "tofu", "opentofu"}

func readOutline(path string, src []byte) (o outline) {
	var (
		titles        []passage
		inFrontMatter bool
		fence         []byte // that opened the present block of code
		language      string
		code          passage
		number, end   int
	)
	for line := range bytes.Lines(src) {
		number, end = number+1, end+len(line)
		text := bytes.TrimSpace(line)
		switch {
		case string(text) == "---" && (number == 1 || inFrontMatter):
			inFrontMatter = !inFrontMatter
		case inFrontMatter:
			if bytes.HasPrefix(text, []byte("page_title:")) || bytes.HasPrefix(text, []byte("title:")) {
				titles = append(titles, passage{line, number})
			}
		case fence != nil && bytes.HasPrefix(text, fence):
			if fence = nil; slices.Contains(configurationLanguages, language) {
				code.text = code.text[:len(code.text)-len(src[end-len(line):])]
				o.snippets = append(o.snippets, code)
			}
		case fence != nil:
		case opensFence(text):
			info := bytes.TrimLeft(text, "`~")
			fence, code = text[:len(text)-len(info)], passage{src[end:], number + 1}
			language = strings.ToLower(firstWord(string(bytes.TrimSpace(info))))
		case bytes.HasPrefix(text, []byte("#")):
			o.headings = append(o.headings, passage{line, number})
		case bytes.HasPrefix(text, []byte("<!--")):
			comment, _, _ := strings.Cut(string(text[len("<!--"):]), "-->")
			if words, ok := strings.CutPrefix(strings.TrimSpace(comment), directive); ok {
				at := inventory.Position{File: path, Line: number, Column: bytes.IndexByte(line, '<') + 1}
				o.comments = append(o.comments, inventory.Comment{Text: words, Position: at, Alone: true})
			}
		}
	}
	o.headings = append(o.headings, titles...)
	return o
}

// opensFence reports whether a line starts a block of code. One with further backticks is only a span of code.
func opensFence(line []byte) bool {
	return bytes.HasPrefix(line, []byte("~~~")) || bytes.HasPrefix(line, []byte("```")) && !bytes.Contains(bytes.TrimLeft(line, "`"), []byte("`"))
}

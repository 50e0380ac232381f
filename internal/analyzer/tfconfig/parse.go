package tfconfig

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

const (
	directive = "regcheck:"
	// maxNesting keeps HCL's recursive parser from exhausting the stack.
	maxNesting = 10_000
)

// blocks are the blocks whose first label is a type, each with the block that it stands in.
var blocks = []struct {
	parent, keyword string
	kind            kind.Kind
}{
	{"", "resource", kind.Resource},
	{"", "data", kind.DataSource},
	{"check", "data", kind.DataSource},
	{"", "ephemeral", kind.EphemeralResource},
	{"", "list", kind.ListResource},
	{"", "action", kind.Action},
	{"terraform", "state_store", kind.StateStore},
}

// A file is one configuration file on its way to a Result.
type file struct {
	Result
	providers Providers
	src       []byte
}

func (p Providers) parse(path string, src []byte) (Result, error) {
	f := file{Result: Result{Unserved: map[string][]inventory.Use{}}, providers: p, src: src}
	tokens, _ := hclsyntax.LexConfig(src, path, hcl.InitialPos)
	if nesting(tokens) > maxNesting {
		return Result{}, fmt.Errorf("%s: expressions nest more than %d deep", path, maxNesting)
	}
	f.readComments(tokens)
	parsed, _ := hclsyntax.ParseConfig(src, path, hcl.InitialPos)
	if body, ok := parsed.Body.(*hclsyntax.Body); ok {
		f.readBlocks("", body)
		_ = hclsyntax.VisitAll(body, f.readCall) // readCall yields no diagnostics.
	}
	return f.Result, nil
}

// nesting is an upper bound on the depth of the parser's recursion.
func nesting(tokens hclsyntax.Tokens) int {
	var depth, deepest, operators int
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp:
			depth++
			deepest = max(deepest, depth)
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			depth = max(0, depth-1)
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion, hclsyntax.TokenStar, hclsyntax.TokenTemplateControl:
			operators++
		}
	}
	return deepest + operators
}

func (f *file) readComments(tokens hclsyntax.Tokens) {
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenComment || bytes.HasPrefix(token.Bytes, []byte("/*")) {
			continue
		}
		if text, ok := strings.CutPrefix(strings.TrimLeft(string(token.Bytes), "#/ "), directive); ok {
			f.Comments = append(f.Comments, inventory.Comment{
				Text:     strings.TrimSpace(text),
				Position: f.position(token.Range),
				Alone:    len(bytes.TrimSpace(f.lineBefore(token.Range))) == 0,
			})
		}
	}
}

func (f *file) readBlocks(parent string, body *hclsyntax.Body) {
	for _, block := range body.Blocks {
		for _, known := range blocks {
			if known.parent != parent || known.keyword != block.Type || len(block.Labels) == 0 {
				continue
			}
			if prefix := typename.Prefix(block.Labels[0]); !f.choosesAnotherProvider(block, prefix) {
				f.noteUse(prefix, known.kind, block.Labels[0], block.LabelRanges[0])
			}
		}
		if parent == "" {
			f.readBlocks(block.Type, block.Body)
		}
	}
}

// choosesAnotherProvider reports whether the block has, say, provider = campus-beta.
func (f *file) choosesAnotherProvider(block *hclsyntax.Block, prefix string) bool {
	choice, ok := block.Body.Attributes["provider"]
	if !ok {
		return false
	}
	// Before Terraform 0.12 the reference was written in quotes.
	name := firstWord(strings.Trim(string(choice.Expr.Range().SliceBytes(f.src)), `"`))
	return name != prefix && name != f.providers[prefix].Name
}

// position counts the column in bytes, where HCL counts characters.
func (f *file) position(r hcl.Range) inventory.Position {
	return inventory.Position{File: r.Filename, Line: r.Start.Line, Column: len(f.lineBefore(r)) + 1}
}

func (f *file) lineBefore(r hcl.Range) []byte {
	before := f.src[:r.Start.Byte]
	return before[bytes.LastIndexByte(before, '\n')+1:]
}

func (f *file) readCall(node hclsyntax.Node) hcl.Diagnostics {
	if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
		if parts := strings.SplitN(call.Name, "::", 3); len(parts) == 3 && parts[0] == "provider" {
			f.noteUse(parts[1], kind.Function, parts[2], call.NameRange)
		}
	}
	return nil
}

// noteUse keeps a use if its provider does not serve the type.
func (f *file) noteUse(prefix string, k kind.Kind, name string, at hcl.Range) {
	if f.providers.lacks(prefix, k, name) {
		f.Unserved[prefix] = append(f.Unserved[prefix], inventory.Use{Key: inventory.Key{Kind: k, Name: name}, Position: f.position(at)})
	}
}

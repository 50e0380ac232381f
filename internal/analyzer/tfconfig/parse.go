package tfconfig

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

const (
	directive   = "regcheck:"
	importBlock = "import"
	// maxNesting keeps HCL's recursive parser from exhausting the stack.
	maxNesting = 10_000
)

// blocks are the blocks whose first label is a type, each with the block that it stands in.
var blocks = []struct {
	parent, keyword string
	kind            kind.Kind
	labels          []string
}{
	{"", "resource", kind.Resource, typeAndName},
	{"", "data", kind.DataSource, typeAndName},
	{"check", "data", kind.DataSource, typeAndName},
	{"", "ephemeral", kind.EphemeralResource, typeAndName},
	{"", "list", kind.ListResource, typeAndName},
	{"", "action", kind.Action, typeAndName},
	{"terraform", "state_store", kind.StateStore, []string{"type"}},
}

var typeAndName = []string{"type", "name"}

// A file is one configuration, which may be a part of a page, on its way to a Result.
type file struct {
	Result
	providers Providers
	path      string
	src       []byte
	firstLine int
}

// readNative reads a file in Terraform's native syntax.
func (f *file) readNative() (Result, error) {
	if !f.search() {
		return f.Result, nil
	}
	return f.parse()
}

func (f *file) parse() (Result, error) {
	start := hcl.Pos{Line: f.firstLine, Column: 1}
	tokens, _ := hclsyntax.LexConfig(f.src, f.path, start)
	if nesting(tokens) > maxNesting {
		return Result{}, fmt.Errorf("%s: expressions nest more than %d deep", f.path, maxNesting)
	}
	f.readComments(tokens)
	parsed, _ := hclsyntax.ParseConfig(f.src, f.path, start)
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
		if f.readBlock(parent, block.AsHCLBlock()); parent == "" {
			f.readBlocks(block.Type, block.Body)
		}
	}
}

// readBlock notes the type that a block of either syntax uses.
func (f *file) readBlock(parent string, block *hcl.Block) {
	note := func(k kind.Kind, name string, at hcl.Range) {
		if prefix := typename.Prefix(name); !f.choosesAnotherProvider(block, prefix) {
			f.noteUse(prefix, k, name, at)
		}
	}
	if parent == "" && block.Type == importBlock {
		if to := argument(block, "to"); to != nil {
			note(kind.Resource, typeInAddress(f.textOf(to)), to.Range())
		}
	}
	for _, known := range blocks {
		if known.parent == parent && known.keyword == block.Type && len(block.Labels) > 0 {
			note(known.kind, block.Labels[0], block.LabelRanges[0])
		}
	}
}

// argument returns the expression of a block's argument, or nil.
func argument(block *hcl.Block, name string) hcl.Expression {
	content, _, _ := block.Body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	if attribute := content.Attributes[name]; attribute != nil {
		return attribute.Expr
	}
	return nil
}

// textOf returns a reference as it is written, without the quotes that it has in JSON and had before Terraform 0.12.
func (f *file) textOf(reference hcl.Expression) string {
	return strings.Trim(string(reference.Range().SliceBytes(f.src)), `"`)
}

// moduleSteps matches the start of an address such as module.east["a"].campus_room.main.
var moduleSteps = regexp.MustCompile(`^(?:module\.[^.\[]+(?:\[.*?\])?\.)*`)

// typeInAddress returns the type in the address of a resource.
func typeInAddress(address string) string {
	return firstWord(address[len(moduleSteps.FindString(address)):])
}

// choosesAnotherProvider reports whether the block has, say, provider = campus-beta.
func (f *file) choosesAnotherProvider(block *hcl.Block, prefix string) bool {
	choice := argument(block, "provider")
	if choice == nil {
		return false
	}
	prefix, provider, _ := f.providers.lookup(prefix)
	name := firstWord(f.textOf(choice))
	return name != prefix && name != provider.Name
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

// noteUse keeps a use if it is one of the providers'.
func (f *file) noteUse(prefix string, k kind.Kind, name string, at hcl.Range) {
	prefix, provider, ok := f.providers.lookup(prefix)
	if !ok {
		return
	}
	if manual, key := f.manual(prefix), (inventory.Key{Kind: k, Name: name}); provider.Serves(key) {
		manual.Used[key] = true
	} else {
		manual.Unserved = append(manual.Unserved, inventory.Use{Key: key, Position: f.position(at)})
	}
}

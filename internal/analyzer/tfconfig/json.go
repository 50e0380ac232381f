package tfconfig

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/json"
)

// readJSON reads a file in the JSON syntax, in which only a schema tells blocks from arguments.
func (f *file) readJSON() (Result, error) {
	if jsonNesting(f.src) > maxNesting {
		return Result{}, fmt.Errorf("%s: values nest more than %d deep", f.path, maxNesting)
	}
	parsed, _ := json.Parse(f.src, f.path)
	f.readJSONBlocks("", parsed.Body)
	return f.Result, nil
}

func (f *file) readJSONBlocks(parent string, body hcl.Body) {
	var schema hcl.BodySchema
	for _, known := range blocks {
		if known.parent == parent {
			schema.Blocks = append(schema.Blocks, hcl.BlockHeaderSchema{Type: known.keyword, LabelNames: known.labels})
		}
	}
	if parent == "" {
		schema.Blocks = append(schema.Blocks, hcl.BlockHeaderSchema{Type: importBlock},
			hcl.BlockHeaderSchema{Type: "terraform"}, hcl.BlockHeaderSchema{Type: "check", LabelNames: []string{"name"}})
	}
	content, _, _ := body.PartialContent(&schema)
	for _, block := range content.Blocks {
		if f.readBlock(parent, block); parent == "" {
			f.readJSONBlocks(block.Type, block.Body)
		}
	}
}

// jsonNesting is an upper bound on how deep the brackets outside strings nest.
func jsonNesting(src []byte) (deepest int) {
	depth, inString := 0, false
	for i := 0; i < len(src); i++ {
		switch c := src[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
			inString = c >= ' ' // The parser ends a string at a control character.
		case c == '{' || c == '[':
			depth++
			deepest = max(deepest, depth)
		case c == '}' || c == ']':
			depth = max(0, depth-1)
		}
	}
	return deepest
}

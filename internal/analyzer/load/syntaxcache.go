package load

import "sync"

// A SyntaxCache lets programs that have most files in common, such as two revisions of a module,
// parse those once. A file is in common if their trees return the very same slice for it.
type SyntaxCache struct {
	positions positionSpace

	mu      sync.Mutex
	entries map[syntaxKey]*syntaxEntry
}

// NewSyntaxCache returns an empty cache, which keeps all that it is given.
func NewSyntaxCache() *SyntaxCache {
	return &SyntaxCache{entries: map[syntaxKey]*syntaxEntry{}}
}

// A syntaxKey is a span of a file's content. Its size after folding tells apart the ways to parse it.
type syntaxKey struct {
	// importPath and path keep apart the files of one program, which must share no node. One model may stand in for several packages.
	importPath, path string
	content          *byte
	start, end, size int
}

type syntaxEntry struct {
	once   sync.Once
	parsed parsed
}

// get returns what parse gave the first time that it was called for a key. A nil cache calls it each time.
func (c *SyntaxCache) get(key syntaxKey, parse func() parsed) parsed {
	if c == nil {
		return parse()
	}
	c.mu.Lock()
	entry := c.entries[key]
	if entry == nil {
		entry = &syntaxEntry{}
		c.entries[key] = entry
	}
	c.mu.Unlock()
	entry.once.Do(func() { entry.parsed = parse() })
	return entry.parsed
}

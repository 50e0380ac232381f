package registry_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The manual's Go is quoted from files that are compiled and tested.
func TestManualQuotesRealCode(t *testing.T) {
	t.Parallel()
	read := func(path string) string {
		content, err := os.ReadFile(filepath.Join("..", "docs", path))
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Fields(string(content)), " ")
	}
	quotation := regexp.MustCompile("\\]\\(([^)]+)\\): ```go (.*?) ```")
	for _, page := range []string{"library.md", "choosing-a-style.md"} {
		text := read(page)
		quotations := quotation.FindAllStringSubmatch(text, -1)
		if blocks := strings.Count(text, "```go"); blocks == 0 || blocks != len(quotations) {
			t.Errorf("%s has %d blocks of Go, and %d follow a link to their source", page, blocks, len(quotations))
		}
		for _, q := range quotations {
			if !strings.Contains(read(q[1]), q[2]) {
				t.Errorf("%s quotes what %s does not say:\n%s", page, q[1], q[2])
			}
		}
	}
}

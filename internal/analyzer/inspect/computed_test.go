package inspect_test

import (
	"fmt"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

func TestComputedBlocks(t *testing.T) {
	t.Parallel()
	runCases(t, "campus.txtar", "computed", inspect.Options{Facts: inventory.ComputedBlocks}, func(inv *inventory.Inventory, place func(inventory.Position) string) (lines []string) {
		for _, block := range inv.ComputedBlocks {
			lines = append(lines, fmt.Sprintf("%s:%d %q", place(block.Position), block.Position.Column, block.Name))
		}
		return lines
	})
}

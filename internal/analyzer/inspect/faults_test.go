package inspect_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
)

// TestFaults checks the findings of check's usual rules, from source to message.
func TestFaults(t *testing.T) {
	t.Parallel()
	// The cases have spare implementations, so that each can show several faults.
	usual := slices.DeleteFunc(rules.All(), func(r *rules.Rule) bool { return r.Off || r == rules.Unregistered })
	runCases(t, "faults.txtar", "faults", inspect.Options{Facts: rules.Needs(usual)}, func(inv *inventory.Inventory, place func(inventory.Position) string) (lines []string) {
		for _, f := range rules.Run(inv, rules.Options{Rules: usual}) {
			line := fmt.Sprintf("%s %s: %s", place(f.Position), f.Rule, f.Message)
			if f.Path != "" {
				line += " [" + f.Path + "]"
			}
			lines = append(lines, line)
			for _, note := range f.Related {
				lines = append(lines, fmt.Sprintf("  %s %s", place(note.Position), note.Message))
			}
		}
		return lines
	})
}

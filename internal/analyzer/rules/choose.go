package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
)

// everyRule stands for all rules in a Choice.
const everyRule = "all"

// A Choice turns rules on and off, by name. A rule's own name prevails over "all".
type Choice struct{ Enable, Disable []string }

// Choosable returns the names that a Choice may hold.
func Choosable() []string { return append(Names(), everyRule) }

// Check returns an error if the choice has an unknown name, or contradicts itself.
func (c Choice) Check() error {
	for _, name := range c.Enable {
		if slices.Contains(c.Disable, name) {
			return fmt.Errorf("%q is given to both --enable and --disable", name)
		}
	}
	return cmp.Or(choice.CheckAll("rule", c.Enable, Choosable()), choice.CheckAll("rule", c.Disable, Choosable()))
}

// Choose returns the rules that are on by default, as some choices change that. A later choice overrides an earlier one.
func Choose(choices ...Choice) []*Rule {
	return slices.DeleteFunc(All(), func(r *Rule) bool {
		on := !r.Off
		for _, c := range choices {
			for _, name := range []string{everyRule, r.Name} {
				on = (on || slices.Contains(c.Enable, name)) && !slices.Contains(c.Disable, name)
			}
		}
		return !on
	})
}

// IsAboutTheList reports whether list and count apply the rule too: it finds errors, and needs nothing costly.
func (r *Rule) IsAboutTheList() bool { return r.Severity == Error && r.Needs == 0 }

// Package timeouts is what the models of the timeouts module share.
package timeouts

import (
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

const module = "github.com/hashicorp/terraform-plugin-framework-timeouts"

// Describe returns the description of one timeout: the provider's own, or the module's with a remark after it.
func Describe(own, remark string) string {
	if own != "" || !intrinsic.ModuleIsAtLeast(module, "v0.4.0") {
		return own
	}
	return `A string that can be [parsed as a duration](https://pkg.go.dev/time#ParseDuration) consisting of numbers and unit suffixes, ` +
		`such as "30s" or "2h45m". Valid time units are "s" (seconds), "m" (minutes), "h" (hours).` + remark
}

package fwoffer

import (
	"regexp"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/tfreg/tfreg/internal/library/offer"
)

// quotedPaths match, best first, where the framework's messages quote a path.
// Its diagnostics about a schema carry the path in no other way.
var quotedPaths = []*regexp.Regexp{
	regexp.MustCompile(`at schema path ("(?:[^"\\]|\\.)*")`),
	regexp.MustCompile(`(?m)^(?:Attribute )?("(?:[^"\\]|\\.)*") `),
}

// reportDiags records the errors among the framework's diagnostics about the
// schema at root, and reports whether there were any.
func (s reader) reportDiags(root offer.Place, diags diag.Diagnostics) bool {
	for _, d := range diags.Errors() {
		at := root
		at.Path = pathOf(d)
		s.Report(at, offer.FrameworkCheck, offer.Condense(d.Summary(), d.Detail()), "")
	}
	return diags.HasError()
}

func pathOf(d diag.Diagnostic) string {
	if d, ok := d.(diag.DiagnosticWithPath); ok {
		return d.Path().String()
	}
	for _, pattern := range quotedPaths {
		if match := pattern.FindStringSubmatch(d.Detail()); match != nil {
			path, _ := strconv.Unquote(match[1]) // No path, if it is not the framework's %q.
			return path
		}
	}
	return ""
}

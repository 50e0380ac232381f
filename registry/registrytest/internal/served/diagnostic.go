package served

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
)

var (
	// apology matches the sentences that are meant for a provider's users.
	apology = regexp.MustCompile(`When validating the [a-z ]+, an implementation issue was found\.` +
		`|This is (always )?an? (issue|problem) (with|in) the provider[a-z ]*\.` +
		`|Please report the following to the provider developer:`)
	// quotedPaths match, best first, where the framework's messages quote a path.
	// Its diagnostics about a schema carry the path in no other way.
	quotedPaths = []*regexp.Regexp{
		regexp.MustCompile(`at schema path ("(?:[^"\\]|\\.)*")`),
		regexp.MustCompile(`(?m)^(?:Attribute )?("(?:[^"\\]|\\.)*") `),
	}
)

// Condense makes a diagnostic one paragraph, without its apologies. Indented
// lines stay lines, as they do in Terraform's output.
func Condense(summary, detail string) string {
	var text strings.Builder
	text.WriteString(summary)
	separator := ": "
	for line := range strings.Lines(apology.ReplaceAllString(detail, "")) {
		switch words := strings.TrimSpace(line); {
		case words == "":
		case strings.HasPrefix(line, "  ") || strings.Contains(line, "\t"):
			text.WriteString("\n" + strings.TrimRight(line, "\n"))
			separator = "\n"
		default:
			text.WriteString(separator + strings.Join(strings.Fields(words), " "))
			separator = " "
		}
	}
	return text.String()
}

// reportDiags records the errors among the framework's diagnostics about the
// schema at root, and reports whether there were any.
func (s *Server) reportDiags(root Place, diags diag.Diagnostics) bool {
	for _, d := range diags.Errors() {
		at := root
		at.Path = pathOf(d)
		s.Report(at, FrameworkCheck, Condense(d.Summary(), d.Detail()), "")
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

package offer

import (
	"regexp"
	"strings"
)

var (
	// apology matches the sentences that are meant for a provider's users.
	apology = regexp.MustCompile(`When validating the [a-z ]+, an implementation issue was found\.` +
		`|This is (always )?an? (issue|problem) (with|in) the provider[a-z ]*\.` +
		`|Please report the following to the provider developer:`)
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

package rules

import "github.com/tfreg/tfreg/internal/analyzer/inventory"

const strayPage = "stray-page"

// StrayPage finds the page of a type that is not served.
var StrayPage = &Rule{
	Name:     strayPage,
	Severity: Warning,
	Needs:    inventory.Pages,
	Summary:  "A documentation page is about a type that the provider does not serve.",
	Doc: `The registry publishes every page, so users try the type and fail. The rule reads
the Markdown files in the folders of the kinds, such as docs/resources and
website/docs/r, that are nearest to the main package. It leaves out the guides,
a kind whose list is incomplete, and a page that sends its reader to a sibling
provider, as campus-beta is of campus.

A page is about the type that its file, its title or a heading names. A page that
names no type there documents all those of its kind that it mentions.

Register the type, or correct or delete the page. To silence the finding, put
<!-- regcheck:ignore stray-page reason --> on the line before the heading.`,
	check: func(p *pass) {
		for _, m := range p.manuals() {
			uses := make([]inventory.Use, len(m.Strays))
			for i, stray := range m.Strays {
				uses[i] = stray.Use
			}
			p.reportUnserved(m, uses, "page")
		}
	},
}

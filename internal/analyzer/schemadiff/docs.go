package schemadiff

import (
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// The rules about what a schema tells its users.
var (
	Deprecated = &rules.Rule{
		Name: "deprecated", Severity: rules.Harmless,
		Summary: "A type, an attribute or a block is newly deprecated.",
		Doc:     "A configuration that uses it gets a warning.",
	}
	DescriptionChanged = &rules.Rule{
		Name: "description-changed", Severity: rules.Harmless,
		Summary: "A description has other words.",
		Doc:     "JSON lists each one. The text format only counts them, and release notes leave them out.",
	}
)

func (s *subject) compareDocs(base, head tfschema.Docs) {
	switch {
	case !s.knows(tfschema.FactDeprecated) || base.Deprecated == head.Deprecated:
	case base.Deprecated:
		s.report(HarmlessChange, "is no longer deprecated")
	case head.DeprecationMessage == "":
		s.report(Deprecated, "is deprecated")
	default:
		s.report(Deprecated, "is deprecated: %q", head.DeprecationMessage)
	}
	if s.knows(tfschema.FactDescription) && base.Description != head.Description {
		s.report(DescriptionChanged, "has another description")
	}
}

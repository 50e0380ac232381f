package marker

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// Deprecation returns the warning with which a renamed type's old name is served.
func Deprecation(k kind.Kind, old, current string) string {
	text := fmt.Sprintf("The %s %s is now named %s, and a later release may drop the old name. Change the type in the configuration",
		k.Info().Noun, old, current)
	if k == kind.Resource {
		text += ", and add a moved block from the old address to the new one"
	}
	return text + "."
}

package schemas

import (
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// address returns a provider's key in Terraform's JSON. That is the address that it gives to Serve or,
// without one, its name in the public registry under the owner of its repository.
func address(listed *ask.Reading, p *inventory.Provider) string {
	owner := "hashicorp" // Terraform takes this for a provider that has no source.
	if parts := strings.Split(p.Package, "/"); len(parts) > 2 && strings.Contains(parts[0], ".") {
		owner = parts[1]
	}
	for _, source := range []string{listed.Address(), owner + "/" + p.Name} {
		if parsed, err := tfaddr.ParseProviderSource(source); err == nil && parsed.HasKnownNamespace() && !parsed.IsLegacy() {
			return parsed.String()
		}
	}
	return string(tfaddr.DefaultProviderRegistryHost) + "/hashicorp/" + p.Name
}

package rules

import (
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// Unlinked finds a registration that reaches no provider.
var Unlinked = &Rule{
	Name:     "unlinked",
	Severity: Error,
	Summary:  "A registration reaches no provider.",
	Doc: `The provider builds and loads, and the type is silently missing. There are four
causes:

- A package registers from init() or from a package variable, with tfreg or with
  a home-made registry, and no provider imports it. The package gets one finding,
  which gives the import to add.
- The provider still has a method of its own, such as Resources, that hides the
  method of the embedded registry. Delete it. Its entries can join the registry
  through registry.FromSlices.
- A registry is filled, and never given to a provider. For SDKv2, nothing calls
  its ResourcesMap or DataSourcesMap. One that an environment variable, an
  argument, a link flag or the platform turns on is no fault.
- A function that registers is never called, or a map is never used.`,
	check: func(p *pass) {
		byPackage := map[string][]inventory.Registration{}
		for _, u := range p.Unlinked {
			switch method := u.Kind.Info().Method(); {
			case u.Import != "":
				byPackage[u.Import] = append(byPackage[u.Import], u.Registration)
			case u.Unused != "":
				p.reportEntry(u.Registration, "is not served: no provider uses "+u.Unused, "use "+u.Unused+" in the provider, or delete it")
			case u.SDK == inventory.SDKv2:
				p.reportEntry(u.Registration, "is not served: no provider uses its registry's "+method+"Map",
					"give the provider the registry's "+method+"Map(), or merge the registry into the provider's with sdkv2reg.Merge")
			case u.Shadow != nil:
				p.reportEntry(u.Registration,
					fmt.Sprintf("is not served: the provider's own %s method hides the registry's", method),
					"delete that method; its entries can join the registry through registry.FromSlices",
					inventory.Note{Message: method + " is declared here", Position: *u.Shadow})
			default:
				p.reportEntry(u.Registration, "is not served: no provider uses its registry",
					"embed the registry in the provider, or merge it into the embedded one with registry.Merge")
			}
		}
		for path, lost := range byPackage {
			p.report(missingImport(path, lost))
		}
	},
}

func missingImport(path string, lost []inventory.Registration) Finding {
	slices.SortStableFunc(lost, func(a, b inventory.Registration) int { return a.Position.Compare(b.Position) })
	first := lost[0]
	f := Finding{
		Kind: first.Kind, Name: first.Name, Position: first.Position,
		Message: fmt.Sprintf("%s is not served: no provider imports package %s", first.Kind.Describe(first.Name), path),
		Cure:    fmt.Sprintf("add to the provider: import _ %q", path),
	}
	for _, r := range lost[1:] {
		f.Related = append(f.Related, inventory.Note{Message: "nor is " + r.Kind.Describe(r.Name), Position: r.Position})
		if r.Kind != first.Kind {
			f.Kind = "" // A filter for either kind must keep the finding.
		}
	}
	return f
}

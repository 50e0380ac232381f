package soundness

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/library/offer"
)

// servedBy returns a server of each type.
func servedBy(servers []*offer.Server) map[offer.Place]*offer.Server {
	by := make(map[offer.Place]*offer.Server)
	for _, s := range servers {
		for _, t := range s.Types {
			by[t.Place()] = s
		}
	}
	return by
}

func checkRegisteredAreServed(servers []*offer.Server) {
	by := servedBy(servers)
	for _, s := range servers {
		for at := range s.Registered {
			if by[at] != nil || s.Partial || s.SDKv2 && at.Name == "" {
				continue
			}
			fix := fmt.Sprintf("have the provider's %s method return the registry's list; one left over from before hides the embedded registry's", at.Kind.Info().Method())
			if s.SDKv2 {
				fix = fmt.Sprintf("give the provider the registry's %sMap", at.Kind.Info().Method())
			}
			s.Report(at, offer.NotServed, "it is registered, but the provider doesn't serve it", fix)
		}
	}
}

func checkRenames(servers []*offer.Server) {
	by := servedBy(servers)
	for _, s := range servers {
		for _, r := range s.Renames {
			old := offer.Place{Kind: r.Kind, Name: r.From}
			switch {
			case !s.ServesRenames:
				s.Report(old, offer.NotServed, fmt.Sprintf("it is renamed to %q, but nothing serves the rename", r.To),
					"wrap the server in rename.Protocol5 or rename.Protocol6 where it is served, and pass it here wrapped or with WithRenames")
			case by[offer.Place{Kind: r.Kind, Name: r.To}] == nil && !s.Partial:
				s.Report(old, offer.NotServed, fmt.Sprintf("it is renamed to %q, which the provider doesn't serve", r.To), "serve that type, or remove the rename")
			case by[old] != nil && !r.Retired:
				s.Report(old, offer.MuxConflict, fmt.Sprintf("it is renamed to %q, but %s serves it too", r.To, by[old].Label), "remove that type or the rename")
			}
		}
	}
}

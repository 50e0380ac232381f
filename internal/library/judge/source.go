package judge

import (
	"fmt"

	"github.com/tfreg/tfreg/registry/registration"
)

func (j *judge) checkSources() {
	makers, initPackage := "mapreg.New or initreg.Registry", "initreg"
	if j.SDKv2 {
		makers, initPackage = "sdkv2map.New or sdkv2init.Registry", "sdkv2init"
	}
	if len(j.Sources) == 0 {
		j.report(Problem{
			Cause:   registration.NeverSet,
			Message: "the registry was never set; assign it the result of " + makers + " where the provider is made",
		})
	}

	j.refused = make(map[int]bool)
	named := false
	for i, s := range j.Sources {
		refuse := func(cause registration.Cause, format string, args ...any) {
			j.refused[i] = true
			j.report(Problem{Cause: cause, Message: fmt.Sprintf(format, args...), Sources: []int{i}})
		}
		if s.Named && !named {
			j.verdict.Provider, named = s.Provider, true
		}
		switch {
		case s.Missing:
			refuse(registration.NeverSet, "the registry was merged from a nil or zero registry; make each part before calling Merge")
		case s.NilProvider:
			refuse(registration.NilProvider, "the registry was given a nil provider; pass the provider that embeds it")
		case s.Failure != nil:
			refuse(s.Failure.Cause, "the registry has a provider whose Metadata method %s", s.Failure.ofCode())
		case !s.Named:
		case s.Provider != j.verdict.Provider:
			refuse(registration.WrongProvider, "the registry of provider %q was merged with one of provider %q; give every part the same provider",
				s.Provider, j.verdict.Provider)
		case s.DefaultSet && s.Provider != s.Owner:
			refuse(registration.WrongProvider, "the registry uses %s's default set, which belongs to provider %q; give each provider an %[1]s.Set of its own",
				initPackage, s.Owner)
		}
	}
}

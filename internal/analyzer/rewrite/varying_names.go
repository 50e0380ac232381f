package rewrite

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// anyBuild is what the provider serves whatever its environment and its link flags are.
type anyBuild struct {
	types map[inventory.Key]inventory.Places
	gaps  []inventory.Gap
}

// whyNameMayVary returns why the name of a slice's entry cannot be written down as its key, or nothing if it can.
func (p *project) whyNameMayVary(mv *move) string {
	for _, b := range p.otherBuilds() {
		if b.types[mv.made[0].Key()] == nil {
			return "its name may be another in a build with " + b.flag
		}
	}
	if p.anyBuild == nil {
		p.anyBuild = p.readAnyBuild()
	}
	if p.anyBuild.types[mv.made[0].Key()] != nil {
		return ""
	}
	const reason = "its name may depend on the environment, or on a string variable that -ldflags -X can set"
	isInEntry := func(note inventory.Note) bool {
		return len(registrations{{Position: note.Position}}.within(mv.factory.file, mv.entry)) > 0
	}
	for _, gap := range p.anyBuild.gaps {
		if slices.ContainsFunc(gap.Related, isInEntry) {
			return reason + "; see " + p.place(gap.Position)
		}
	}
	return reason
}

func (p *project) readAnyBuild() *anyBuild {
	opts := p.opts
	opts.Env, opts.AnyBuild = nil, true
	inv, err := inspect.ReadPrograms(p.ctx, opts, []*load.Program{p.prog})
	if err != nil {
		p.fail(err)
		return &anyBuild{}
	}
	provider := p.providerIn(inv)
	return &anyBuild{provider.Types(), provider.Gaps}
}

package rewrite

import (
	"bytes"
	"go/build/constraint"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// systems are those that providers are commonly released for.
var systems = []string{"darwin", "freebsd", "linux", "windows"}

// An otherBuild is the module as it is before the edits, for another system or with a build tag.
type otherBuild struct {
	// flag says how it differs: GOOS=windows, or -tags=pro.
	flag   string
	opts   inspect.Options
	before *inventory.Inventory
	types  map[inventory.Key]inventory.Places
}

// otherBuilds returns the builds in which the provider may have other code, or take another path.
// It leaves out one that does not load, as with a tag that marks a script.
func (p *project) otherBuilds() []otherBuild {
	if p.others != nil {
		return *p.others
	}
	var candidates, found []otherBuild
	tags, dependsOnSystem := p.buildConstraints()
	own, _ := p.prog.Platform()
	for _, system := range systems {
		if dependsOnSystem && system != own {
			opts := p.opts
			opts.GOOS = system
			candidates = append(candidates, otherBuild{flag: "GOOS=" + system, opts: opts})
		}
	}
	for _, tag := range tags {
		opts := p.opts
		opts.Tags = append(slices.Clip(opts.Tags), tag)
		candidates = append(candidates, otherBuild{flag: "-tags=" + tag, opts: opts})
	}
	for _, b := range candidates {
		var err error
		if b.before, err = inspect.Read(p.ctx, b.opts); err != nil {
			continue
		}
		if provider := p.providerIn(b.before); len(provider.Registrations) > 0 {
			b.types = provider.Types()
			found = append(found, b)
		}
	}
	p.others = &found
	return found
}

// buildConstraints returns the tags that would bring other code into the provider, and whether another system may.
func (p *project) buildConstraints() (tags []string, dependsOnSystem bool) {
	found := map[string]bool{}
	for _, pkg := range p.linked() {
		for _, file := range pkg.Files {
			dependsOnSystem = dependsOnSystem || file.HasImport("runtime") && bytes.Contains(file.Src, []byte(".GOOS"))
		}
		for _, file := range pkg.Variants {
			mentioned := tagsOf(file)
			dependsOnSystem = dependsOnSystem || len(mentioned) == 0 // Only its name keeps it out.
			for _, tag := range mentioned {
				if tag == "unix" || !isOrdinary("file_"+tag+".go") {
					dependsOnSystem = true
				} else if tag != "ignore" && len(file.Decls) > 0 {
					found[tag] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(found)), dependsOnSystem
}

// tagsOf returns the tags in a file's //go:build line.
func tagsOf(file *load.File) (tags []string) {
	for line := range strings.Lines(strings.TrimPrefix(string(file.Src), "\ufeff")) {
		if expr, err := constraint.Parse(strings.TrimSpace(line)); err == nil {
			expr.Eval(func(tag string) bool {
				tags = append(tags, tag)
				return true
			})
			break
		}
	}
	return tags
}

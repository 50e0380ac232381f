// Package schemadiff tells how a provider's schemas differ from those of a base,
// and which differences break its users.
//
// A change is breaking if a configuration or a state that worked with the base now
// fails, plans a change, or shows a secret. Schemas are compared by what users would
// notice, so a faithful move from one SDK to another changes nothing.
//
// [Compare] pairs the schemas by name and their attributes by path. Each other file
// holds the rules of one topic, with the text that "regcheck explain" shows.
package schemadiff

import (
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// Options say what to compare.
type Options struct {
	// ProviderName is the name under which changes to the provider block are reported.
	ProviderName string
	// Lists are the differences between the names, which are reported as changes too.
	Lists Lists
}

// A comparison is the work on one provider.
type comparison struct {
	Result
	baseProvider, headProvider *tfschema.Provider
	// extended says that both sides have the facts that Terraform's JSON leaves out.
	extended bool
	// isRenamed has the old name of each type that has a new one.
	isRenamed map[inventory.Key]bool
}

// Compare returns the differences from base to head, sorted by kind, name and
// path. A schema is compared if both sides have it.
func Compare(base, head *tfschema.Provider, opts Options) Result {
	c := &comparison{Result{[]Change{}, []NotCompared{}}, base, head, base.Extended && head.Extended, map[inventory.Key]bool{}}
	c.reportLists(opts.Lists)
	c.compareSchemas(ProviderBlock, opts.ProviderName, base.Config, head.Config)
	var keys []inventory.Key
	for _, info := range kind.All() {
		c.compareCompleteness(info.Kind)
		for name := range head.Types[info.Kind] {
			keys = append(keys, inventory.Key{Kind: info.Kind, Name: name})
		}
	}
	c.compareTypes(keys)
	c.Sort()
	return c.Result
}

// compareTypes compares the schemas of some types, on all cores.
func (c *comparison) compareTypes(keys []inventory.Key) {
	shares := make([]comparison, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for i := range shares {
		shares[i] = *c
		shares[i].Result = Result{}
		group.Go(func() {
			for j := i; j < len(keys); j += len(shares) {
				k, name := keys[j].Kind, keys[j].Name
				shares[i].compareSchemas(k, name, c.baseProvider.Types[k][name], c.headProvider.Types[k][name])
			}
		})
	}
	group.Wait()
	for _, share := range shares {
		c.Changes, c.NotCompared = append(c.Changes, share.Changes...), append(c.NotCompared, share.NotCompared...)
	}
}

// A schemaPair is one type, or the provider block, on both sides.
type schemaPair struct {
	*subject
	base, head *tfschema.Schema
}

func (c *comparison) compareSchemas(k kind.Kind, name string, base, head *tfschema.Schema) {
	if base == nil || head == nil {
		return
	}
	s := &schemaPair{&subject{comparison: c, Target: Target{Kind: k, Name: name}, position: head.Position}, base, head}
	s.unknown = sides{base.Unknown, head.Unknown}
	if !s.knows(tfschema.FactAll) {
		return
	}
	// A rename deprecates the old name, which is not news again.
	if !c.isRenamed[inventory.Key{Kind: k, Name: name}] {
		s.compareDocs(base.Docs, head.Docs)
	}
	switch k {
	case kind.Function:
		s.compareFunction()
		return
	case kind.Resource:
		s.compareImport()
		s.compareVersion()
		s.compareIdentity()
		s.comparePlanCode()
	}
	top := attributePair{s.subject, s, c.root(base), c.root(head)}
	top.compareChildren()
	s.compareRelations(top.base, top.head)
}

// An attributePair is one attribute or block on both sides.
type attributePair struct {
	*subject
	schema     *schemaPair
	base, head *attribute
}

// compareChildren compares the attributes inside a pair.
func (a attributePair) compareChildren() {
	a.knows(tfschema.FactAttributes)
	base, head := a.base.children, a.head.children
	for _, name := range sortedUnion(base, head) {
		before, after := base[name], head[name]
		switch {
		case after == nil:
			a.judgeRemoved(before)
		case before == nil:
			a.judgeAdded(after)
		default:
			attributePair{a.schema.about(after, before.Unknown), a.schema, before, after}.compare()
		}
	}
}

func (a attributePair) compare() {
	if !a.knows(tfschema.FactAll) {
		return
	}
	if !a.base.isImplied && !a.head.isImplied {
		a.compareDocs(a.base.Docs, a.head.Docs)
	}
	a.compareSecrecy()
	if !a.compareShape() {
		return
	}
	a.compareFlags()
	a.compareDefault()
	a.comparePlanModifiers()
	// The other rules are about what a configuration says, and need one that both sides accept.
	if a.base.isConfigurable() && a.head.isConfigurable() {
		a.compareReplacement()
		a.compareSuppression()
		a.compareConstraints()
	}
	a.compareChildren()
}

// sortedUnion returns the keys that are in either map.
func sortedUnion[T any](a, b map[string]T) []string {
	keys := slices.AppendSeq(slices.AppendSeq(make([]string, 0, len(a)+len(b)), maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// without returns the values of all that are not in others.
func without[T comparable](all, others []T) []T {
	if len(all) == 0 {
		return nil
	}
	excluded := make(map[T]bool, len(others))
	for _, v := range others {
		excluded[v] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return excluded[v] })
}

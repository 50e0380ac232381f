package rewrite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Migration is the result of Migrate.
type Migration struct {
	Result
	// Moved counts the entries that change style, and Already those that have the wanted one.
	Moved, Already int
	// Stays are the provider's other entries.
	Stays []Stay
	// MergesByHand says that several SDKv2 maps of one kind have moved, which the provider's own code still joins.
	MergesByHand bool
}

// A Stay is an entry that keeps its place and style.
type Stay struct {
	// What names it: resource "campus_room".
	What, Reason string
	Position     inventory.Position
}

// A migration plans the move of a provider's entries to one style.
//
// It works in place. The registry's list takes the place of the entries that
// move, and the code around them stays. So whatever is left runs when it did,
// and whatever was done to the entries is done to the registry's list.
type migration struct {
	*project
	to inventory.Style
	// wrapped has what the provider's wrappers do to names.
	wrapped wrappedNames

	transfers []*transfer
	// reasons has why entries stay, by their registrations' positions, and nothing for those that move.
	reasons map[inventory.Position]string
	// unserved are the entries that stay, and that a clean machine does not get.
	unserved []Stay
	// providerUsers is found when whyMakesCycle first needs it.
	providerUsers map[ast.Node]bool
	// refusal is why the framework provider cannot be edited at all.
	refusal error
}

// Migrate moves the provider's entries to inventory.Mapreg or inventory.Initreg.
func Migrate(ctx context.Context, opts Options, to inventory.Style) (Migration, error) {
	p, err := openAndRead(ctx, opts)
	if err != nil {
		return Migration{}, err
	}
	result, err := p.migrate(to, wrappedNames{})
	// Only the result shows the name that a type has before it is wrapped.
	if wrong := (*wrongResult)(nil); errors.As(err, &wrong) {
		if wrapped := wrappedNamesIn(wrong.provider); !wrapped.isEmpty() {
			p.forgetEdits()
			result, err = p.migrate(to, wrapped)
		}
	}
	if err != nil {
		return Migration{}, err
	}
	if len(result.Changes) == 0 {
		return result, nil
	}
	return result, cmp.Or(p.verifySwitched(result.Changes), p.verifyOtherBuilds(result.Changes))
}

func (p *project) migrate(to inventory.Style, wrapped wrappedNames) (Migration, error) {
	m := &migration{project: p, to: to, wrapped: wrapped, reasons: map[inventory.Position]string{}}
	if result := m.report(); len(result.Stays) == 0 {
		return result, nil
	}
	if err := m.plan(); err != nil {
		return Migration{}, p.cause(err)
	}
	result := m.report()
	if result.Moved == 0 {
		return result, p.cause(cmp.Or(p.err, m.refusal))
	}
	var err error
	if result.Result, err = p.finish(nil); err != nil {
		return Migration{}, err
	}
	return result, m.requireLibrary(&result.Result)
}

func (m *migration) plan() error {
	if err := m.refuseDuplicates(); err != nil {
		return err
	}
	if len(m.provider.Framework) > 0 {
		m.refusal = m.planFramework()
	}
	m.planSDKv2()
	if m.to == inventory.Initreg {
		return m.writeInits()
	}
	return nil
}

func (m *migration) refuseDuplicates() error {
	first := map[inventory.Key]inventory.Position{}
	for _, r := range m.provider.Registrations {
		if at, ok := first[r.Key()]; ok {
			return fmt.Errorf("%s: %s is also registered at %s; remove one first", m.place(r.Position), describe(r), m.place(at))
		}
		first[r.Key()] = r.Position
	}
	return nil
}

// report sorts the provider's entries by what becomes of them.
func (m *migration) report() Migration {
	result := Migration{Stays: slices.Clone(m.unserved)}
	hasMap := map[kind.Kind]bool{}
	for _, t := range m.transfers {
		result.Moved += len(t.moves)
		if k := t.mapKind; k != "" {
			result.MergesByHand, hasMap[k] = result.MergesByHand || hasMap[k], true
		}
	}
	for _, r := range m.provider.Registrations {
		switch reason, isTraced := m.reasons[r.Position]; {
		case isTraced && reason == "", r.AliasOf != "":
		case r.Style == m.to:
			result.Already++
		default:
			result.Stays = append(result.Stays, Stay{describe(r), cmp.Or(reason, m.whyUntraced(r)), r.Position})
		}
	}
	for _, gap := range m.provider.Gaps {
		result.Stays = append(result.Stays, Stay{"what is listed here", gap.Reason, gap.Position})
	}
	slices.SortStableFunc(result.Stays, func(a, b Stay) int { return a.Position.Compare(b.Position) })
	return result
}

// whyUntraced returns why a registration stays that no traced entry makes.
func (m *migration) whyUntraced(r inventory.Registration) string {
	switch {
	case r.Style == inventory.Initreg:
		return "an init() is not moved back into a map"
	case r.SDK == inventory.Protocol:
		return "it is served without the framework or SDKv2"
	case r.SDK == inventory.SDKv2 && !m.imports(m.main(), schemaPath):
		return "it is written for version 1 of the SDK, and tfreg needs version 2"
	case r.SDK == inventory.SDKv2:
		return "it is not written out in a map of SDKv2's *schema.Resource"
	case m.refusal != nil:
		return m.refusal.Error()
	}
	return "it is not written out in a literal that the list method returns"
}

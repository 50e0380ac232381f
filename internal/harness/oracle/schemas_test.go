package oracle_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema/tfjson"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A printout is what regcheck schema prints of one provider, less the extended facts.
type printout struct {
	schemas    object
	unresolved []tfjson.Unresolved
}

func readSchemas(t *testing.T, opts inspect.Options, facts inventory.Facts, selection schemas.Selection) printout {
	t.Helper()
	opts.Facts, opts.Schemas = facts, selection
	p := read(t, opts).Schema
	p.Extended = false
	var text bytes.Buffer
	unresolved, err := tfjson.Write(&text, []*tfschema.Provider{p}, filepos.RelativeTo(opts.Dir))
	must(t, err)
	return printout{parseJSON(t, text.Bytes()).object("provider_schemas").object(p.Address), unresolved}
}

// holdSchemas compares whole schemas with the answers that a provider gives: one, or one for each side of the coin.
// They must come out the same with the extended facts, and for a type that is read alone.
func holdSchemas(t *testing.T, opts inspect.Options, want standard, answers ...answer) {
	t.Helper()
	var truths []object
	for _, a := range answers {
		truths = append(truths, a.schemas)
	}
	check := func(how string, got printout, truths []object) {
		t.Helper()
		for _, fault := range got.faults(truths, want) {
			t.Errorf("%s: %s", how, fault)
		}
	}
	check("schema", readSchemas(t, opts, inventory.Schemas, schemas.Selection{}), truths)
	if !t.Failed() {
		check("schema --extended", readSchemas(t, opts, inventory.ExtendedSchemas, schemas.Selection{}), truths)
	}
	for k, names := range answers[0].names {
		for _, name := range slices.Compact([]string{names[0], names[len(names)-1]}) {
			if t.Failed() {
				return
			}
			var parts []object
			for _, truth := range truths {
				parts = append(parts, only(truth, k, name))
			}
			selection := schemas.Selection{Kinds: []kind.Kind{k}, Names: func(other string) bool { return other == name }}
			check(fmt.Sprintf("schema --kind %s --name %s", k, name), readSchemas(t, opts, inventory.Schemas, selection), parts)
		}
	}
}

// only returns a provider's schemas without any type but one.
func only(all object, k kind.Kind, name string) object {
	part := object{"provider": all["provider"]}
	for _, section := range []string{string(k) + "s", string(k) + "_schemas", string(k) + "_identity_schemas"} {
		if schema := all.object(section)[name]; schema != nil {
			part[section] = map[string]any{name: schema}
		}
	}
	return part
}

// faults tells how a printout falls short of a standard.
func (p printout) faults(truths []object, want standard) (found []string) {
	for _, truth := range truths {
		for _, pointer := range differences(truth, p.schemas) {
			if !p.excuses(pointer) {
				found = append(found, fmt.Sprintf("%s is %.300s, and is printed as %.300s", pointer, asJSON(truth.at(pointer)), asJSON(p.schemas.at(pointer))))
			}
		}
	}
	for _, u := range p.unresolved {
		switch {
		case u.Position.Line == 0 || u.Message == "" || u.Cure == "":
			found = append(found, fmt.Sprintf("%s lacks its place, reason or cure: %+v", u.Pointer, u.Gap))
		case want == exact && !isNarrow(u.Pointer, truths[0], truths[len(truths)-1]):
			found = append(found, fmt.Sprintf("%s could be known, in whole or in part: %s:%d: %s", u.Pointer, path.Base(u.Position.File), u.Position.Line, u.Message))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

// excuses reports whether the printout says that it does not know a value.
func (p printout) excuses(pointer string) bool {
	return slices.ContainsFunc(p.unresolved, func(u tfjson.Unresolved) bool {
		// Whether an incomplete list may name a type that is not served is for the lists' standard to say.
		isType := strings.Count(pointer, "/") == 2
		isAtOpenEnd := u.Pointer == path.Dir(pointer)+"/-" && (isType || p.schemas.at(pointer) == nil)
		return isAtOpenEnd || isWithin(pointer, u.Pointer)
	})
}

// isNarrow reports whether a pointer covers only what the two sides of the coin decide.
//
// A single fact may be unknown along with another of its attribute or block, as a description's kind is with
// its text. A member that comes and goes may be pointed at both as an attribute and as a block.
func isNarrow(pointer string, heads, tails object) bool {
	changes := differences(heads, tails)
	parent, key := path.Dir(pointer), path.Base(pointer)
	switch {
	case key == "-":
		return hasChangingMembers(path.Dir(parent), heads, tails)
	case isMemberList(key):
		return hasChangingMembers(parent, heads, tails) && len(keptMembers(pointer, heads, tails)) == 0
	case isMemberList(path.Base(parent)):
		return !slices.Contains(keptMembers(parent, heads, tails), key) && hasChangingMembers(path.Dir(parent), heads, tails)
	case asObject(heads.at(pointer)) != nil && asObject(tails.at(pointer)) != nil:
		return false
	}
	node := strings.TrimSuffix(parent, "/block")
	return slices.ContainsFunc(changes, func(change string) bool {
		return isWithin(change, pointer) || strings.TrimSuffix(path.Dir(change), "/block") == node
	})
}

func isMemberList(key string) bool { return key == "attributes" || key == "block_types" }

// keptMembers returns the keys that the object at a pointer has on both sides.
func keptMembers(pointer string, heads, tails object) []string {
	inTails := membersOf(tails.at(pointer))
	return slices.DeleteFunc(slices.Collect(maps.Keys(membersOf(heads.at(pointer)))), func(key string) bool { return inTails[key] == nil })
}

// hasChangingMembers reports whether the node at a pointer has an attribute or a block on one side only.
func hasChangingMembers(node string, heads, tails object) bool {
	return slices.ContainsFunc([]string{node + "/attributes", node + "/block_types"}, func(list string) bool {
		return 2*len(keptMembers(list, heads, tails)) < len(membersOf(heads.at(list)))+len(membersOf(tails.at(list)))
	})
}

func asJSON(v any) string {
	text, _ := json.Marshal(v) // It came from JSON.
	return string(text)
}

func TestSchemaComparisonFindsFaults(t *testing.T) {
	t.Parallel()
	const (
		attributes = "/provider/block/attributes"
		heads      = `"a": {"type": "string", "description": "heads"}, "b": {"type": "bool"}`
		tails      = `"a": {"type": "string", "description": "tails"}`
	)
	provider := func(members string) object {
		return parseJSON(t, []byte(`{"provider": {"block": {"attributes": {`+members+`}}}}`))
	}
	for name, test := range map[string]struct {
		members, pointers string
		faults            int
	}{
		"right":               {`"a": {"type": "string"}`, "/a/description /b", 0},
		"an open end":         {`"a": {"type": "string"}`, "/a/description /-", 0},
		"a guess":             {tails, "/b", 1},
		"a wrong type":        {`"a": {"type": "bool"}`, "/a/description /b", 1},
		"a lost member":       {`"a": {"type": "string"}`, "/a/description", 1},
		"a member too many":   {`"a": {"type": "string"}, "c": {"type": "bool"}`, "/a/description /-", 1},
		"a whole member":      {``, "/a /b", 1},
		"the whole container": {``, " ", 1},
	} {
		p := printout{schemas: provider(test.members)}
		for pointer := range strings.SplitSeq(test.pointers, " ") {
			gap := &tfschema.Gap{Message: "why", Cure: "how", Position: filepos.Position{Line: 1}}
			p.unresolved = append(p.unresolved, tfjson.Unresolved{Pointer: attributes + pointer, Gap: gap})
		}
		if found := p.faults([]object{provider(heads), provider(tails)}, exact); len(found) != test.faults {
			t.Errorf("%s: want %d faults, got %q", name, test.faults, found)
		}
	}
}

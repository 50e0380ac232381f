package oracle_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The extended facts are what the running provider does when it validates, plans, imports and upgrades.
func TestGeneratedBehavior(t *testing.T) {
	t.Parallel()
	eachBatch(t, ofBehavior, 8, func(t *testing.T, specimens []*specimen) {
		program := build(t, specimens, withCompanions(t))
		for _, s := range specimens {
			t.Run(s.name, func(t *testing.T) {
				t.Parallel()
				s.keepOnFailure(t)
				opts := s.options(t)
				opts.Facts = inventory.ExtendedSchemas
				resources := read(t, opts).Schema.Types[kind.Resource]
				if len(resources) == 0 {
					t.Fatal("no resource is read")
				}
				running := start(t, program, s.environment(headsUp)...)
				defer running.client.Kill()
				for name, schema := range resources {
					p := probe{running, name, schema, rand.New(rand.NewPCG(1, 0))}
					p.checkAllIsKnown()
					p.checkValidation()
					p.checkDefaults()
					p.checkReplacement()
					p.checkImport()
					p.checkUpgraders()
				}
			})
		}
	})
}

// A probe tries what is read of one resource on its running provider.
type probe struct {
	process
	name   string
	schema *tfschema.Schema
	random *rand.Rand
}

// A configuration has the values that are set, by the paths of attributes that have none of their own.
// Each other attribute holds exactly one object.
type configuration map[string]cty.Value

func (c configuration) String() string {
	values := map[string]tfschema.Value{}
	for path, v := range c {
		values[path] = valueOf(v)
	}
	return fmt.Sprint(values)
}

func valueOf(v cty.Value) tfschema.Value {
	if v.Type() == cty.NilType || !v.IsWhollyKnown() || v.IsNull() {
		return ""
	}
	text, _ := json.Marshal(ctyjson.SimpleJSONValue{Value: v}) // Any known value can be encoded.
	return tfschema.Value(text)
}

func (p probe) errorf(format string, args ...any) {
	p.t.Helper()
	p.t.Errorf("%s (%s:%d): %s", p.name, path.Base(p.schema.Position.File), p.schema.Position.Line, fmt.Sprintf(format, args...))
}

func (p probe) mustCall(name string, request object) object {
	p.t.Helper()
	request["type_name"] = p.name
	response, err := p.call(name, request)
	must(p.t, err)
	return response
}

func (p probe) checkAllIsKnown() {
	unknowns := map[string]tfschema.Unknown{"the resource": p.schema.Unknown}
	for path, a := range p.schema.Attributes.All() {
		unknowns[path] = a.Unknown
		for c := a.Constraints; c != nil; c = c.Elements {
			unknowns[fmt.Sprint("constraints ", len(unknowns), " of ", path)] = c.Unknown
		}
	}
	for node, unknown := range unknowns {
		for fact, gap := range unknown {
			p.errorf("%s of %s could be known: %s", fact, node, gap.Message)
		}
	}
}

// leaves returns the attributes that a configuration may set.
func (p probe) leaves() map[string]*tfschema.Attribute {
	leaves := maps.Collect(p.schema.Attributes.All())
	maps.DeleteFunc(leaves, func(path string, a *tfschema.Attribute) bool { return path == "id" || a.Form != tfschema.Typed })
	return leaves
}

// samples are the values to try, by their types.
var samples = map[cty.Type][]string{
	cty.String: {`""`, `"red"`, `"RED"`, `"green"`, `"Green"`, `"ab"`, `"abcdef"`},
	cty.Number: {"0", "1.5", "-2", "-1", "1", "2", "3", "4", "65535", "65536"},
	cty.Bool:   {"false", "true"},
}

// configure returns a random configuration of the values for which isFit holds.
func (p probe) configure(isFit func(cty.Value) bool) configuration {
	c, leaves := configuration{}, p.leaves()
	for _, path := range slices.Sorted(maps.Keys(leaves)) {
		if v := p.sample(leaves[path].Type); p.random.IntN(2) == 0 && isFit(v) {
			c[path] = v
		}
	}
	return c
}

func (p probe) sample(t cty.Type) cty.Value {
	var text func(t cty.Type) string
	text = func(t cty.Type) string {
		if t.IsPrimitiveType() {
			return samples[t][p.random.IntN(len(samples[t]))]
		}
		elements := make([]string, p.random.IntN(4))
		for i := range elements {
			if elements[i] = text(t.ElementType()); t.IsMapType() {
				elements[i] = samples[cty.String][1+p.random.IntN(len(samples[cty.String])-1)] + ":" + elements[i]
			}
		}
		if t.IsMapType() {
			return "{" + strings.Join(elements, ",") + "}"
		}
		return "[" + strings.Join(elements, ",") + "]"
	}
	v, err := ctyjson.Unmarshal([]byte(text(t)), t)
	must(p.t, err)
	return v
}

// object returns the value of an object whose attributes have a prefix in their paths.
func (c configuration) object(attributes tfschema.Attributes, prefix string) cty.Value {
	values := map[string]cty.Value{}
	for name, a := range attributes {
		switch v, isSet := c[prefix+name]; {
		case isSet:
			values[name] = v
		case a.Form == tfschema.Typed:
			values[name] = cty.NullVal(a.Type)
		case a.Nesting == tfschema.List:
			values[name] = cty.ListVal([]cty.Value{c.object(a.Attributes, prefix+name+".")})
		default:
			values[name] = c.object(a.Attributes, prefix+name+".")
		}
	}
	return cty.ObjectVal(values)
}

func (p probe) resourceType() cty.Type { return configuration{}.object(p.schema.Attributes, "").Type() }

// encode returns the protocol's form of a configuration, or of no object for nil.
func (p probe) encode(c configuration) object {
	v := cty.NullVal(p.resourceType())
	if c != nil {
		v = c.object(p.schema.Attributes, "")
	}
	data, err := msgpack.Marshal(v, p.resourceType())
	must(p.t, err)
	return object{"msgpack": data}
}

func (p probe) checkValidation() {
	for range 80 {
		c := p.configure(func(cty.Value) bool { return true })
		refusal := diagnosticsOf(p.mustCall("ValidateResourceConfig", object{"config": p.encode(c)}))
		switch v := judge(p.schema, c); {
		case v.fault != "" && refusal == "":
			p.errorf("the provider accepts %s, but by the facts %s", c, v.fault)
			return
		case v.fault == "" && refusal != "" && !v.hasOtherValidators:
			p.errorf("the facts allow %s, but the provider says: %s", c, refusal)
			return
		}
	}
}

// plan returns the planned values, and the paths whose change replaces the resource. A nil prior state creates it.
func (p probe) plan(prior, c configuration) (planned configuration, replacing []string) {
	proposed := maps.Clone(c)
	for path, a := range p.schema.Attributes.All() {
		_, isSet := c[path]
		if old, had := prior[path]; had && a.Computed && !isSet {
			proposed[path] = old
		}
	}
	response := p.mustCall("PlanResourceChange", object{"prior_state": p.encode(prior), "proposed_new_state": p.encode(proposed), "config": p.encode(c)})
	if refusal := diagnosticsOf(response); refusal != "" {
		p.t.Fatalf("%s: planning from %s to %s: %s", p.name, prior, c, refusal)
	}
	state, err := msgpack.Unmarshal(response.object("planned_state").bytes(p.t, "msgpack"), p.resourceType())
	must(p.t, err)
	planned, leaves := configuration{}, p.leaves()
	must(p.t, cty.Walk(state, func(steps cty.Path, v cty.Value) (bool, error) {
		var names []string
		for _, step := range steps {
			if attribute, ok := step.(cty.GetAttrStep); ok {
				names = append(names, attribute.Name)
			}
		}
		path := strings.Join(names, ".")
		planned[path] = v
		return leaves[path] == nil, nil
	}))
	for _, replaced := range response.objects("requires_replace") {
		var names []string
		for _, step := range replaced.objects("steps") {
			if name := step.text("attribute_name"); name != "" {
				names = append(names, name)
			}
		}
		replacing = append(replacing, strings.Join(names, "."))
	}
	return planned, replacing
}

func (p probe) checkDefaults() {
	planned, _ := p.plan(nil, configuration{})
	for path, a := range p.leaves() {
		if got, isPlanned := planned[path]; isPlanned && valueOf(got) != a.Default {
			p.errorf("the default of %s is read as %q, and planned as %#v", path, a.Default, got)
		}
	}
}

func (p probe) checkReplacement() {
	for range 30 {
		prior, c := p.configure(isPlain), p.configure(isPlain)
		prior["id"] = cty.StringVal("1")
		planned, replacing := p.plan(prior, c)
		for path, a := range p.leaves() {
			old, had := prior[path]
			isKept, staysUnset := had && planned[path].RawEquals(old), !had && !isPlain(planned[path])
			if isKept || staysUnset || a.Replaces == tfschema.Sometimes {
				continue
			}
			_, isConfigured := c[path]
			want := a.Replaces == tfschema.Always || a.Replaces == tfschema.IfConfigured && isConfigured
			if got := slices.Contains(replacing, path); got != want {
				p.errorf("%s is read as replacement %d, but from %s to %s the provider replaces for %q", path, a.Replaces, prior, c, replacing)
				return
			}
		}
	}
}

// isPlain reports whether a value is known, fits an attribute of whole numbers, and has no part that SDKv2 takes for none.
func isPlain(v cty.Value) bool {
	if valueOf(v) == "" {
		return false
	}
	for _, part := range cty.DeepValues(v) {
		if slices.Contains([]tfschema.Value{`""`, "0", "false", "[]", "{}", "1.5"}, valueOf(part)) {
			return false
		}
	}
	return true
}

func (p probe) checkImport() {
	if refusal := diagnosticsOf(p.mustCall("ImportResourceState", object{"id": "1"})); (refusal == "") != p.schema.Importable {
		p.errorf("importable is read as %t, and an import says %q", p.schema.Importable, refusal)
	}
}

// checkUpgraders relies on the generated upgraders, each of which fails with the version that it takes.
func (p probe) checkUpgraders() {
	var versions []int64
	for version := range p.schema.Version {
		response := p.mustCall("UpgradeResourceState", object{"version": version, "raw_state": object{"flatmap": object{"id": "1"}}})
		if strings.Contains(diagnosticsOf(response), "upgrading from "+strconv.FormatInt(version, 10)) {
			versions = append(versions, version)
		}
	}
	if !slices.Equal(versions, p.schema.Upgraders) {
		p.errorf("the upgraders are read as %d, and the provider runs %d", p.schema.Upgraders, versions)
	}
}

// Package access finds the keys and the models in a type's operations that do not fit its schema,
// and the attributes for which they replace the resource.
//
// Running every Create and Read in the evaluator would cost many times what the
// schemas do. So this package only reads them. It starts from the functions that the
// evaluated type holds, follows the ResourceData or the request from call to call, and
// asks the evaluator what the names on the way mean.
package access

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A search reads the operations of one provider.
type search struct {
	m     *eval.Machine
	prog  source.Program
	index *Index

	summaries map[summaryKey]*summary
	depth     int

	// fits has the sites that fit the schema of some type, or may. misfits has the others, for each type.
	fits    []*site
	misfits []misfit
	// typesAt has the types that a site does not fit.
	typesAt map[site][]*schemas.Unit
}

// A misfit is a use that does not fit the schema of one type.
type misfit struct {
	use
	unit *schemas.Unit
	// One of these two is set.
	badKey    *inventory.BadKey
	badModels []inventory.BadModel
}

func newSearch(e *schemas.Evaluation, index *Index) *search {
	return &search{m: e.Machine, prog: e.Prog, index: index, summaries: map[summaryKey]*summary{}, typesAt: map[site][]*schemas.Unit{}}
}

// Find returns the keys and the models that are sure not to fit.
func Find(e *schemas.Evaluation, index *Index) (keys []inventory.BadKey, models []inventory.BadModel, err error) {
	s := newSearch(e, index)
	_, err = s.m.Do(func() {
		for _, u := range e.Units {
			if u.Instance != nil && u.Replica != nil && !u.IsMeta {
				s.m.Isolate(func() { s.check(u) }) // If that is given up, only warnings are lost.
			}
		}
	})
	misfits := s.harmfulMisfits()
	return s.badKeys(misfits), badModels(misfits), err
}

func (s *search) check(unit *schemas.Unit) {
	operations := s.frameworkOperations(unit)
	if unit.Replica.SDKv2 != nil {
		operations = s.sdkOperations(unit.Instance)
	}
	models := map[modelUse][]inventory.BadModel{}
	isOpen := func(w way) bool {
		return !slices.ContainsFunc(w.guards, func(guard *use) bool { return checkKey(unit, *guard) != nil })
	}
	uses := usesBehind(operations, isOpen)
	for _, reached := range uses {
		u := *reached.use
		if u.reach = reached.reach; u.owner != nil {
			u.attribute = s.attributeIn(uses, u.owner, u.field)
		}
		if u.method == requiresReplace || u.owner != nil && u.attribute == "" {
			continue
		}
		m := misfit{use: u, unit: unit}
		if key := (modelUse{u.model, u.isIdentity, u.method, u.attribute}); u.model == nil {
			m.badKey = checkKey(unit, u)
		} else if known, ok := models[key]; ok {
			m.badModels = known
		} else {
			m.badModels = s.checkModel(unit, u)
			models[key] = m.badModels
		}
		if m.badKey == nil && len(m.badModels) == 0 {
			s.fits = append(s.fits, &reached.site)
		} else if u.reach != switched && !u.isTolerant && s.prog.IsOwn(u.node) {
			s.misfits = append(s.misfits, m)
			if types := s.typesAt[u.site]; len(types) == 0 || types[len(types)-1] != unit {
				s.typesAt[u.site] = append(types, unit)
			}
		}
	}
}

type modelUse struct {
	model      *eval.Type
	isIdentity bool
	method     string
	attribute  string
}

// maxOwners is how many types may share a line that is still their own code, as a resource and its data source do.
const maxOwners = 2

// harmfulMisfits leaves out those in code that other types share, which do no harm to their own:
// they only read a key, which gives a zero value, or they may not run for it.
func (s *search) harmfulMisfits() []misfit {
	fitsOthers := map[site]bool{}
	for _, fit := range s.fits {
		if s.typesAt[*fit] != nil {
			fitsOthers[*fit] = true
		}
	}
	return slices.DeleteFunc(s.misfits, func(m misfit) bool {
		if m.onlyReads() {
			return fitsOthers[m.site] || len(s.typesAt[m.site]) > maxOwners
		}
		return fitsOthers[m.site] && m.reach != always
	})
}

// sdkFunctions are the fields of SDKv2's Resource, ResourceImporter and Provider whose functions are given the data.
var sdkFunctions = strings.Fields(`Create Read Update Delete Exists CustomizeDiff State StateContext ConfigureFunc ConfigureContextFunc
	CreateContext ReadContext UpdateContext DeleteContext CreateWithoutTimeout ReadWithoutTimeout UpdateWithoutTimeout DeleteWithoutTimeout`)

func (s *search) sdkOperations(v eval.Value) (operations []onward) {
	fields, ok := s.m.Indirect(v).(*eval.Struct)
	if !ok {
		return nil
	}
	for name, field := range s.m.AssignedFields(fields) {
		if name == "Importer" {
			operations = append(operations, s.sdkOperations(field)...)
		} else if slices.Contains(sdkFunctions, name) {
			operations = append(operations, s.sdkOperation(field, always)...)
		}
	}
	return operations
}

// sdkOperation reads a function that takes the data, or the functions that package customdiff has joined.
func (s *search) sdkOperation(v eval.Value, r reach) (operations []onward) {
	defer s.m.Deeper()()
	if maker, ok := s.m.MakerOf(v); ok && sdks.IsLibrary(maker.Package) && strings.HasSuffix(maker.Package, "/customdiff") {
		for _, arg := range maker.Args {
			parts := []eval.Element{{Value: arg}}
			if _, isList := arg.(eval.Slice); isList {
				parts, _ = s.m.Elements(arg)
			}
			for _, part := range parts {
				operations = append(operations, s.sdkOperation(part.Value, sometimes)...)
			}
		}
		return operations
	}
	return s.operation(v, r, func(t *eval.Type) class {
		if t != nil && sdks.IsHelperSchema(t.Package) && (t.Name == "ResourceData" || t.Name == "ResourceDiff") {
			return data
		}
		return none
	})
}

// frameworkMethods has the methods whose request and response hold objects of a type's own schema. The provider has the empty kind.
var frameworkMethods = map[kind.Kind][]string{
	"":                     {"Configure", "ValidateConfig"},
	kind.Resource:          {"Create", "Read", "Update", "Delete", "ImportState", "ModifyPlan", "ValidateConfig"},
	kind.DataSource:        {"Read", "ValidateConfig"},
	kind.EphemeralResource: {"Open", "ValidateConfig"},
	kind.ListResource:      {"List", "ValidateListResourceConfig"},
	kind.Action:            {"Invoke", "ModifyPlan", "ValidateConfig"},
	kind.StateStore:        {"Initialize", "ValidateConfig"},
}

func (s *search) frameworkOperations(unit *schemas.Unit) (operations []onward) {
	if unit.Replica.Framework == nil {
		return nil
	}
	for _, name := range frameworkMethods[unit.Kind] {
		operations = append(operations, s.frameworkOperation(unit, name)...)
	}
	return operations
}

func (s *search) frameworkOperation(unit *schemas.Unit, method string) []onward {
	return s.operation(s.m.Method(unit.Instance, method), always, func(t *eval.Type) class {
		if t != nil && strings.HasPrefix(t.Package, sdks.Framework) {
			return message
		}
		return none
	})
}

// operation reads a function that an SDK calls. classOf tells its handles by their types.
func (s *search) operation(v eval.Value, r reach, classOf func(*eval.Type) class) []onward {
	fn, ok := v.(*eval.Func)
	if !ok {
		return nil
	}
	body := s.m.BodyOf(fn)
	if body == nil {
		return nil
	}
	var args []facts
	for _, param := range body.Type.Params.List {
		for range max(len(param.Names), 1) {
			args = append(args, facts{handle: handle{class: classOf(body.ResolveType(param.Type).Base())}})
		}
	}
	if read := s.summarize(fn, handle{}, args); read != nil {
		return []onward{{read, way{reach: r}}}
	}
	return nil
}

// badKeys gives each site to the first type that it does not fit, and joins the sites of one type and key.
func (s *search) badKeys(misfits []misfit) (keys []inventory.BadKey) {
	slices.SortStableFunc(misfits, func(a, b misfit) int {
		return cmp.Or(strings.Compare(a.unit.Name, b.unit.Name), strings.Compare(string(a.unit.Kind), string(b.unit.Kind)))
	})
	indexes, reported := map[inventory.Part]int{}, map[site]bool{}
	for _, m := range misfits {
		if m.badKey == nil || reported[m.site] {
			continue
		}
		i, seen := indexes[m.badKey.Part]
		if !seen {
			m.badKey.Others, m.badKey.Nearest = len(s.typesAt[m.site])-1, m.nearest()
			i, indexes[m.badKey.Part], keys = len(keys), len(keys), append(keys, *m.badKey)
		}
		reported[m.site] = true
		keys[i].Uses = append(keys[i].Uses, inventory.Note{Message: m.method, Position: s.prog.PositionOf(m.node)})
	}
	return keys
}

// badModels returns each fault of a model once for each type.
func badModels(misfits []misfit) (models []inventory.BadModel) {
	seen := map[inventory.BadModel]bool{}
	for _, m := range misfits {
		for _, bad := range m.badModels {
			key := bad
			if key.Use = (inventory.Position{}); !seen[key] {
				seen[key], models = true, append(models, bad)
			}
		}
	}
	return models
}

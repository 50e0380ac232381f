package schemas

import (
	"cmp"
	"go/ast"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// frameworkExtended reads a framework attribute's extended facts.
func (r *reader) frameworkExtended(s shape, a *tfschema.Attribute, at site) {
	r.frameworkConstraints(s, &a.Constraints, at)
	r.planModifiers(s.get("PlanModifiers"), s.family(), a)
	r.semanticEquality(s, a)
	v := s.get("Default")
	if v == nil {
		return
	}
	value, cause := r.frameworkDefault(v, s.family())
	r.mark(&a.Unknown, cause, tfschema.FactDefault)
	a.Default = tfschema.ValueOf(value)
}

func (r *reader) frameworkConstraints(s shape, into **tfschema.Constraints, at site) {
	constrainNumber(s.name, into)
	if t := r.m.TypeOf(s.get("ElementType")); t != nil && t.Package == basetypesPath {
		var elements *tfschema.Constraints
		if constrainNumber(t.Name, &elements); elements != nil {
			ensure(into).Elements = elements
		}
	}
	if validators := s.get("Validators"); validators != nil {
		r.validators([]eval.Value{validators}, into, at)
	}
}

// constrainNumber adds what the framework demands of a number by the name of its Go type, such as Int32Attribute.
func constrainNumber(typeName string, into **tfschema.Constraints) {
	if strings.HasPrefix(typeName, "Int") {
		ensure(into).Integer = true
	}
	if strings.HasPrefix(typeName, "Int32") || strings.HasPrefix(typeName, "Float32") {
		ensure(into).Is32Bit = true
	}
}

// nestedObjectExtended reads what holds for each object of a list, a set or a map.
func (r *reader) nestedObjectExtended(object record, a *tfschema.Attribute, at site) {
	if validators := object.get("Validators"); validators != nil {
		var elements *tfschema.Constraints
		if r.validators([]eval.Value{validators}, &elements, at); elements != nil {
			ensure(&a.Constraints).Elements = elements
		}
	}
	r.planModifiers(object.get("PlanModifiers"), "Object", a)
}

// replacements has the framework's plan modifiers that replace the resource.
var replacements = map[string]tfschema.Replacement{
	"RequiresReplace": tfschema.Always, "RequiresReplaceIfConfigured": tfschema.IfConfigured, "RequiresReplaceIf": tfschema.Sometimes,
}

func (r *reader) planModifiers(v eval.Value, family string, a *tfschema.Attribute) {
	modifiers, cause := r.list(v)
	for _, modifier := range modifiers {
		call, isLibrary := r.libraryCall(modifier)
		if isLibrary && replacements[call.Name] != tfschema.Never {
			a.Replaces = max(a.Replaces, replacements[call.Name])
			continue
		}
		name, unknown := r.nameOf(modifier)
		if cause = cmp.Or(cause, unknown); unknown == nil {
			a.PlanModifiers = insert(a.PlanModifiers, name)
		}
		if !isLibrary && unknown == nil && mayRequireReplace(r.m.Member(modifier, "PlanModify"+family)) {
			a.Replaces = max(a.Replaces, tfschema.Sometimes)
		}
	}
	if r.mark(&a.Unknown, cause, tfschema.FactPlanModifiers); a.Replaces != tfschema.Always {
		r.mark(&a.Unknown, cause, tfschema.FactReplaces)
	}
}

// mayRequireReplace reports whether a plan modifier's method may set the field RequiresReplace of its response.
// It may unless all that it does with the response is to select other fields.
func mayRequireReplace(method eval.Value) bool {
	fn, ok := method.(*eval.Func)
	if !ok || fn.Decl == nil {
		return true
	}
	syntax, _ := fn.Decl.Syntax()
	decl, ok := syntax.(*ast.FuncDecl)
	if !ok || decl.Body == nil || decl.Type.Params.NumFields() == 0 {
		return true
	}
	names := decl.Type.Params.List[len(decl.Type.Params.List)-1].Names
	isResponse := func(node ast.Node) bool {
		id, ok := node.(*ast.Ident)
		return ok && len(names) > 0 && id.Name != "_" && id.Name == names[len(names)-1].Name
	}
	may := false
	ast.Inspect(decl.Body, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok && isResponse(selector.X) && selector.Sel.Name != "RequiresReplace" {
			return false
		}
		may = may || isResponse(node)
		return !may
	})
	return may
}

// semanticEquality finds out whether an attribute's custom type takes different values to be the same.
func (r *reader) semanticEquality(s shape, a *tfschema.Attribute) {
	custom := s.get("CustomType")
	if custom == nil {
		return
	}
	value := custom
	if _, isUnknown := custom.(*eval.Unknown); !isUnknown {
		value = r.m.Call(r.m.Member(custom, "ValueType"), r.Context())
	}
	has, cause := r.hasMethod(value, s.family()+"SemanticEquals")
	if r.mark(&a.Unknown, cause, tfschema.FactSuppressesDiff); has {
		r.addSuppressor(a, custom)
	}
}

// frameworkDefault returns the value that a default gives, or tells why that is not known.
func (r *reader) frameworkDefault(v eval.Value, family string) (any, *eval.Cause) {
	if call, isLibrary := r.libraryCall(v); isLibrary && strings.HasPrefix(call.Name, "Static") && len(call.Args) == 1 {
		return r.plain(call.Args[0])
	} else if u, isUnknown := v.(*eval.Unknown); isUnknown {
		return nil, u.Cause
	}
	request := &eval.Unknown{Cause: r.unmodelled("the request for a default")}
	response := r.m.New(sdks.Framework+"resource/schema/defaults", family+"Response")
	r.m.Call(r.m.Member(v, "Default"+family), r.Context(), request, response)
	return r.plain(r.m.Member(response, "PlanValue"))
}

package unregistered

import (
	"context"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// findSDK reports the functions and variables that yield a whole SDKv2 resource or data source, and are not used.
func (s *search) findSDK(ctx context.Context, decls []*load.Decl) {
	load.Each(decls, func(decl *load.Decl) { _, _ = decl.Syntax() }) // What does not parse is not finished.
	// The providers' readings skipped their variables' resources, so variables are evaluated anew.
	anew := s.Unstarted(ctx, s.Readings[0].Linked, s.Readings[0].Plan)
	var whole []*load.Decl
	for _, decl := range decls {
		var k kind.Kind
		if decl.Tok == token.VAR {
			_, _ = anew.Machine.Do(func() { k = s.kindOfResource(anew, decl) })
		} else if s.isResource(s.resultOf(decl)) {
			s.evaluate(decl, func(r *ask.Reading) { k = s.kindOfResource(r, decl) })
		}
		if k != "" {
			s.unserved[decl], whole = k, append(whole, decl)
		}
	}
	for _, decl := range whole {
		if !s.isUsed(decl, s.unserved[decl], true) {
			s.report(s.unserved[decl], inventory.SDKv2, "", decl, inventory.Note{})
		}
	}
}

// kindOfResource evaluates a function or a variable. It returns the kind of the
// resulting resource, or nothing if that is a nested block, a copy or unfinished.
func (s *search) kindOfResource(r *ask.Reading, decl *load.Decl) kind.Kind {
	if decl.Tok == token.FUNC && slices.ContainsFunc(r.Machine.ParamTypes(decl), s.isWrapped) {
		return ""
	}
	var resource eval.Value
	r.BuildingResources(func() { resource = r.Evaluate(decl) })
	if _, isKnown := r.Machine.Indirect(resource).(*eval.Struct); !isKnown || !s.isResource(r.Machine.TypeOf(resource)) {
		return ""
	}
	create, read, remove := operation(r, resource, "Create"), operation(r, resource, "Read"), operation(r, resource, "Delete")
	switch {
	case read != nil && create == nil && remove == nil:
		return kind.DataSource
	case read != nil && create != nil && remove != nil && !s.isCopy(decl, create):
		return kind.Resource
	}
	return ""
}

// operation returns a resource's function for an operation such as Read, or nil.
// SDKv2 has three fields for each operation, and allows only one to be set.
func operation(r *ask.Reading, resource eval.Value, name string) eval.Value {
	var set []eval.Value
	for _, suffix := range []string{"", "Context", "WithoutTimeout"} {
		switch field := r.Machine.Member(resource, name+suffix).(type) {
		case *eval.Func, *eval.Unknown:
			set = append(set, field)
		}
	}
	if len(set) != 1 {
		return nil
	}
	return set[0]
}

// isCopy reports whether a resource is mentioned, and has the Create function
// of one that is served. It is a copy of that one, made for its schema.
func (s *search) isCopy(decl *load.Decl, create eval.Value) bool {
	fn, isKnown := create.(*eval.Func)
	return isKnown && fn.Decl != nil && len(s.mentionersOf(decl)) > 0 &&
		slices.ContainsFunc(s.mentionersOf(fn.Decl), func(user *load.Decl) bool { return slices.Contains(s.served[user], kind.Resource) })
}

// isResource reports whether a type is SDKv2's Resource or a provider's own stand-in of that name, or points to one.
func (s *search) isResource(t *eval.Type) bool {
	t = t.Base()
	return t != nil && t.Name == "Resource" && (sdks.IsHelperSchema(t.Package) || s.Prog.IsLocal(t.Package))
}

// isWrapped reports whether a parameter of type t makes a function a wrapper: it is a resource, a function,
// or options with a schema and a function.
func (s *search) isWrapped(t *eval.Type) bool {
	if options := t.Base(); options != nil && options.HasField((*eval.Type).IsFunc) && sdks.HoldsOneSchema(t) {
		return true
	}
	// The name is all that is known of a type in an absent package.
	return t.IsFunc() || strings.HasSuffix(t.Name, "Func") || s.isResource(t)
}

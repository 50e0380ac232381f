package ask

import (
	"golang.org/x/mod/semver"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// Before version 0.12, the framework asked a provider for maps of types by their
// names, with GetResources and GetDataSources. Version 0.12 asks for both those
// maps and today's lists, and each of the four methods is optional.

// isOldProvider reports whether a provider is written for a framework that asks for the maps.
// Such a one has GetSchema, where later ones have Schema.
func (r *Reading) isOldProvider(provider eval.Value) bool {
	_, hasGetSchema := r.Machine.Method(provider, "GetSchema").(*eval.Func)
	_, hasSchema := r.Machine.Method(provider, "Schema").(*eval.Func)
	return hasGetSchema && (!hasSchema || r.typeMapMethod(provider, kind.Resource.Info()) != nil)
}

// predatesLists reports whether the required framework asks only for the maps.
func (r *Reading) predatesLists() bool {
	mod := r.Prog.ModuleOf(sdks.Framework + "provider")
	return mod != nil && semver.Compare(mod.Version, "v0.1.0") >= 0 && semver.Compare(mod.Version, "v0.11.1") <= 0
}

// typeMapMethod returns the method that gives a provider's map of one kind, or nil. The
// map's element type left the framework along with the method, so it tells the version.
func (r *Reading) typeMapMethod(provider eval.Value, info kind.Info) eval.Value {
	method := r.Machine.Method(provider, "Get"+info.Method())
	fn, ok := method.(*eval.Func)
	if !ok {
		return method
	}
	_, results := r.Machine.Signature(r.Machine.TypeOf(fn))
	if len(results) != 2 || !results[0].IsMap() || results[0].Elem().Name != info.Interface+"Type" || !sdks.IsLibrary(results[0].Elem().Package) {
		return nil
	}
	return fn
}

// askTypeMap asks an old provider for its map of one kind.
func (r *Reading) askTypeMap(provider eval.Value, info kind.Info) []*Entry {
	method := r.typeMapMethod(provider, info)
	if method == nil || isOptional(info.Kind) {
		return nil
	}
	entries := r.keyed(info.Kind, inventory.Framework, firstResult(r.Machine.Call(method, r.Context())))
	for _, e := range entries {
		e.Types = r.TypesIn(e.Instance)
	}
	return entries
}

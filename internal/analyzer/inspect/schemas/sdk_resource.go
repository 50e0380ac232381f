package schemas

import (
	"cmp"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// This file reads what an SDKv2 resource has beside its attributes.

func (r *reader) readSDKIdentity() {
	u := r.unit
	resource, _ := r.record(u.entry.Instance)
	rec, cause := r.record(resource.get("Identity"))
	if r.mark(&u.tree.Unknown, cause, tfschema.FactIdentity); rec == nil {
		return
	}
	id, real, scope := &tfschema.Identity{}, &schema.ResourceIdentity{}, r.sdkScope()
	rec.copyTo(real)
	r.mark(&id.Unknown, rec.cause("Version"), tfschema.FactVersion)
	if fn := rec.get("SchemaFunc"); fn != nil {
		scope.isIdentity = true
		attributes, cause := r.sdkAttributes(r.m.Call(fn), &id.Unknown, &id.Attributes, scope)
		if real.SchemaFunc = func() map[string]*schema.Schema { return attributes }; len(attributes) == 0 && cause != nil {
			r.mark(&u.tree.Unknown, cause, tfschema.FactIdentity)
			return
		}
	}
	if r.opts.Extended {
		id.Upgraders = r.sdkUpgraders(rec.get("IdentityUpgraders"), &id.Unknown)
	}
	u.tree.Identity, u.replica.SDKv2.Identity = id, real
}

// readSDKBehavior also completes the replica for InternalValidate.
func (r *reader) readSDKBehavior() {
	u := r.unit
	if u.entry == nil || u.replica.SDKv2 == nil {
		return
	}
	rec, _ := r.record(u.entry.Instance)
	real := u.replica.SDKv2
	var cause *eval.Cause
	u.tree.Importable, cause = r.has(rec, "Importer")
	if r.mark(&u.tree.Unknown, cause, tfschema.FactImportable); u.tree.Importable {
		real.Importer = &schema.ResourceImporter{}
		importer, _ := r.record(rec.get("Importer"))
		importer.copyTo(real.Importer)
		r.noteGuesses(importer, nil)
	}
	r.noteGuesses(rec, nil)
	u.tree.ModifiesPlan, cause = r.has(rec, "CustomizeDiff")
	r.mark(&u.tree.Unknown, cause, tfschema.FactModifiesPlan)
	r.customizeDiff(rec.get("CustomizeDiff"))
	if r.opts.Extended {
		r.configValidators(rec.get("ValidateRawResourceConfigFuncs"))
	}

	versions := r.sdkUpgraders(rec.get("StateUpgraders"), &u.tree.Unknown)
	for _, version := range versions {
		upgrader := schema.StateUpgrader{Version: int(version), Type: cty.EmptyObject}
		record{{name: "Upgrade"}}.copyTo(&upgrader)
		real.StateUpgraders = append(real.StateUpgraders, upgrader)
	}
	// MigrateState takes the versions before the first upgrader's.
	migrates, cause := r.has(rec, "MigrateState")
	if r.mark(&u.tree.Unknown, cause, tfschema.FactUpgraders); migrates {
		r.mark(&u.tree.Unknown, rec.cause("SchemaVersion"), tfschema.FactUpgraders)
		for version := range slices.Min(append(versions, int64(real.SchemaVersion))) {
			r.m.Work(8)
			versions = append(versions, version)
		}
	}
	if slices.Sort(versions); u.tree.Unknown[tfschema.FactUpgraders] == nil {
		u.tree.Upgraders = slices.Compact(versions)
	}
}

// sdkUpgraders returns the versions of a slice of upgraders, in its order.
func (r *reader) sdkUpgraders(v eval.Value, node *tfschema.Unknown) (versions []int64) {
	upgraders, open := r.list(v)
	for _, upgrader := range upgraders {
		rec, cause := r.record(upgrader)
		version, _ := asInt(rec.get("Version"))
		versions, open = append(versions, version), cmp.Or(open, cause, rec.cause("Version"))
	}
	if r.mark(node, open, tfschema.FactUpgraders); open != nil {
		return nil
	}
	return versions
}

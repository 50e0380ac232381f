package sdkv2reg

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// refused returns a type that SDKv2 passes, and that makes Terraform and OpenTofu
// refuse the provider at load, with an error that quotes the type's name.
func refused() *schema.Resource {
	return &schema.Resource{SchemaVersion: -1, Schema: map[string]*schema.Schema{}}
}

// oneLine suits a report to Terraform's quoting, which would escape these.
var oneLine = strings.NewReplacer("\n\n", " // ", "\n  ", "; ", "\n", " ", `"`, "'")

// standIns returns the map of a bad registry. Nothing in a map can make SDKv2 add
// a diagnostic to its schemas, but errors about a type quote its name. So the
// report is the name of a faulty type.
func standIns(k kind.Kind, records []*core.Record, err error) map[string]*schema.Resource {
	detail := err.Error() + "\n\n" + core.Apology
	report := core.Summary + ": " + detail
	failure := diag.Diagnostics{{Severity: diag.Error, Summary: core.Summary, Detail: detail}}

	all := make(map[string]*schema.Resource)
	for _, r := range records {
		value, _ := r.Served.(*schema.Resource)
		all[r.Key] = standIn(k, value, failure)
	}
	// Through CustomizeDiff, sdkv2test gets the error as a value. In a data source
	// it also fails InternalValidate.
	getErr := func(context.Context, *schema.ResourceDiff, any) error { return err }
	quoted := refused()
	quoted.CustomizeDiff = getErr
	all[oneLine.Replace(report)] = quoted
	if k == kind.Resource {
		// An empty identity fails InternalValidate. It also fails the request for
		// identities, so a Terraform that sends it prints this report instead,
		// lines and all.
		all["\n\n"+report+".\n\n"] = &schema.Resource{Schema: map[string]*schema.Schema{}, Identity: &schema.ResourceIdentity{}, CustomizeDiff: getErr}
	}
	return all
}

// standIn returns a type that cannot be used, even if the provider drops the
// report from the map. It keeps the shape of value, if there is one, for the
// provider's code that goes on to change it.
func standIn(k kind.Kind, value *schema.Resource, failure diag.Diagnostics) *schema.Resource {
	r := schema.Resource{Schema: map[string]*schema.Schema{}}
	if value != nil {
		r = *value
	} else if k == kind.Resource {
		r.DeleteContext = fail(failure)
	}
	r.Read, r.ReadWithoutTimeout, r.ReadContext = nil, nil, fail(failure) //nolint:staticcheck // The provider may have set the deprecated field.
	if k == kind.Resource {
		r.ValidateRawResourceConfigFuncs = []schema.ValidateRawResourceConfigFunc{
			func(_ context.Context, _ schema.ValidateResourceConfigFuncRequest, resp *schema.ValidateResourceConfigFuncResponse) {
				resp.Diagnostics = failure
			},
		}
	}
	return &r
}

func fail(failure diag.Diagnostics) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(context.Context, *schema.ResourceData, any) diag.Diagnostics { return failure }
}

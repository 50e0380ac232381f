//regcheck:also github.com/hashicorp/terraform-plugin-go/tfprotov5

package tfprotov6

import actual "github.com/hashicorp/terraform-plugin-go/tfprotov6"

type GetProviderSchemaRequest struct{}

type GetProviderSchemaResponse struct {
	ResourceSchemas          map[string]*actual.Schema
	DataSourceSchemas        map[string]*actual.Schema
	EphemeralResourceSchemas map[string]*actual.Schema
	ListResourceSchemas      map[string]*actual.Schema
	ActionSchemas            map[string]*actual.ActionSchema
	Functions                map[string]*actual.Function
	StateStoreSchemas        map[string]*actual.Schema
	Diagnostics              []*actual.Diagnostic
}

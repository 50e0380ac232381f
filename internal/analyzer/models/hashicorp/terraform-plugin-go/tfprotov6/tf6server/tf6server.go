//regcheck:also github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server
//regcheck:also github.com/hashicorp/terraform-plugin-go/tfprotov5/server
//regcheck:also github.com/hashicorp/terraform-plugin-go/tfprotov6/server

package tf6server

import (
	actual "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

type GRPCProviderPlugin struct{ GRPCProvider func() reader.Server }

func Serve(name string, factory func() reader.Server, _ ...actual.ServeOpt) error {
	reader.Serve(name, factory())
	return nil
}

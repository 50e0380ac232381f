//regcheck:also github.com/hashicorp/terraform-plugin-sdk/helper/customdiff
//regcheck:also github.com/hashicorp/terraform/helper/customdiff

// The analyzer reads these from the calls that made them. They run only during a plan.
package customdiff

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

func All(each ...schema.CustomizeDiffFunc) schema.CustomizeDiffFunc {
	return func(context.Context, *schema.ResourceDiff, any) error { return planned() }
}

func Sequence(each ...schema.CustomizeDiffFunc) schema.CustomizeDiffFunc { return All(each...) }

func planned() error { return intrinsic.Unknown[error]("a plan") }

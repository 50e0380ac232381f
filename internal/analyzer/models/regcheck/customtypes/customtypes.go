// Package customtypes is what the models of HashiCorp's custom string types share.
package customtypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

// SemanticEquality is embedded by the values that take different strings to be the same.
type SemanticEquality struct{}

func (SemanticEquality) StringSemanticEquals(context.Context, basetypes.StringValuable) (bool, diag.Diagnostics) {
	const phrase = "a comparison of framework values"
	return intrinsic.Unknown[bool](phrase), intrinsic.Unknown[diag.Diagnostics](phrase)
}

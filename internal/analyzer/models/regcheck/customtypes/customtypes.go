// Package customtypes is what the models of HashiCorp's custom string types share.
package customtypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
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

// Is reports whether a type is a T. A custom type equals only itself.
func Is[T attr.Type](t attr.Type) bool {
	_, ok := t.(T)
	return ok
}

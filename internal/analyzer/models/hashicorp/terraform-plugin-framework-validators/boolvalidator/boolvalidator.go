package boolvalidator

import (
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/validators"
)

const realTypes = "*"

func AlsoRequires(others ...path.Expression) any {
	return validators.AlsoRequiresValidator{PathExpressions: others}
}
func AtLeastOneOf(others ...path.Expression) any {
	return validators.AtLeastOneOfValidator{PathExpressions: others}
}
func ConflictsWith(others ...path.Expression) any {
	return validators.ConflictsWithValidator{PathExpressions: others}
}
func ExactlyOneOf(others ...path.Expression) any {
	return validators.ExactlyOneOfValidator{PathExpressions: others}
}

func PreferWriteOnlyAttribute(other path.Expression) any {
	return validators.PreferWriteOnlyAttribute{WriteOnlyAttribute: other}
}

type (
	allValidator combination
	anyValidator combination

	combination struct {
		validators []any
		validators.Undescribed
		validators.Bool
	}
)

func All(each ...any) any { return allValidator{validators: each} }
func Any(each ...any) any { return anyValidator{validators: each} }

package float64validator

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"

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
		validators.Float64
	}
)

func All(each ...any) any { return allValidator{validators: each} }
func Any(each ...any) any { return anyValidator{validators: each} }

type oneOfValidator struct {
	values []types.Float64
	validators.Float64
}

func OneOf(values ...float64) any {
	return oneOfValidator{validators.Each(values, types.Float64Value), validators.Float64{}}
}

func (v oneOfValidator) Description(context.Context) string {
	return fmt.Sprintf("value must be one of: %q", v.values)
}

func (v oneOfValidator) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

type noneOfValidator struct {
	values []types.Float64
	validators.Float64
}

func NoneOf(values ...float64) any {
	return noneOfValidator{validators.Each(values, types.Float64Value), validators.Float64{}}
}

func (v noneOfValidator) Description(context.Context) string {
	return fmt.Sprintf("value must be none of: %q", v.values)
}

func (v noneOfValidator) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

type atLeastValidator struct {
	min float64
	validators.Float64
}

func AtLeast(least float64) any { return atLeastValidator{least, validators.Float64{}} }

func (v atLeastValidator) Description(context.Context) string {
	return fmt.Sprintf("value must be at least %f", v.min)
}

func (v atLeastValidator) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

type atMostValidator struct {
	max float64
	validators.Float64
}

func AtMost(most float64) any { return atMostValidator{most, validators.Float64{}} }

func (v atMostValidator) Description(context.Context) string {
	return fmt.Sprintf("value must be at most %f", v.max)
}

func (v atMostValidator) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

type betweenValidator struct {
	min, max float64
	validators.Float64
}

func Between(least, most float64) any { return betweenValidator{least, most, validators.Float64{}} }

func (v betweenValidator) Description(context.Context) string {
	return fmt.Sprintf("value must be between %f and %f", v.min, v.max)
}

func (v betweenValidator) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

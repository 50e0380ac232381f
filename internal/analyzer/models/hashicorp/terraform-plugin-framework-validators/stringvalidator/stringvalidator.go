package stringvalidator

import (
	"cmp"
	"context"
	"fmt"
	"regexp"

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
		validators.String
	}
)

func All(each ...any) any { return allValidator{validators: each} }
func Any(each ...any) any { return anyValidator{validators: each} }

type oneOfValidator struct {
	values []types.String
	validators.String
}

func OneOf(values ...string) any {
	return oneOfValidator{validators.Each(values, types.StringValue), validators.String{}}
}

func (v oneOfValidator) Description(context.Context) string {
	return fmt.Sprintf("value must be one of: %s", v.values)
}

func (v oneOfValidator) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

type noneOfValidator struct {
	values []types.String
	validators.String
}

func NoneOf(values ...string) any {
	return noneOfValidator{validators.Each(values, types.StringValue), validators.String{}}
}

func (v noneOfValidator) Description(context.Context) string {
	return fmt.Sprintf("value must be none of: %s", v.values)
}

func (v noneOfValidator) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

type oneOfCaseInsensitiveValidator struct {
	values []types.String
	validators.String
}

func OneOfCaseInsensitive(values ...string) any {
	return oneOfCaseInsensitiveValidator{validators.Each(values, types.StringValue), validators.String{}}
}

func (v oneOfCaseInsensitiveValidator) Description(context.Context) string {
	return fmt.Sprintf("value must be one of: %s", v.values)
}

func (v oneOfCaseInsensitiveValidator) MarkdownDescription(ctx context.Context) string {
	return v.Description(ctx)
}

type noneOfCaseInsensitiveValidator struct {
	values []types.String
	validators.String
}

func NoneOfCaseInsensitive(values ...string) any {
	return noneOfCaseInsensitiveValidator{validators.Each(values, types.StringValue), validators.String{}}
}

func (v noneOfCaseInsensitiveValidator) Description(context.Context) string {
	return fmt.Sprintf("value must be none of: %s", v.values)
}

func (v noneOfCaseInsensitiveValidator) MarkdownDescription(ctx context.Context) string {
	return v.Description(ctx)
}

type lengthAtLeastValidator struct {
	minLength int
	validators.String
}

func LengthAtLeast(least int) any { return lengthAtLeastValidator{least, validators.String{}} }

func (v lengthAtLeastValidator) Description(context.Context) string {
	return fmt.Sprintf("string length must be at least %d", v.minLength)
}

func (v lengthAtLeastValidator) MarkdownDescription(ctx context.Context) string {
	return v.Description(ctx)
}

type lengthAtMostValidator struct {
	maxLength int
	validators.String
}

func LengthAtMost(most int) any { return lengthAtMostValidator{most, validators.String{}} }

func (v lengthAtMostValidator) Description(context.Context) string {
	return fmt.Sprintf("string length must be at most %d", v.maxLength)
}

func (v lengthAtMostValidator) MarkdownDescription(ctx context.Context) string {
	return v.Description(ctx)
}

type lengthBetweenValidator struct {
	minLength, maxLength int
	validators.String
}

func LengthBetween(least, most int) any {
	return lengthBetweenValidator{least, most, validators.String{}}
}

func (v lengthBetweenValidator) Description(context.Context) string {
	return fmt.Sprintf("string length must be between %d and %d", v.minLength, v.maxLength)
}

func (v lengthBetweenValidator) MarkdownDescription(ctx context.Context) string {
	return v.Description(ctx)
}

type utf8LengthAtLeastValidator struct {
	minLength int
	validators.String
}

func UTF8LengthAtLeast(least int) any { return utf8LengthAtLeastValidator{least, validators.String{}} }

func (v utf8LengthAtLeastValidator) Description(context.Context) string {
	return fmt.Sprintf("UTF-8 character count must be at least %d", v.minLength)
}

func (v utf8LengthAtLeastValidator) MarkdownDescription(ctx context.Context) string {
	return v.Description(ctx)
}

type utf8LengthAtMostValidator struct {
	maxLength int
	validators.String
}

func UTF8LengthAtMost(most int) any { return utf8LengthAtMostValidator{most, validators.String{}} }

func (v utf8LengthAtMostValidator) Description(context.Context) string {
	return fmt.Sprintf("UTF-8 character count must be at most %d", v.maxLength)
}

func (v utf8LengthAtMostValidator) MarkdownDescription(ctx context.Context) string {
	return v.Description(ctx)
}

type utf8LengthBetweenValidator struct {
	minLength, maxLength int
	validators.String
}

func UTF8LengthBetween(least, most int) any {
	return utf8LengthBetweenValidator{least, most, validators.String{}}
}

func (v utf8LengthBetweenValidator) Description(context.Context) string {
	return fmt.Sprintf("UTF-8 character count must be between %d and %d", v.minLength, v.maxLength)
}

func (v utf8LengthBetweenValidator) MarkdownDescription(ctx context.Context) string {
	return v.Description(ctx)
}

type regexMatchesValidator struct {
	regexp  *regexp.Regexp
	message string
	validators.String
}

func RegexMatches(pattern *regexp.Regexp, message string) any {
	return regexMatchesValidator{pattern, message, validators.String{}}
}

func (v regexMatchesValidator) Description(context.Context) string {
	return cmp.Or(v.message, "value must match regular expression '"+v.regexp.String()+"'")
}

func (v regexMatchesValidator) MarkdownDescription(ctx context.Context) string {
	return v.Description(ctx)
}

// Package regcheck tells what a Terraform provider serves, from its source alone.
// It is the analysis behind the regcheck command's list, count and check.
//
// [Analyze] compiles nothing, runs none of the provider's code, writes no file and
// uses no network. Its [Report] is plain data, which encoding/json turns into what
// "regcheck list --format json" prints. [ReadReport] reads such a report back.
//
// The report has what Terraform would get from the built provider, or else says
// where it could not tell. So ask [Report.Complete] before relying on a number.
//
// A provider has no use for this package. It imports mapreg or initreg, which link nothing of it.
package regcheck

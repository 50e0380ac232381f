//regcheck:also github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource

package id

// Providers take these off the limits of a name's length.
const (
	UniqueIdPrefix       = "terraform-"
	UniqueIDSuffixLength = 26
)

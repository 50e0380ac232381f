// The SDK's fork of cty has a model so that its paths need no download, and so
// that the types of old states, which no schema depends on, are not evaluated.
package cty

import actual "github.com/hashicorp/go-cty/cty"

type Path []actual.PathStep

// Package marker carries a rename from a registry to the server that serves it.
//
// Only a wrapper around the protocol server can serve a rename, and between the
// registry and that wrapper lie the provider's own code, an SDK and perhaps a
// mux. All of them pass on a list of types, so the registry adds one type for
// each rename: its marker. The marker's name states the rename.
//
// The wrapper of package rename reads the markers and hides them. If the provider
// was not wrapped, they reach Terraform. Each has a schema that the SDKs pass and
// Terraform refuses, so Terraform prints the name, which says what to do.
package marker

import (
	"strings"

	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/kind"
)

const (
	renamed = " is renamed to "
	retired = " is retired for "
	advice  = ", so the provider's server must be wrapped in tfreg's rename.Protocol5 or rename.Protocol6)"
)

// Name returns the name of r's marker. No real type has such a name.
func Name(r judge.Rename) string {
	if r.Retired {
		return "(" + r.From + retired + r.To + advice
	}
	return "(" + r.From + renamed + r.To + advice
}

// Parse returns the rename that a type of kind k stands for, if it is a marker.
// It ignores a prefix that the provider's own wrapper has put before the name.
func Parse(k kind.Kind, name string) (r judge.Rename, ok bool) {
	statement, ok := strings.CutSuffix(name, advice)
	if !ok {
		return r, false
	}
	_, statement, _ = strings.Cut(statement, "(")
	if from, to, ok := strings.Cut(statement, renamed); ok {
		return judge.Rename{Kind: k, From: from, To: to}, true
	}
	from, to, ok := strings.Cut(statement, retired)
	return judge.Rename{Kind: k, From: from, To: to, Retired: true}, ok
}

// Package filepos names places in a provider's files, for all of the analyzer's plain data.
package filepos

import "cmp"

// A Position is a place in a file. File is an absolute path, and Line and
// Column count from 1, the column in bytes.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Compare orders positions by file, line and column.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line), cmp.Compare(p.Column, other.Column))
}

package filepos

import (
	"path/filepath"
	"strings"
)

// RelativeTo returns a function that makes a position's clean file name relative to dir,
// with forward slashes. One that is relative already, or on another volume, stays as it is.
func RelativeTo(dir string) func(Position) Position {
	inside := dir + string(filepath.Separator)
	return func(p Position) Position {
		if p.File == "" {
			return p
		}
		if rel, isInside := strings.CutPrefix(p.File, inside); isInside {
			p.File = rel
		} else if rel, err := filepath.Rel(dir, p.File); err == nil {
			p.File = rel
		}
		p.File = filepath.ToSlash(p.File)
		return p
	}
}

package filepos

import (
	"path/filepath"
	"sync"
)

// RelativeTo returns a function that makes a position's file relative to dir,
// with forward slashes. The function is safe for concurrent use.
func RelativeTo(dir string) func(Position) Position {
	var known sync.Map
	return func(p Position) Position {
		if p.File == "" {
			return p
		}
		path, ok := known.Load(p.File)
		if !ok {
			rel, err := filepath.Rel(dir, p.File)
			if err != nil {
				rel = p.File // It is relative already, or on another volume.
			}
			path, _ = known.LoadOrStore(p.File, filepath.ToSlash(rel))
		}
		p.File = path.(string)
		return p
	}
}

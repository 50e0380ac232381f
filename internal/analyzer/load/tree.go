package load

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A tree is the file system as seen through an overlay.
type tree struct {
	overlay map[string][]byte
	// files and dirs have the names that the overlay adds to each folder.
	files, dirs map[string][]string
}

func newTree(overlay map[string][]byte) *tree {
	t := &tree{overlay, map[string][]string{}, map[string][]string{}}
	for path, content := range overlay {
		if content == nil {
			continue
		}
		dir := filepath.Dir(path)
		t.files[dir] = append(t.files[dir], filepath.Base(path))
		for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
			t.dirs[parent] = append(t.dirs[parent], filepath.Base(dir))
		}
	}
	return t
}

func (t *tree) read(path string) ([]byte, error) {
	content, overlaid := t.overlay[path]
	switch {
	case !overlaid:
		// A link may lead to a pipe or a device, which could be read for ever.
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return nil, fmt.Errorf("%s: not a regular file", path)
		}
		return os.ReadFile(path)
	case content == nil:
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return content, nil
}

// nearest returns the file of a name in dir or else above it, or "".
func (t *tree) nearest(dir, name string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := t.read(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name)
		} else if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// list returns the sorted names of a folder's files and folders. As for the go
// command, a symbolic link is never a folder to descend into.
func (t *tree) list(dir string) (files, dirs []string, err error) {
	files, dirs = slices.Clone(t.files[dir]), slices.Clone(t.dirs[dir])
	entries, err := os.ReadDir(dir)
	if err != nil && len(files)+len(dirs) == 0 {
		return nil, nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() {
			dirs = append(dirs, entry.Name())
		} else if _, overlaid := t.overlay[dir+string(filepath.Separator)+entry.Name()]; !overlaid &&
			entry.Type()&^fs.ModeSymlink == 0 {
			files = append(files, entry.Name())
		}
	}
	slices.Sort(files)
	slices.Sort(dirs)
	return files, slices.Compact(dirs), nil
}

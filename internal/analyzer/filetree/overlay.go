package filetree

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
)

// Overlay returns base with some files replaced or added. Nil content removes a file.
func Overlay(base Tree, files map[string][]byte) Tree {
	if len(files) == 0 {
		return base
	}
	o := &overlay{base, files, map[string]map[string]Kind{}}
	for path, content := range files {
		for kind := File; content != nil && filepath.Dir(path) != path; path, kind = filepath.Dir(path), Folder {
			dir := filepath.Dir(path)
			if o.added[dir] == nil {
				o.added[dir] = map[string]Kind{}
			}
			o.added[dir][filepath.Base(path)] = kind
		}
	}
	return o
}

type overlay struct {
	base  Tree
	files map[string][]byte
	// added has the entries that the files add to each folder.
	added map[string]map[string]Kind
}

func (o *overlay) ReadFile(path string) ([]byte, error) {
	content, isOverlaid := o.files[path]
	switch {
	case !isOverlaid:
		return o.base.ReadFile(path)
	case content == nil:
		return nil, removed(path)
	}
	return content, nil
}

func (o *overlay) ReadDir(dir string) ([]Entry, error) {
	below, err := o.base.ReadDir(dir)
	if err != nil && o.added[dir] == nil {
		return nil, err
	}
	kinds := map[string]Kind{}
	for _, entry := range below {
		if _, isOverlaid := o.files[filepath.Join(dir, entry.Name)]; !isOverlaid {
			kinds[entry.Name] = entry.Kind
		}
	}
	maps.Copy(kinds, o.added[dir])
	var entries []Entry
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		entries = append(entries, Entry{name, kinds[name]})
	}
	return entries, nil
}

func (o *overlay) Resolve(path string) (string, Kind, error) {
	content, isOverlaid := o.files[path]
	switch {
	case isOverlaid && content == nil:
		return "", 0, removed(path)
	case isOverlaid:
		return path, File, nil
	}
	resolved, kind, err := o.base.Resolve(path)
	if err != nil && o.added[path] != nil {
		return path, Folder, nil
	}
	return resolved, kind, err
}

func removed(path string) error { return &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist} }

// Package filetree gives one view of files, whether they are on disk, in a git
// revision, or edits that are not yet written.
//
// Paths are absolute and in the operating system's form. A revision's files are
// at the paths that a checkout of it would give them.
package filetree

import (
	"io/fs"
	"path/filepath"
)

// A Tree is a read-only file system. Its methods follow symbolic links, report
// an absent path with fs.ErrNotExist, and are safe for concurrent use.
type Tree interface {
	// ReadFile returns a file's content, which the caller must not change.
	ReadFile(path string) ([]byte, error)
	// ReadDir returns a folder's entries, sorted by name.
	ReadDir(dir string) ([]Entry, error)
	// Resolve returns a path without its symbolic links, and whether a file or a folder is there.
	Resolve(path string) (string, Kind, error)
}

// An Entry is a name in a folder.
type Entry struct {
	Name string
	Kind Kind
}

// A Kind says what an entry is.
type Kind int

// The kinds of entries.
const (
	File Kind = iota + 1
	Folder
	Link
	// Special is a pipe, a socket or a device.
	Special
)

// IsDir reports whether a path leads to a folder.
func IsDir(tree Tree, path string) bool {
	_, kind, _ := tree.Resolve(path)
	return kind == Folder
}

// IsFile reports whether a path leads to a regular file.
func IsFile(tree Tree, path string) bool {
	_, kind, _ := tree.Resolve(path)
	return kind == File
}

// Nearest returns the path of the file with a name in dir or else above it, or "".
func Nearest(tree Tree, dir, name string) string {
	for ; ; dir = filepath.Dir(dir) {
		if path := filepath.Join(dir, name); IsFile(tree, path) {
			return path
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// Walk calls visit for each entry below root, in the order of their names. It
// enters no link but root itself, and no folder for which visit returns
// fs.SkipDir. Any other error ends the walk.
func Walk(tree Tree, root string, visit func(path string, entry Entry) error) error {
	entries, err := tree.ReadDir(root)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(root, entry.Name)
		err := visit(path, entry)
		if err == nil && entry.Kind == Folder {
			err = Walk(tree, path, visit)
		}
		if err != nil && err != fs.SkipDir { //nolint:errorlint // SkipDir is never wrapped.
			return err
		}
	}
	return nil
}

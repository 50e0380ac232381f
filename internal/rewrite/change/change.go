// Package change shows and writes a set of changed files, all or none.
package change

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/diff"
)

// A File is a file to create or to change.
type File struct {
	// Path is absolute.
	Path string
	// Old is what the file held when it was read, and nil for a new file.
	Old, New []byte
}

// A Set is the files that one command changes.
type Set []File

// Overlay returns the new content, by path.
func (s Set) Overlay() map[string][]byte {
	overlay := make(map[string][]byte, len(s))
	for _, f := range s {
		overlay[f.Path] = f.New
	}
	return overlay
}

// Diff returns a unified diff that git apply takes. name spells each path.
func (s Set) Diff(name func(path string) string) []byte {
	var out []byte
	for _, f := range s {
		before, after := "a/"+name(f.Path), "b/"+name(f.Path)
		if f.Old == nil {
			before = "/dev/null"
		}
		out = append(out, diff.Diff(before, f.Old, after, f.New)...)
	}
	return out
}

// Write writes every file or, on an error, leaves them all as they were. It
// refuses a file that has changed, or come to exist, since it was read.
//
// All content is on disk before the first file is replaced. Replacing a file and
// putting it back are renames, which need no space.
func (s Set) Write() error { return s.write(os.Rename) }

func (s Set) write(rename func(from, to string) error) error {
	t := transaction{rename: rename}
	err := t.run(s)
	if err != nil {
		for _, undo := range slices.Backward(t.undo) {
			if failure := undo(); failure != nil {
				// What is left may be the only copy, so nothing more is removed.
				return fmt.Errorf("%w\nundoing the other changes failed too: %w", err, failure)
			}
		}
		return err
	}
	for _, r := range t.replacements {
		err = errors.Join(err, os.Remove(r.backup))
	}
	return err
}

type transaction struct {
	rename       func(from, to string) error
	replacements []replacement
	undo         []func() error
}

// A replacement is a file, with its next and its present content beside it.
type replacement struct{ path, next, backup string }

func (t *transaction) run(s Set) error {
	for _, f := range s {
		step := t.stage
		if f.Old == nil {
			step = t.create
		}
		if err := step(f); err != nil {
			return err
		}
	}
	for _, r := range t.replacements {
		if err := t.rename(r.next, r.path); err != nil {
			return err
		}
		t.undo = append(t.undo, func() error { return t.rename(r.backup, r.path) })
	}
	return nil
}

func (t *transaction) create(f File) error {
	if err := t.makeFolder(filepath.Dir(f.Path)); err != nil {
		return err
	}
	file, err := os.OpenFile(f.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return t.fill(file, f.New)
}

func (t *transaction) makeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := t.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	t.removeOnFailure(dir)
	return nil
}

func (t *transaction) stage(f File) error {
	path, err := filepath.EvalSymlinks(f.Path) // A link stays a link.
	if err != nil {
		return err
	}
	present, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Equal(present, f.Old) {
		return fmt.Errorf("%s has changed since it was read", f.Path)
	}
	r := replacement{path: path}
	if r.backup, err = t.writeBeside(path, f.Old); err != nil {
		return err
	}
	r.next, err = t.writeBeside(path, f.New)
	t.replacements = append(t.replacements, r)
	return err
}

// writeBeside writes a temporary file with the mode of another, and returns its path.
func (t *transaction) writeBeside(path string, content []byte) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".regcheck-*")
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(t.fill(file, content), os.Chmod(file.Name(), info.Mode()))
}

// fill writes and closes a file that the transaction has made.
func (t *transaction) fill(file *os.File, content []byte) error {
	t.removeOnFailure(file.Name())
	_, err := file.Write(content)
	return errors.Join(err, file.Close())
}

func (t *transaction) removeOnFailure(path string) {
	t.undo = append(t.undo, func() error {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
}

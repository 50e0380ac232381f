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
	"sync"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/tfreg/tfreg/internal/analyzer/load"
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
// All content is written before the first file is replaced, each by a rename.
func (s Set) Write() error { return s.write(os.Rename) }

func (s Set) write(rename func(from, to string) error) error {
	t := transaction{rename: rename}
	err := t.run(s)
	if err != nil {
		for _, undo := range slices.Backward(t.undo) {
			if failure := undo(); failure != nil {
				err = errors.Join(err, fmt.Errorf("a change could not be undone: %w", failure))
			}
		}
	}
	return err
}

type transaction struct {
	rename func(from, to string) error
	mu     sync.Mutex // guards undo while files are staged
	undo   []func() error
}

func (t *transaction) run(s Set) error {
	var replacements []*replacement
	for _, f := range s {
		if f.Old != nil {
			replacements = append(replacements, &replacement{File: f})
		} else if err := t.create(f); err != nil {
			return err
		}
	}
	load.Each(replacements, func(r *replacement) { r.err = t.stage(r, r.Path) })
	names := map[string]string{}
	for _, r := range replacements {
		if other, ok := names[r.path]; r.err != nil {
			return r.err
		} else if ok {
			return fmt.Errorf("%s and %s are one file, and one change would undo the other", other, r.Path)
		}
		names[r.path] = r.Path
	}
	for _, r := range replacements {
		if err := t.rename(r.staged, r.path); err != nil {
			return err
		}
		t.undo = append(t.undo, func() error {
			// The staged file's name is free again, and is removed later if this fails.
			if err := errors.Join(os.WriteFile(r.staged, r.Old, r.mode), os.Chmod(r.staged, r.mode)); err != nil {
				return err
			}
			return t.rename(r.staged, r.path)
		})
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

// A replacement is a file whose new content lies beside it, in staged.
type replacement struct {
	File
	path, staged string
	mode         fs.FileMode
	err          error
}

func (t *transaction) stage(r *replacement, path string) error {
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		return t.stage(r, path) // A link stays a link.
	}
	present, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Equal(present, r.Old) {
		return fmt.Errorf("%s has changed since it was read", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".regcheck-*")
	if err != nil {
		return err
	}
	r.path, r.staged, r.mode = path, file.Name(), info.Mode()
	return errors.Join(file.Chmod(info.Mode()), t.fill(file, r.New))
}

// fill writes and closes a file that the transaction has made.
func (t *transaction) fill(file *os.File, content []byte) error {
	t.removeOnFailure(file.Name())
	_, err := file.Write(content)
	return errors.Join(err, file.Close())
}

func (t *transaction) removeOnFailure(path string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.undo = append(t.undo, func() error {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
}

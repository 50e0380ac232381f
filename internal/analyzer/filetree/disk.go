package filetree

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Disk is the operating system's file system.
type Disk struct{}

// ReadFile refuses a pipe or a device, which could be read for ever.
func (Disk) ReadFile(path string) ([]byte, error) {
	// Without O_NONBLOCK, even opening a pipe would wait.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, &fs.PathError{Op: "read", Path: path, Err: syscall.EISDIR}
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a regular file", path)
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, fmt.Errorf("%s changed while it was read: %w", path, err)
	}
	return data, nil
}

// ReadDir implements Tree.
func (Disk) ReadDir(dir string) ([]Entry, error) {
	found, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = Entry{entry.Name(), kindOf(entry.Type())}
	}
	return entries, nil
}

// Resolve implements Tree.
func (Disk) Resolve(path string) (string, Kind, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", 0, err
	}
	resolved, err := filepath.EvalSymlinks(path)
	return resolved, kindOf(info.Mode()), err
}

func kindOf(mode fs.FileMode) Kind {
	switch {
	case mode.IsRegular():
		return File
	case mode.IsDir():
		return Folder
	case mode&fs.ModeSymlink != 0:
		return Link
	}
	return Special
}

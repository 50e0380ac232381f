package filetree

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Disk is the operating system's file system.
type Disk struct{}

// ReadFile refuses a pipe or a device, which could be read for ever.
func (Disk) ReadFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && kindOf(info.Mode()) == Special {
		return nil, fmt.Errorf("%s: not a regular file", path)
	}
	return os.ReadFile(path)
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

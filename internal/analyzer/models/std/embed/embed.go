package embed

import (
	"io/fs"
	"path"
	"time"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/text"
)

// The evaluator puts the files of a //go:embed variable into its first field.
type FS struct{ files files }

type files interface {
	Stat(name string) (exists, isFolder bool)
	List(name string) []string
	Read(name string) string
}

func pathError(op, name string, err error) error { panic("native") }

// misuse returns the error for reading a file as a folder, or a folder as a file.
func misuse(name, text string) error { panic("native") }

func (f FS) find(name string) (*info, error) {
	exists, isFolder := name == ".", true
	if f.files != nil {
		exists, isFolder = f.files.Stat(name)
	}
	if !exists {
		return nil, pathError("open", name, fs.ErrNotExist)
	}
	return &info{f, name, isFolder}, nil
}

func (f FS) Open(name string) (fs.File, error) {
	found, err := f.find(name)
	switch {
	case err != nil:
		return nil, err
	case found.isFolder:
		return &folder{found}, nil
	}
	return &text.File{Reader: text.NewReader(f.files.Read(name)), Info: found}, nil
}

func (f FS) ReadFile(name string) ([]byte, error) {
	found, err := f.find(name)
	switch {
	case err != nil:
		return nil, err
	case found.isFolder:
		return nil, misuse(name, "is a directory")
	}
	return []byte(f.files.Read(name)), nil
}

func (f FS) ReadDir(name string) ([]fs.DirEntry, error) {
	found, err := f.find(name)
	switch {
	case err != nil:
		return nil, err
	case !found.isFolder:
		return nil, misuse(name, "not a directory")
	case f.files == nil:
		return []fs.DirEntry{}, nil
	}
	names := f.files.List(name)
	entries := make([]fs.DirEntry, len(names))
	for i, base := range names {
		entries[i], _ = f.find(path.Join(name, base))
	}
	return entries, nil
}

// An info describes a file or a folder, both as an entry and in full.
type info struct {
	in       FS
	path     string
	isFolder bool
}

func (i *info) Name() string               { return path.Base(i.path) }
func (i *info) IsDir() bool                { return i.isFolder }
func (i *info) Type() fs.FileMode          { return i.Mode() & fs.ModeDir }
func (i *info) Info() (fs.FileInfo, error) { return i, nil }
func (i *info) ModTime() time.Time         { return time.Date(1, 1, 1, 0, 0, 0, 0, time.UTC) }
func (i *info) Sys() any                   { return nil }
func (i *info) String() string             { return fs.FormatFileInfo(i) }

func (i *info) Mode() fs.FileMode {
	if i.isFolder {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

func (i *info) Size() int64 {
	if i.isFolder {
		return 0
	}
	return int64(len(i.in.files.Read(i.path)))
}

type folder struct{ info *info }

func (f *folder) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *folder) Read([]byte) (int, error)   { return 0, misuse(f.info.path+"/", "is a directory") }
func (f *folder) Close() error               { return nil }

func (f *folder) ReadDir(int) ([]fs.DirEntry, error) {
	const phrase = "a folder that is read through its own methods"
	return intrinsic.Unknown[[]fs.DirEntry](phrase), intrinsic.Unknown[error](phrase)
}

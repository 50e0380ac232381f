package fs

import (
	"io"
	actual "io/fs"
	"path"
	"strings"
	"time"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

type (
	FS interface {
		Open(name string) (File, error)
	}

	File interface {
		Stat() (FileInfo, error)
		Read([]byte) (int, error)
		Close() error
	}

	FileInfo interface {
		Name() string
		Size() int64
		Mode() FileMode
		ModTime() time.Time
		IsDir() bool
		Sys() any
	}

	DirEntry interface {
		Name() string
		IsDir() bool
		Type() FileMode
		Info() (FileInfo, error)
	}

	ReadDirFS interface {
		FS
		ReadDir(name string) ([]DirEntry, error)
	}

	ReadFileFS interface {
		FS
		ReadFile(name string) ([]byte, error)
	}

	StatFS interface {
		FS
		Stat(name string) (FileInfo, error)
	}
)

type FileMode uint32

const (
	ModeDir  FileMode = 1 << 31
	ModeType FileMode = 0x8f280000
	ModePerm FileMode = 0o777
)

func (m FileMode) IsDir() bool     { return m&ModeDir != 0 }
func (m FileMode) IsRegular() bool { return m&ModeType == 0 }
func (m FileMode) Perm() FileMode  { return m & ModePerm }
func (m FileMode) String() string  { panic("native") }

func pathError(op, name string, err error) error { panic("native") }
func withPath(err error, name string) error      { panic("native") }

func ReadFile(fsys FS, name string) ([]byte, error) {
	if own, ok := fsys.(ReadFileFS); ok {
		return own.ReadFile(name)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(file)
}

func ReadDir(fsys FS, name string) ([]DirEntry, error) {
	if own, ok := fsys.(ReadDirFS); ok {
		return own.ReadDir(name)
	}
	const phrase = "a file system without a ReadDir method"
	intrinsic.Escape(fsys, phrase)
	return intrinsic.Unknown[[]DirEntry](phrase), intrinsic.Unknown[error](phrase)
}

func Stat(fsys FS, name string) (FileInfo, error) {
	if own, ok := fsys.(StatFS); ok {
		return own.Stat(name)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return file.Stat()
}

type WalkDirFunc func(path string, entry DirEntry, err error) error

// An infoEntry is the entry for the root of a walk.
type infoEntry struct{ info FileInfo }

func (e infoEntry) Name() string            { return e.info.Name() }
func (e infoEntry) IsDir() bool             { return e.info.IsDir() }
func (e infoEntry) Type() FileMode          { return e.info.Mode() & ModeType }
func (e infoEntry) Info() (FileInfo, error) { return e.info, nil }

func WalkDir(fsys FS, root string, visit WalkDirFunc) error {
	info, err := Stat(fsys, root)
	if err == nil {
		err = walk(fsys, root, infoEntry{info}, visit)
	} else {
		err = visit(root, nil, err)
	}
	if err == actual.SkipDir || err == actual.SkipAll {
		return nil
	}
	return err
}

// walk returns SkipDir only for a file, which then ends the walk of its folder.
func walk(fsys FS, name string, entry DirEntry, visit WalkDirFunc) error {
	err := visit(name, entry, nil)
	if !entry.IsDir() {
		return err
	}
	var children []DirEntry
	if err == nil {
		if children, err = ReadDir(fsys, name); err != nil {
			err = visit(name, entry, err)
		}
	}
	for i := 0; err == nil && i < len(children); i++ {
		err = walk(fsys, path.Join(name, children[i].Name()), children[i], visit)
	}
	if err == actual.SkipDir {
		return nil
	}
	return err
}

func Glob(fsys FS, pattern string) (matches []string, err error) {
	isPlain := func(pattern string) bool { return !strings.ContainsAny(pattern, `*?[\`) }
	if own, ok := fsys.(interface {
		Glob(string) ([]string, error)
	}); ok {
		return own.Glob(pattern)
	} else if _, err := path.Match(pattern, ""); err != nil {
		return nil, err
	} else if isPlain(pattern) {
		if _, err := Stat(fsys, pattern); err == nil {
			matches = []string{pattern}
		}
		return matches, nil
	}
	parent, last := path.Split(pattern)
	folders := []string{strings.TrimSuffix(parent, "/")}
	if parent == "" {
		folders[0] = "."
	} else if !isPlain(parent) {
		if folders, err = Glob(fsys, folders[0]); err != nil {
			return nil, err
		}
	}
	for _, folder := range folders {
		entries, _ := ReadDir(fsys, folder)
		for _, entry := range entries {
			if matched, err := path.Match(last, entry.Name()); err != nil {
				return matches, err
			} else if matched {
				matches = append(matches, path.Join(folder, entry.Name()))
			}
		}
	}
	return matches, nil
}

func Sub(fsys FS, folder string) (FS, error) {
	if !actual.ValidPath(folder) {
		return nil, pathError("sub", folder, actual.ErrInvalid)
	} else if folder == "." {
		return fsys, nil
	} else if own, ok := fsys.(interface{ Sub(string) (FS, error) }); ok {
		return own.Sub(folder)
	}
	return &subFS{fsys, folder}, nil
}

type subFS struct {
	whole  FS
	folder string
}

// inside calls a function of the whole file system with the full name.
func inside[T any](s *subFS, op, name string, f func(FS, string) (T, error)) (result T, err error) {
	if !actual.ValidPath(name) {
		return result, pathError(op, name, actual.ErrInvalid)
	}
	if result, err = f(s.whole, path.Join(s.folder, name)); err != nil && name != "." {
		err = withPath(err, name)
	}
	return result, err
}

func (s *subFS) Open(name string) (File, error) {
	return inside(s, "open", name, func(whole FS, name string) (File, error) { return whole.Open(name) })
}

func (s *subFS) ReadDir(name string) ([]DirEntry, error) { return inside(s, "read", name, ReadDir) }
func (s *subFS) ReadFile(name string) ([]byte, error)    { return inside(s, "read", name, ReadFile) }

package os

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

// A clean machine gives the program no argument, and only the variables of --env.
// It has the files that every machine has, and those that the program makes.

var Args = []string{intrinsic.Unknown[string]("the name of the provider's binary")}

func Exit(int) { intrinsic.Abort("os.Exit is called") }

func LookupEnv(name string) (string, bool) { panic("native") }
func Setenv(name, value string) error      { panic("native") }
func Unsetenv(name string) error           { panic("native") }
func Clearenv()                            { panic("native") }

func Getenv(name string) string {
	value, _ := LookupEnv(name)
	return value
}

func ExpandEnv(s string) string { return os.Expand(s, Getenv) }

func UserHomeDir() (string, error) {
	name, shown := "HOME", "$HOME"
	if runtime.GOOS == "windows" {
		name, shown = "USERPROFILE", "%userprofile%"
	}
	if home := Getenv(name); home != "" {
		return home, nil
	}
	return "", errors.New(shown + " is not defined")
}

type (
	DirEntry = fs.DirEntry
	FileInfo = fs.FileInfo
	FileMode = fs.FileMode
)

const ModePerm = fs.ModePerm

// noSuchFile returns the real error.
func noSuchFile(op, name string) error { panic("native") }

// An absentError is the error for a file whose folder is not known.
type absentError struct{ text string }

func (e *absentError) Error() string { return e.text }
func (e *absentError) Unwrap() error { return syscall.ENOENT }

func isNotExist(err error) bool { panic("native") }

func IsNotExist(err error) bool {
	_, isAbsent := err.(*absentError)
	return isAbsent || isNotExist(err)
}

// madeFiles says that the program may have made a file or a folder.
var madeFiles bool

// isAbsent reports whether a file is sure not to exist.
func isAbsent(name string) bool {
	clean := path.Clean(name)
	folder, base := path.Split(clean)
	top, _, _ := strings.Cut(strings.TrimPrefix(clean, "/"), "/")
	switch {
	case name == "":
		return true
	case madeFiles || base == "" || base == "." || base == "..":
		return false
	case folder == "/":
		return !slices.Contains([]string{"bin", "dev", "etc", "home", "lib", "opt", "proc", "root", "run", "sbin", "sys", "tmp", "usr", "var"}, top)
	case folder == "/etc/":
		return !slices.Contains([]string{"group", "hostname", "hosts", "localtime", "machine-id", "passwd", "pki", "resolv.conf", "ssl"}, base) &&
			!strings.HasSuffix(base, "-release") && base != "debian_version"
	case folder == "/var/":
		return !slices.Contains([]string{"cache", "lib", "lock", "log", "run", "spool", "tmp"}, base)
	case strings.HasPrefix(folder, "/etc/ssl/") || strings.HasPrefix(folder, "/etc/pki/"):
		return false
	}
	return !path.IsAbs(clean) || !slices.Contains([]string{"bin", "dev", "lib", "proc", "sbin", "sys", "usr"}, top)
}

const aFile = "a file that may exist"

// look returns the outcome of an operation on a file that it does not make.
func look[T any](op, name string) (absent T, err error) {
	if !intrinsic.IsKnown(name) {
		// A file that no machine has is absent from any folder, such as the user's or the binary's.
		if folder, base := path.Split(intrinsic.Ending(name)); folder != "" && isAbsent("/"+base) && isAbsent("/etc/"+base) {
			return absent, &absentError{op + " " + name + ": " + syscall.ENOENT.Error()}
		}
		return intrinsic.UnknownFrom[T](name), intrinsic.UnknownFrom[error](name)
	} else if isAbsent(name) {
		return absent, noSuchFile(op, name)
	}
	return intrinsic.Unknown[T](aFile), intrinsic.Unknown[error](aFile)
}

// create returns the outcome of an operation that may make a file.
func create[T any]() (T, error) {
	madeFiles = true
	return intrinsic.Unknown[T](aFile), intrinsic.Unknown[error](aFile)
}

func errorOf[T any](_ T, err error) error { return err }

func Open(name string) (*os.File, error)      { return look[*os.File]("open", name) }
func ReadFile(name string) ([]byte, error)    { return look[[]byte]("open", name) }
func ReadDir(name string) ([]DirEntry, error) { return look[[]DirEntry]("open", name) }
func Stat(name string) (FileInfo, error)      { return look[FileInfo]("stat", name) }
func Lstat(name string) (FileInfo, error)     { return look[FileInfo]("lstat", name) }

const O_RDONLY int = 0

func OpenFile(name string, flag int, _ FileMode) (*os.File, error) {
	if intrinsic.IsKnown(flag) && flag == O_RDONLY {
		return Open(name)
	}
	return create[*os.File]()
}

func Create(string) (*os.File, error)          { return create[*os.File]() }
func WriteFile(string, []byte, FileMode) error { return errorOf(create[bool]()) }
func Mkdir(string, FileMode) error             { return errorOf(create[bool]()) }
func MkdirAll(string, FileMode) error          { return errorOf(create[bool]()) }
func Symlink(_, _ string) error                { return errorOf(create[bool]()) }

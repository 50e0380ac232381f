package os

import (
	"errors"
	"os"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

// A clean machine has no argument, no file, and only the variables given with --env.

var Args = []string{intrinsic.Unknown[string]("the name of the provider's binary")}

var ErrNotExist = errors.New("file does not exist")

func LookupEnv(name string) (string, bool) { panic("native") }
func Setenv(name, value string) error      { panic("native") }
func Unsetenv(name string) error           { panic("native") }

func Getenv(name string) string {
	value, _ := LookupEnv(name)
	return value
}

func Exit(int)                  { intrinsic.Abort("os.Exit is called") }
func IsNotExist(err error) bool { return err == ErrNotExist }

func Open(string) (*os.File, error)         { return nil, ErrNotExist }
func ReadFile(string) ([]byte, error)       { return nil, ErrNotExist }
func ReadDir(string) ([]os.DirEntry, error) { return nil, ErrNotExist }
func Stat(string) (os.FileInfo, error)      { return nil, ErrNotExist }
func Lstat(string) (os.FileInfo, error)     { return nil, ErrNotExist }

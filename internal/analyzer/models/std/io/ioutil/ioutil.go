package ioutil

import (
	"io"
	"io/fs"
	"os"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

func ReadAll(r io.Reader) ([]byte, error)  { return io.ReadAll(r) }
func ReadFile(name string) ([]byte, error) { return os.ReadFile(name) }

func ReadDir(name string) ([]fs.FileInfo, error) {
	entries, err := os.ReadDir(name)
	if entries != nil {
		return intrinsic.UnknownFrom[[]fs.FileInfo](entries), err
	}
	return nil, err
}

func WriteFile(name string, content []byte, mode fs.FileMode) error {
	return os.WriteFile(name, content, mode)
}

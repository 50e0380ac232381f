package host

import (
	"path"
	"slices"
	"sync"
)

// Files are those of an embed.FS. They are listed and read on demand, and are safe for concurrent use.
type Files struct {
	// folders has the sorted names in each folder, and an empty list for each file.
	folders func() (map[string][]string, error)
	read    func(name string) ([]byte, error)
}

// NewFiles returns the files that list names, with slashes.
func NewFiles(list func() ([]string, error), read func(name string) ([]byte, error)) *Files {
	return &Files{read: read, folders: sync.OnceValues(func() (map[string][]string, error) {
		names, err := list()
		folders := map[string][]string{".": nil}
		for _, name := range names {
			for folders[name] = nil; name != "."; name = path.Dir(name) {
				siblings, listed := folders[path.Dir(name)]
				if folders[path.Dir(name)] = append(siblings, path.Base(name)); listed {
					break
				}
			}
		}
		for _, entries := range folders {
			slices.Sort(entries)
		}
		return folders, err
	})}
}

func (f *Files) entries(name string) ([]string, bool) {
	folders, err := f.folders()
	if err != nil {
		panic(Refusal("files that cannot be embedded (" + err.Error() + ")"))
	}
	entries, exists := folders[name]
	return entries, exists
}

// Stat reports whether a name exists, and whether it is a folder. No embedded folder is empty.
func (f *Files) Stat(name string) (exists, isFolder bool) {
	entries, exists := f.entries(name)
	return exists, len(entries) > 0
}

// List returns the names in a folder.
func (f *Files) List(name string) []string {
	entries, _ := f.entries(name)
	return entries
}

// Read returns a file's content.
func (f *Files) Read(name string) string {
	content, err := f.read(name)
	if err != nil {
		panic(Refusal("the embedded content of " + name))
	}
	return string(content)
}

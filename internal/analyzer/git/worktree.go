package git

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// A WorkTree is the files on disk, together with those that a sparse checkout leaves out.
type WorkTree struct {
	// Revision has the files that are left out.
	*Revision
}

// WorkTree returns the work tree. Close it when it has been read.
func (r *Repository) WorkTree() (WorkTree, error) {
	index, err := r.git("ls-files", "-z", "-t", "--stage")
	if err != nil {
		return WorkTree{}, err
	}
	// The index has no tree objects, so each folder gets its name for an ID.
	const prefix = "index:"
	folders := map[string][]entry{".": nil}
	for line := range strings.SplitSeq(index, "\x00") {
		// A file that is left out has the line "S MODE ID STAGE", a tab and its name.
		if !strings.HasPrefix(line, "S ") {
			continue
		}
		info, name, _ := strings.Cut(line, "\t")
		words := strings.Fields(info)
		for e, isListed := newEntry(words[1], path.Base(name), words[2]), false; !isListed; {
			name = path.Dir(name)
			_, isListed = folders[name]
			folders[name] = append(folders[name], e)
			e = newEntry("40000", path.Base(name), prefix+name)
		}
	}
	for name, entries := range folders {
		slices.SortFunc(entries, byName)
		r.folders.Store(prefix+name, entries)
	}
	leftOut := r.newRevision("the work tree", "")
	leftOut.top = prefix + "."
	return WorkTree{leftOut}, nil
}

// ReadFile implements filetree.Tree.
func (w WorkTree) ReadFile(path string) ([]byte, error) {
	data, err := w.Repo.onDisk(path)
	if errors.Is(err, fs.ErrNotExist) {
		return w.Revision.ReadFile(path)
	}
	return data, err
}

// ReadDir implements filetree.Tree.
func (w WorkTree) ReadDir(dir string) ([]filetree.Entry, error) {
	entries, err := filetree.Disk{}.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return w.Revision.ReadDir(dir)
	}
	if leftOut, _ := w.Revision.ReadDir(dir); err == nil && len(leftOut) > 0 {
		entries = append(entries, leftOut...)
		slices.SortStableFunc(entries, func(a, b filetree.Entry) int { return strings.Compare(a.Name, b.Name) })
		entries = slices.CompactFunc(entries, func(a, b filetree.Entry) bool { return a.Name == b.Name })
	}
	return entries, err
}

// Resolve implements filetree.Tree.
func (w WorkTree) Resolve(path string) (string, filetree.Kind, error) {
	resolved, kind, err := filetree.Disk{}.Resolve(path)
	if errors.Is(err, fs.ErrNotExist) {
		return w.Revision.Resolve(path)
	}
	return resolved, kind, err
}

package git

import (
	"bytes"
	"cmp"
	"crypto/sha1" //nolint:gosec // It is git's name for content.
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// content returns a file as a checkout would write it.
func (r *Revision) content(file node) ([]byte, error) {
	data, err := r.Repo.files.get(fileKey{file.id, file.path, r.attributesID()}, func() ([]byte, error) {
		// Most files are as they are in the work tree, where they are quicker to read.
		// Their content tells, since the index may have been told to assume it.
		data, err := r.Repo.onDisk(file.path)
		if err != nil || blobID(data, len(file.id)) != file.id {
			return r.checkOut(file, data)
		}
		return data, nil
	})
	if err != nil {
		return nil, r.lacks(file.path, err)
	}
	return data, nil
}

// onDisk reads a file of the disk, once for the work tree and all revisions.
func (r *Repository) onDisk(path string) ([]byte, error) {
	return r.files.get(fileKey{path: path}, func() ([]byte, error) { return filetree.Disk{}.ReadFile(path) })
}

// checkOut reads a file through git's filters. onDisk is the work tree's file of that name, if any.
func (r *Revision) checkOut(file node, onDisk []byte) ([]byte, error) {
	name := filepath.ToSlash(strings.TrimPrefix(file.path[len(r.Repo.Root):], string(filepath.Separator)))
	// A request is one line, and the name only selects the filters.
	blob, err := r.filtered.read(file.id + " " + strings.ReplaceAll(name, "\n", " "))
	if err != nil {
		return nil, err
	}
	if pointer := lfsPointer.FindSubmatch(blob.data); pointer != nil {
		if sum := sha256.Sum256(onDisk); hex.EncodeToString(sum[:]) != string(pointer[1]) {
			return nil, errors.New("its content is in Git LFS")
		}
		return onDisk, nil
	}
	// An editor may have given the file other line endings than a checkout would.
	// Where git takes that for no change, so does this. To Go source they mean nothing.
	if !strings.HasSuffix(name, ".go") && differInLineEndings(blob.data, onDisk) {
		if id, _ := r.Repo.git("hash-object", "--", name); id == file.id {
			return onDisk, nil
		}
	}
	return blob.data, nil
}

var lfsPointer = regexp.MustCompile(`^version https://git-lfs\S+\r?\noid sha256:(\w+)`)

func differInLineEndings(a, b []byte) bool {
	lf := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	return len(a) != len(b) && bytes.Equal(lf(a), lf(b))
}

// blobID returns git's ID for content, in the format whose IDs have a length.
func blobID(data []byte, length int) string {
	hash := sha1.New() //nolint:gosec // See the import.
	if length == 2*sha256.Size {
		hash = sha256.New()
	}
	hash.Write(fmt.Appendf(nil, "blob %d\x00", len(data)))
	hash.Write(data)
	return hex.EncodeToString(hash.Sum(nil))
}

// attributesID returns the ID of the top .gitattributes, which says how files are filtered.
func (r *Revision) attributesID() string {
	found, _, _ := r.lookupToLink(filepath.Join(r.Repo.Root, ".gitattributes"))
	return found.id
}

// mayUseVendorIn reports whether a folder of the work tree has a vendor folder that git ignores.
// That is a copy of released modules, so it serves any revision that requires the same versions.
func (r *Revision) mayUseVendorIn(dir string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	may, isKnown := r.vendors[dir]
	if !isKnown {
		list := filepath.Join(dir, "vendor", "modules.txt")
		may = filetree.IsFile(filetree.Disk{}, list) && r.Repo.ignores(list)
		r.vendors[dir] = may
	}
	return may
}

// copiedFolder matches the entry in vendor/modules.txt of a module that a folder replaces.
var copiedFolder = regexp.MustCompile(`(?m)^# .* => (?:[./]|[A-Za-z]:).*\n(?:##.*\n)?`)

// readFromDisk reads a file that is outside the repository, or in an ignored vendor folder.
// It hides that folder's copies of local modules, which have no version to tell their age by.
func (r *Revision) readFromDisk(path string) ([]byte, error) {
	data, err := r.Repo.onDisk(path)
	if filepath.Base(path) == "modules.txt" {
		data = copiedFolder.ReplaceAll(data, nil)
	}
	return data, err
}

// A fileKey has all that decides a file's content. One of the disk has only a path.
type fileKey struct{ id, path, attributes string }

// A fileCache keeps the files that the latest revisions read. They all get the same slice for one content.
type fileCache struct {
	mu            sync.Mutex
	recent, older map[fileKey]*cachedFile
}

type cachedFile struct {
	once sync.Once
	data []byte
	err  error
}

// get returns a file, which it reads unless it has it.
func (c *fileCache) get(key fileKey, read func() ([]byte, error)) ([]byte, error) {
	c.mu.Lock()
	file := cmp.Or(c.recent[key], c.older[key])
	if file == nil {
		file = &cachedFile{}
	}
	if c.recent == nil {
		c.recent = map[fileKey]*cachedFile{}
	}
	c.recent[key] = file
	c.mu.Unlock()
	file.once.Do(func() { file.data, file.err = read() })
	return file.data, file.err
}

// age drops the files that were not read since the last call, unless little was read at all.
func (c *fileCache) age() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.recent) > len(c.older)/2 {
		c.recent, c.older = nil, c.recent
	}
}

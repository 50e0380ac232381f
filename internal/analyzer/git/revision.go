package git

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// A Revision is the file tree that a checkout of a commit would give, with its
// submodules and filters. Paths outside the repository are those of the disk.
type Revision struct {
	// Name is what the revision was asked for by, and Commit its ID.
	Name, Commit string
	// Time is when it was committed.
	Time time.Time
	Repo *Repository

	// top is the ID of its tree object.
	top string
	// filtered reads files as a checkout would write them.
	filtered *objectReader
	// absent is a set of Absence values, which its submodules share.
	absent *sync.Map

	mu         sync.Mutex
	submodules map[string]*Revision // by folder; nil for one that is not here
	vendors    map[string]bool      // by folder: whether the disk's may be used
}

// Revision returns the tree of a commit. Close it when it has been read.
func (r *Repository) Revision(name string) (*Revision, error) {
	commit, err := r.commit(name)
	if err != nil {
		return nil, err
	}
	rev := r.newRevision(name, commit.id)
	header, _, _ := bytes.Cut(commit.data, []byte("\n\n"))
	for line := range strings.Lines(string(header)) {
		switch words := strings.Fields(line); {
		case strings.HasPrefix(line, "tree "):
			rev.top = words[1]
		case strings.HasPrefix(line, "committer ") && len(words) > 2:
			seconds, _ := strconv.ParseInt(words[len(words)-2], 10, 64)
			rev.Time = time.Unix(seconds, 0).UTC()
		}
	}
	return rev, nil
}

func (r *Repository) newRevision(name, commit string) *Revision {
	start := func() *exec.Cmd {
		cmd := r.command("cat-file", "--batch", "--filters")
		if commit != "" {
			cmd.Env = append(cmd.Env, "GIT_ATTR_SOURCE="+commit)
		}
		return cmd
	}
	return &Revision{
		Name: name, Commit: commit, Repo: r, filtered: &objectReader{start: start},
		absent: &sync.Map{}, submodules: map[string]*Revision{}, vendors: map[string]bool{},
	}
}

// Close ends the revision's git processes, and lets go of the files that later revisions did not use.
func (r *Revision) Close() {
	r.filtered.close()
	r.Repo.files.age()
	for _, sub := range r.submodules {
		if sub != nil {
			sub.Close()
		}
	}
}

// An Absence is something of a revision that is not in the clone.
type Absence struct {
	// Message names it, and says how to get it.
	Message string
	// IsSubmodule says that it is a submodule, which reads as an empty folder.
	IsSubmodule bool
}

// Absent returns what has been asked for and is not in the clone.
func (r *Revision) Absent() (all []Absence) {
	for absence := range r.absent.Range {
		all = append(all, absence.(Absence))
	}
	slices.SortFunc(all, func(a, b Absence) int { return strings.Compare(a.Message, b.Message) })
	return all
}

// ReadFile implements filetree.Tree.
func (r *Revision) ReadFile(path string) ([]byte, error) {
	switch found, err := r.lookup(path); {
	case err != nil:
		return nil, err
	case found.owner == nil:
		return r.readFromDisk(found.path)
	case found.Kind != filetree.File:
		return nil, &fs.PathError{Op: "read", Path: path, Err: syscall.EISDIR}
	default:
		return found.owner.content(found)
	}
}

// ReadDir implements filetree.Tree.
func (r *Revision) ReadDir(dir string) ([]filetree.Entry, error) {
	found, err := r.lookup(dir)
	if err != nil {
		return nil, err
	}
	if found.owner == nil {
		return filetree.Disk{}.ReadDir(found.path)
	}
	_, entries, err := found.children()
	listed := make([]filetree.Entry, len(entries))
	for i, e := range entries {
		listed[i] = e.Entry
	}
	return listed, err
}

// Resolve implements filetree.Tree.
func (r *Revision) Resolve(path string) (string, filetree.Kind, error) {
	found, err := r.lookup(path)
	if err != nil || found.owner != nil {
		return found.path, found.Kind, err
	}
	resolved, kind, err := filetree.Disk{}.Resolve(found.path)
	if err == nil && resolved != found.path {
		return r.Resolve(resolved) // A link outside the repository may lead into it.
	}
	return resolved, kind, err
}

// An entry is a name in a tree object.
type entry struct {
	filetree.Entry
	id          string
	isSubmodule bool
}

// A node is an entry at its path, which is free of links.
type node struct {
	entry
	path string
	// owner is the revision or the submodule that has it. Nil means the disk.
	owner *Revision
}

// maxLinks is how many symbolic links one path may lead through.
const maxLinks = 40

// lookup finds what is at a path.
func (r *Revision) lookup(path string) (node, error) {
	for range maxLinks {
		found, rest, err := r.lookupToLink(path)
		if err != nil || found.Kind != filetree.Link {
			return found, err
		}
		link, err := found.owner.Repo.objects.read(found.id)
		if err != nil {
			return node{}, r.lacks(found.path, err)
		}
		if path = filepath.FromSlash(string(link.data)); !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(found.path), path)
		}
		path = filepath.Join(path, rest)
	}
	return node{}, &fs.PathError{Op: "open", Path: path, Err: syscall.ELOOP}
}

// lookupToLink goes down a path as far as its first link, and returns what is left of it.
func (r *Revision) lookupToLink(path string) (found node, rest string, err error) {
	rest, err = filepath.Rel(r.Repo.Root, path)
	if err != nil || rest == ".." || strings.HasPrefix(rest, ".."+string(filepath.Separator)) {
		return node{path: path}, "", nil
	}
	found = node{entry{Entry: filetree.Entry{Kind: filetree.Folder}, id: r.top}, r.Repo.Root, r}
	for rest != "" && rest != "." && found.Kind != filetree.Link {
		owner, entries, err := found.children()
		if err != nil {
			return node{}, "", err
		}
		var name string
		name, rest, _ = strings.Cut(rest, string(filepath.Separator))
		i, exists := slices.BinarySearchFunc(entries, name, func(e entry, name string) int { return strings.Compare(e.Name, name) })
		switch {
		case exists:
			found = node{entries[i], filepath.Join(found.path, name), owner}
		case name == "vendor" && r.mayUseVendorIn(found.path):
			return node{path: path}, "", nil
		default:
			return node{}, "", &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
		}
	}
	return found, rest, nil
}

// children returns a folder's sorted entries, and who has them.
func (n node) children() (*Revision, []entry, error) {
	owner, id := n.owner, n.id
	switch {
	case n.Kind != filetree.Folder:
		return nil, nil, &fs.PathError{Op: "open", Path: n.path, Err: syscall.ENOTDIR}
	case n.isSubmodule:
		if owner = n.owner.submodule(n); owner == nil {
			return nil, nil, nil
		}
		id = owner.top
	}
	if entries, isKnown := owner.Repo.folders.Load(id); isKnown {
		return owner, entries.([]entry), nil
	}
	tree, err := owner.Repo.objects.read(id)
	if err != nil {
		return nil, nil, owner.lacks(n.path, err)
	}
	entries := parseTree(tree)
	owner.Repo.folders.Store(id, entries)
	return owner, entries, nil
}

// ListFolders reads all of the revision's folders at once, ahead of their need. One at a time, each
// would wait for git, and then for a core while another analysis keeps them busy.
func (r *Revision) ListFolders() {
	listing, err := r.Repo.git("ls-tree", "--full-tree", "-r", "-t", "-z", r.top)
	if err != nil {
		return // The error comes again if the folder is needed.
	}
	ids, folders := map[string]string{"": r.top}, map[string][]entry{}
	for line := range strings.SplitSeq(listing, "\x00") {
		// The line is "MODE KIND ID", a tab and the path.
		info, name, _ := strings.Cut(line, "\t")
		dir, base := path.Split(name)
		if words := strings.Fields(info); len(words) == 3 && isPlainName(base) {
			folders[dir] = append(folders[dir], newEntry(words[0], base, words[2]))
			if words[1] == "tree" {
				ids[name+"/"] = words[2]
			}
		}
	}
	for dir, id := range ids {
		slices.SortFunc(folders[dir], byName)
		r.Repo.folders.Store(id, folders[dir])
	}
}

// isPlainName reports whether the name of an entry stays within its folder.
func isPlainName(name string) bool {
	return filepath.IsLocal(name) && name != "." && name == filepath.Base(name)
}

// parseTree reads a tree object, in which each entry is "MODE NAME", a zero byte, and an ID in binary.
func parseTree(tree object) (entries []entry) {
	idSize := len(tree.id) / 2
	for data := tree.data; len(data) > 0; {
		text, rest, _ := bytes.Cut(data, []byte{0})
		if len(rest) < idSize {
			break
		}
		if mode, name, _ := strings.Cut(string(text), " "); isPlainName(name) {
			entries = append(entries, newEntry(mode, name, hex.EncodeToString(rest[:idSize])))
		}
		data = rest[idSize:]
	}
	slices.SortFunc(entries, byName)
	return entries
}

func newEntry(mode, name, id string) entry {
	e := entry{Entry: filetree.Entry{Name: name, Kind: filetree.File}, id: id, isSubmodule: mode == "160000"}
	switch strings.TrimPrefix(mode, "0") {
	case "40000", "160000":
		e.Kind = filetree.Folder
	case "120000":
		e.Kind = filetree.Link
	}
	return e
}

func byName(a, b entry) int { return strings.Compare(a.Name, b.Name) }

// lacks notes that an object could not be read, and returns the error for it.
func (r *Revision) lacks(path string, err error) error {
	err = fmt.Errorf("%s: %w", path, err)
	r.absent.Store(Absence{Message: err.Error()}, true)
	return err
}

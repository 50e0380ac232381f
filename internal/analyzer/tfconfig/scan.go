package tfconfig

import (
	"bytes"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// A Provider is what a scan knows of a provider.
type Provider struct {
	Name string
	// Serves reports whether it has a type. It is called concurrently.
	Serves func(inventory.Key) bool
}

// Providers has providers by the first word of their types' names.
type Providers map[string]Provider

// A Result is what some files say, in no order.
type Result struct {
	// Manuals are by their providers' prefix.
	Manuals  map[string]*inventory.Manual
	Comments []inventory.Comment
}

// manual returns the manual of a prefix, which it adds if there is none.
func (r *Result) manual(prefix string) *inventory.Manual {
	if r.Manuals == nil {
		r.Manuals = map[string]*inventory.Manual{}
	}
	if r.Manuals[prefix] == nil {
		r.Manuals[prefix] = &inventory.Manual{Used: map[inventory.Key]bool{}, Documented: map[inventory.Key]bool{}}
	}
	return r.Manuals[prefix]
}

func (r *Result) add(other Result) {
	r.Comments = append(r.Comments, other.Comments...)
	for prefix, from := range other.Manuals {
		to := r.manual(prefix)
		to.Unserved, to.Strays = append(to.Unserved, from.Unserved...), append(to.Strays, from.Strays...)
		maps.Copy(to.Used, from.Used)
		maps.Copy(to.Documented, from.Documented)
	}
}

// ScanExamples reads the configuration files at and below root.
// Examples are often fragments, so a file with a syntax error gives as much as parses.
func ScanExamples(tree filetree.Tree, root string, providers Providers) (Result, error) {
	suffixes := []string{".tf", ".tofu", ".tfquery.hcl", ".tf.json", ".tofu.json"}
	return scan(tree, root, suffixes, func(path string, src []byte) (Result, error) {
		f := file{providers: providers, path: path, src: src, firstLine: 1}
		if strings.HasSuffix(path, ".json") {
			return f.readJSON()
		}
		return f.readNative()
	})
}

// scan reads, on all cores, the files at and below root that have one of some suffixes and are not hidden.
func scan(tree filetree.Tree, root string, suffixes []string, read func(path string, src []byte) (Result, error)) (Result, error) {
	var (
		result Result
		mu     sync.Mutex
		group  errgroup.Group
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	visit := func(path string) error {
		src, err := tree.ReadFile(path)
		if err != nil {
			return err
		}
		found, err := read(path, bytes.TrimPrefix(src, []byte("\uFEFF")))
		mu.Lock()
		defer mu.Unlock()
		result.add(found)
		return err
	}
	walkErr := filetree.Walk(tree, root, func(path string, entry filetree.Entry) error {
		if strings.HasPrefix(entry.Name, ".") {
			return fs.SkipDir
		}
		if entry.Kind == filetree.File && slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(path, s) }) {
			group.Go(func() error { return visit(path) })
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	return result, walkErr
}

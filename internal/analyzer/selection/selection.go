// Package selection decides what a run reads: which folders, as which variant, at
// which revision, and which of the providers there. Every command starts here.
package selection

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/config"
	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A Request is what the user asks for. Package regcheck documents the fields.
type Request struct {
	Dir                   string
	Patterns              []string
	Rev, Provider, Config string
	Env                   map[string]string
	Tags                  []string
}

// A Selection is a request, completed from the configuration file.
type Selection struct {
	// Options have the working directory with its symbolic links resolved, as they are in an inventory.
	inspect.Options
	Rev, Provider string
	// Config is never nil.
	Config *config.File
}

// New completes a request. The configuration file is that of the first pattern.
func New(req Request) (*Selection, error) {
	dir, err := WorkDir(req.Dir)
	if err != nil {
		return nil, err
	}
	s := &Selection{Options: inspect.Options{Dir: dir, Patterns: req.Patterns}, Rev: req.Rev, Provider: req.Provider, Config: &config.File{}}
	if path := cmp.Or(req.Config, config.Find(s.Folder())); path != "" {
		path = absolute(dir, path)
		if s.Config, err = config.Read(filepath.Join(nearestFolder(filepath.Dir(path)), filepath.Base(path))); err != nil {
			return nil, err
		}
	}
	s.Schemas.Providers = s.Picks
	s.Env = map[string]string{}
	maps.Copy(s.Env, s.Config.Env)
	maps.Copy(s.Env, req.Env)
	if s.Tags = req.Tags; s.Tags == nil {
		s.Tags = s.Config.Tags
	}
	return s, nil
}

// WorkDir makes a folder absolute and free of symbolic links. The empty one is the current directory.
func WorkDir(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// Split divides a request into parts that can be read, and can fail, on their own: one for
// each module and configuration file, with files apart from folders. Its Dir must come from [WorkDir].
func Split(req Request) []Request {
	if len(req.Patterns) < 2 {
		return []Request{req}
	}
	type key struct {
		root, config string
		isFile       bool
	}
	var parts []Request
	indexes := map[key]int{}
	for _, pattern := range req.Patterns {
		k := key{root: pattern} // Reading it alone will tell what is wrong with it.
		if target, err := load.FindTarget(filetree.Disk{}, req.Dir, pattern); err == nil && target.Path != "" {
			k = key{target.Root, config.Find(folderOf(req.Dir, pattern)), target.IsFile}
		}
		if _, isKnown := indexes[k]; !isKnown {
			indexes[k], parts = len(parts), append(parts, req.With())
		}
		parts[indexes[k]].Patterns = append(parts[indexes[k]].Patterns, pattern)
	}
	return parts
}

// HasOnlyFolders reports whether no pattern is a file, an import path or a wildcard.
func (r Request) HasOnlyFolders() bool {
	return !slices.ContainsFunc(r.Patterns, func(pattern string) bool { return !filetree.IsDir(filetree.Disk{}, absolute(r.Dir, pattern)) })
}

// With returns the request with other patterns.
func (r Request) With(patterns ...string) Request {
	r.Patterns = patterns
	return r
}

// Folder returns the folder on disk that is nearest to the first pattern, or else the working directory.
func (s *Selection) Folder() string {
	if len(s.Patterns) == 0 {
		return s.Dir
	}
	return folderOf(s.Dir, s.Patterns[0])
}

func folderOf(workDir, pattern string) string {
	return nearestFolder(absolute(workDir, strings.TrimSuffix(pattern, "...")))
}

// nearestFolder returns the first folder at or above a path that exists, with its links resolved.
func nearestFolder(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if dir, kind, _ := (filetree.Disk{}).Resolve(path); kind == filetree.Folder {
			return dir
		}
	}
	return path
}

func absolute(workDir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(workDir, path)
}

// Picks reports whether the user's choice of provider lets one through.
func (s *Selection) Picks(name, pkg string) bool {
	return s.Provider == "" || s.Provider == name || strings.HasSuffix("/"+pkg, "/"+filepath.ToSlash(filepath.Clean(s.Provider)))
}

// Pick returns the providers that Picks lets through. It fails if there are none.
func (s *Selection) Pick(providers []inventory.Provider) ([]inventory.Provider, error) {
	picked := slices.DeleteFunc(slices.Clone(providers), func(p inventory.Provider) bool { return !s.Picks(p.Name, p.Package) })
	if len(picked) == 0 {
		return nil, fmt.Errorf("--provider %q matches none of: %s", s.Provider, Labels(providers...))
	}
	return picked, nil
}

// Labels names providers as messages do, each with its main package.
func Labels(providers ...inventory.Provider) string {
	labels := make([]string, len(providers))
	for i, p := range providers {
		labels[i] = fmt.Sprintf("%s (%s)", p.Name, p.Package)
	}
	slices.Sort(labels)
	return strings.Join(slices.Compact(labels), ", ")
}

// Shorten makes the paths in a message relative to a working directory, as far as they are below it.
func Shorten(workDir, message string) string {
	if workDir == filepath.Dir(workDir) {
		return message
	}
	return strings.ReplaceAll(message, workDir+string(filepath.Separator), "")
}

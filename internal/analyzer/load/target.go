package load

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// A Target is the place that a pattern names.
type Target struct {
	// Path is its file or folder, short of any wildcard. It is empty for an import path outside the main modules.
	Path string
	// IsFile and IsFolder say that the pattern is a plain path: no import path, and without wildcards.
	IsFile, IsFolder bool
	// Root is the folder of the module or the workspace that it lies in.
	Root string
}

// FindTarget tells where a pattern, or the name of a file, leads. It reads no source.
func FindTarget(tree filetree.Tree, workDir, text string) (Target, error) {
	var t Target
	// The folder's links are resolved, and not the file's own, as in the positions of a program.
	if dir := resolve(tree, workDir, filepath.Dir(text)); filetree.IsFile(tree, filepath.Join(dir, filepath.Base(text))) {
		t, text = Target{Path: filepath.Join(dir, filepath.Base(text)), IsFile: true}, dir
	}
	pat, err := parsePattern(tree, workDir, text)
	if err != nil {
		return Target{}, err
	}
	s := readSettings()
	if s.modFile != "" {
		s.modFile = resolve(tree, workDir, s.modFile)
	}
	modules, err := readBuildList(tree, s, pat.dir)
	if err != nil {
		return Target{}, err
	}
	t.Root = filepath.Dir(modules.root)
	switch {
	case t.IsFile:
	case pat.isFolder:
		t.Path, t.IsFolder = pat.dir, !strings.Contains(text, "...")
	default:
		t.Path = modules.folderOf(strings.TrimSuffix(text, "/..."))
	}
	return t, nil
}

// folderOf returns the folder of a package in a main module, or "".
func (b *buildList) folderOf(importPath string) string {
	for mod := range b.candidates(importPath) {
		if dir := mod.packageDir(mod.Dir, importPath); slices.Contains(b.main, mod) && filetree.IsDir(b.tree, dir) {
			return dir
		}
	}
	return ""
}

// HoldsMain reports whether there is a main package at or below a folder.
func HoldsMain(tree filetree.Tree, root string) bool {
	_, found := mainImports(tree, root)
	err := filetree.Walk(tree, root, func(path string, entry filetree.Entry) error {
		if entry.Kind != filetree.Folder || IsPassedOver(entry.Name) {
			return fs.SkipDir
		}
		if _, isMain := mainImports(tree, path); isMain {
			return fs.SkipAll
		}
		return nil
	})
	return found || errors.Is(err, fs.SkipAll)
}

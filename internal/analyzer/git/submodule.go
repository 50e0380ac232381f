package git

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// submodule returns the revision that a submodule's entry names, or nil if it is not in the clone.
func (r *Revision) submodule(n node) *Revision {
	r.mu.Lock()
	defer r.mu.Unlock()
	sub, isKnown := r.submodules[n.path]
	if isKnown {
		return sub
	}
	if repo := r.submoduleRepository(n.path); repo != nil {
		sub, _ = repo.Revision(n.id)
	}
	if sub != nil {
		sub.absent = r.absent
	} else {
		message := fmt.Sprintf("submodule %s lacks commit %.12s; run git submodule update --init, and git fetch in that folder", n.path, n.id)
		r.absent.Store(Absence{message, true}, true)
	}
	r.submodules[n.path] = sub
	return sub
}

// submoduleRepository returns the repository of the submodule at a folder, or nil.
// Git keeps that even when the submodule has since been moved or removed.
func (r *Revision) submoduleRepository(folder string) *Repository {
	parent := r.Repo
	parent.mu.Lock()
	defer parent.mu.Unlock()
	if repo := parent.submodules[folder]; repo != nil {
		return repo
	}
	gitDir, workTree := filepath.Join(folder, ".git"), folder
	if _, err := os.Stat(gitDir); err != nil {
		gitDir = r.keptGitDir(folder)
		workTree = gitDir
	}
	if gitDir == "" {
		return nil
	}
	env := without(parent.env, "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES")
	parent.submodules[folder] = newRepository(parent.ctx, folder, workTree, append(env, "GIT_DIR="+gitDir, "GIT_WORK_TREE="+workTree))
	return parent.submodules[folder]
}

// keptGitDir returns where git would keep the repository of the submodule that .gitmodules puts at a folder, or "".
func (r *Revision) keptGitDir(folder string) string {
	settings, _ := r.Repo.git("config", "-z", "--blob", cmp.Or(r.Commit, "HEAD")+":.gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	for setting := range strings.SplitSeq(settings, "\x00") {
		key, path, _ := strings.Cut(setting, "\n")
		name := strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		if filepath.Join(r.Repo.Root, path) != folder || !filepath.IsLocal(name) {
			continue
		}
		// A linked work tree that has no copy of its own can use the main one's.
		common, err := r.Repo.git("rev-parse", "--git-common-dir")
		if err != nil {
			return ""
		}
		if !filepath.IsAbs(common) {
			common = filepath.Join(r.Repo.dir, common)
		}
		return filepath.Join(common, "modules", name)
	}
	return ""
}

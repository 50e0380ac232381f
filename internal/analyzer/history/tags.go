package history

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/tfreg/tfreg/internal/analyzer/git"
)

// Tags says which releases to report. The zero value is all of them.
type Tags struct {
	// Since is the lowest version, and Last the greatest number of releases.
	Since string
	Last  int
	// Prereleases admits versions such as v2.0.0-rc.1.
	Prereleases bool
}

// pick returns the tags to read, the highest version first, and how many of them to
// report. There may be one more, which the lowest is compared with.
func (t Tags) pick(repo *git.Repository, folder string) (tags []string, shown int, err error) {
	all, err := repo.Tags()
	if err != nil {
		return nil, 0, err
	}
	// A module in a subfolder has tags such as providers/campus/v1.2.0, if it has any of its own.
	for dir := filepath.ToSlash(strings.TrimPrefix(folder, repo.Root)) + "/"; len(tags) == 0 && dir != ""; {
		tags = slices.DeleteFunc(slices.Clone(all), func(tag string) bool { return "/"+tag != dir+path.Base(tag) || !t.isRelease(tag) })
		dir, _ = path.Split(strings.TrimSuffix(dir, "/"))
	}
	if len(tags) == 0 {
		return nil, 0, errors.New(`there is no release tag such as v1.2.0; a shallow clone needs "git fetch --tags", and v1.2.0-rc.1 needs --prereleases`)
	}
	slices.SortFunc(tags, func(a, b string) int { return cmp.Or(semver.Compare(version(b), version(a)), cmp.Compare(b, a)) })
	if shown, err = t.countShown(tags); err != nil {
		return nil, 0, err
	}
	return tags[:min(shown+1, len(tags))], shown, nil
}

func (t Tags) countShown(tags []string) (int, error) {
	switch {
	case t.Last < 0:
		return 0, errors.New("--last takes a number of releases, which cannot be negative")
	case t.Since != "" && !semver.IsValid(version(t.Since)):
		return 0, fmt.Errorf("--since takes a version such as v1.2.0, not %q", t.Since)
	}
	shown := len(tags)
	for t.Since != "" && shown > 0 && semver.Compare(version(tags[shown-1]), version(t.Since)) < 0 {
		shown--
	}
	if shown == 0 {
		return 0, fmt.Errorf("there is no release since %s; the latest is %s", t.Since, tags[0])
	}
	return min(shown, cmp.Or(t.Last, shown)), nil
}

// isRelease reports whether a tag is a version. One with no dot, such as v1, is taken for a tag that moves.
func (t Tags) isRelease(tag string) bool {
	v := version(tag)
	return semver.IsValid(v) && strings.Contains(v, ".") && (t.Prereleases || semver.Prerelease(v) == "")
}

// version returns a tag without its folder, and with a "v" at its start.
func version(tag string) string { return "v" + strings.TrimPrefix(path.Base(tag), "v") }

package diff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Overlay returns what turns the work tree that holds dir back into a revision,
// as far as the analysis can see: by absolute path, the old content of each
// source file that differs, or nil for one that did not exist. Any other file that
// differs is nil too, so that code which embeds it is in doubt. Ignored files,
// submodules and the targets of symbolic links stay as they are.
//
// It uses only commands that read, so the work tree and the index stay untouched.
func Overlay(ctx context.Context, dir, revision string) (map[string][]byte, error) {
	top, err := git(ctx, dir, "", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	root := filepath.FromSlash(strings.TrimSuffix(string(top), "\n"))
	commit, err := git(ctx, root, "", "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return nil, errors.New("git knows no such revision; a shallow clone has to fetch it first")
	}
	untracked, err := git(ctx, root, "", "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	// Unlike git diff, diff-index never refreshes the index.
	changed, err := git(ctx, root, "", "diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules", strings.TrimSpace(string(commit)), "--")
	if err != nil {
		return nil, err
	}

	overlay := map[string][]byte{}
	for name := range strings.SplitSeq(string(untracked), "\x00") {
		if name != "" {
			overlay[filepath.Join(root, name)] = nil
		}
	}
	var files, objects []string
	// Each record is ":OLDMODE NEWMODE OLDOBJECT NEWOBJECT STATUS" and a path.
	for record := range slices.Chunk(strings.Split(string(changed), "\x00"), 2) {
		if len(record) < 2 {
			continue
		}
		file, fields := filepath.Join(root, record[1]), strings.Fields(record[0])
		switch regular := strings.HasPrefix(fields[0], ":100"); {
		case fields[0] == ":000000", regular && !isSource(record[1]):
			overlay[file] = nil
		case regular:
			files, objects = append(files, file), append(objects, fields[2])
		}
	}
	return overlay, readObjects(ctx, root, files, objects, overlay)
}

// isSource reports whether the file of that slash-separated name is code, a
// module's description, or a list that the code may embed.
func isSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") ||
		slices.Contains([]string{".mod", ".work", ".txt", ".list", ".csv", ".tsv", ""}, path.Ext(name))
}

// readObjects stores the content of each object under the file of the same index.
func readObjects(ctx context.Context, root string, files, objects []string, into map[string][]byte) error {
	if len(objects) == 0 {
		return nil
	}
	out, err := git(ctx, root, strings.Join(objects, "\n")+"\n", "cat-file", "--buffer", "--batch=%(objectsize)")
	if err != nil {
		return err
	}
	for _, file := range files {
		header, rest, _ := bytes.Cut(out, []byte("\n"))
		size, err := strconv.Atoi(string(header))
		if err != nil || size >= len(rest) {
			return fmt.Errorf("the repository lacks that revision's %s", file)
		}
		into[file], out = rest[:size:size], rest[size+1:]
	}
	return nil
}

func git(ctx context.Context, dir, input string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
	// A partial clone would otherwise download what it lacks.
	cmd.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1")
	out, err := cmd.Output()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		return nil, fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}

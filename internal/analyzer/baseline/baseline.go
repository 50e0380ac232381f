// Package baseline tells new findings from those that an earlier revision had too.
//
// A finding is known by what it is about, and not by its line number. So it stays
// an old one when lines are added above it, and when it moves to another file.
package baseline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Side is the findings of one revision, and the files that they point into.
type Side struct {
	Findings []rules.Finding
	Tree     filetree.Tree
}

// A key is the part of a finding that one round of pairing compares.
type key struct {
	subject
	message, file, code string
}

// A subject is a rule and the type or attribute that it is about, if any.
type subject struct {
	rule       string
	kind       kind.Kind
	name, path string
}

// rounds go from the surest sign that two findings are one to the weakest. Each
// blanks what it does not compare, and says whether it applies to the finding.
var rounds = []func(key) (key, bool){
	func(k key) (key, bool) { return k, true },
	func(k key) (key, bool) { k.file = ""; return k, true },
	func(k key) (key, bool) { k.code = ""; return k, true },
	// The rest need a name to tell what the finding is about.
	func(k key) (key, bool) { k.file, k.code = "", ""; return k, k.name != "" },
	// The message may name a package or a function that was renamed.
	func(k key) (key, bool) { k.file, k.message = "", ""; return k, k.name != "" },
}

// Added returns the findings of head that base lacks, in their order. An old
// finding accounts for one new one, so a copy of an old fault is new.
func Added(base, head Side) (added []rules.Finding) {
	old, now := base.entries(), head.entries()
	for _, narrow := range rounds {
		unpaired := map[key][]*entry{}
		for _, e := range old {
			if k, applies := narrow(e.key); applies && !e.isPaired {
				unpaired[k] = append(unpaired[k], e)
			}
		}
		for _, e := range now {
			k, _ := narrow(e.key)
			if twins := unpaired[k]; !e.isPaired && len(twins) > 0 && !e.hasSpreadSince(twins[0]) {
				e.isPaired, twins[0].isPaired, unpaired[k] = true, true, twins[1:]
			}
		}
	}
	for _, e := range slices.DeleteFunc(now, func(e *entry) bool { return e.isPaired }) {
		added = append(added, e.finding)
	}
	return added
}

type entry struct {
	finding  rules.Finding
	key      key
	isPaired bool
}

// hasSpreadSince reports whether an error now has more places, as when a duplicate is registered a third time.
// A warning's further places are only hints.
func (e *entry) hasSpreadSince(old *entry) bool {
	return e.finding.Severity == rules.Error && len(e.finding.Related) > len(old.finding.Related)
}

// placeInMessage matches the ways in which a message names a line.
var placeInMessage = regexp.MustCompile(`\bline \d+|[^\s"]+\.\w+:\d+(:\d+)?`)

func (s Side) entries() []*entry {
	entries := make([]*entry, len(s.Findings))
	lines := map[string][]string{}
	for i, f := range s.Findings {
		file := f.Position.File
		if lines[file] == nil {
			text, _ := s.Tree.ReadFile(file) // Without its code, a finding is known by the rest.
			lines[file] = strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n")
		}
		k := key{subject: subject{f.Rule, f.Kind, f.Name, f.Path}, message: placeInMessage.ReplaceAllString(f.Message, ""), file: file}
		if n := f.Position.Line; n >= 1 && n <= len(lines[file]) {
			k.code = strings.Join(strings.Fields(lines[file][n-1]), "")
		}
		entries[i] = &entry{finding: f, key: k}
	}
	return entries
}

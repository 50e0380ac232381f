package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// maxRelated is how many of the entries that one unknown affects are shown.
const maxRelated = 5

// gaps explains each unknown that could change the list, once for each place and kind.
func (r *reading) gaps() []inventory.Gap {
	doubts := slices.Concat(r.abortDoubts(), r.doubts)
	if r.halt != nil {
		doubts = append(doubts, &doubt{what: "what is served", cause: r.halt})
	} else if r.serve == nil && len(doubts) == 0 {
		return []inventory.Gap{{
			Position: r.servePosition(),
			Reason:   "cannot tell what is served: main returns without serving a provider",
			Cure:     "if the provider is served only under some variable or build tag, give it with --env or --tags",
		}}
	}
	// A gap of all kinds stands for those of one kind at its place, so it comes first.
	slices.SortStableFunc(doubts, func(a, b *doubt) int { return strings.Compare(string(a.kind), string(b.kind)) })
	type key struct {
		inventory.Position
		kind kind.Kind
	}
	var gaps []inventory.Gap
	indexes, hidden := map[key]int{}, map[int]int{}
	for _, d := range doubts {
		at := r.placeOf(d)
		i, seen := indexes[key{at, ""}]
		if !seen {
			i, seen = indexes[key{at, d.kind}]
		}
		if !seen {
			reason, cure := r.explain(d.cause)
			i, indexes[key{at, d.kind}] = len(gaps), len(gaps)
			gaps = append(gaps, inventory.Gap{Kind: d.kind, Position: at, Reason: "cannot tell " + d.what + ": " + reason, Cure: cure})
		}
		switch e := d.entry; {
		case e == nil || e.Position == at && e.Name == "":
		case len(gaps[i].Related) == maxRelated:
			hidden[i]++
		default:
			gaps[i].Related = append(gaps[i].Related, inventory.Note{Message: cmp.Or(e.Name, "this entry") + " is left out", Position: e.Position})
		}
	}
	for i, n := range hidden {
		gaps[i].Related[maxRelated-1].Message += fmt.Sprintf(", and so are %d more", n)
	}
	return gaps
}

// abortDoubts returns the first abort that no duplicate accounts for.
func (r *reading) abortDoubts() []*doubt {
	if len(r.m.Aborts) == 0 {
		return nil
	}
	duplicates, sites := r.duplicates(), map[*eval.Step]bool{}
	for _, e := range duplicates {
		sites[e.site] = true
	}
	for _, abort := range r.m.Aborts[:min(len(r.m.Aborts), maxAborts)] {
		words := strings.FieldsFunc(abort.Message, func(c rune) bool { return strings.ContainsRune(" \t\n\"'`,.:;()[]", c) })
		explained := slices.ContainsFunc(duplicates, func(e *entry) bool {
			return slices.ContainsFunc(words, func(word string) bool { return isKeyOf(word, e.Name) })
		})
		for step := range abort.Trail.History() {
			explained = explained || sites[step]
		}
		if !explained {
			// What follows it may be only its echo.
			return []*doubt{{what: "what is served", cause: &eval.Cause{Why: eval.Aborted, Node: abort.Node, Subject: abort.Message}}}
		}
	}
	return nil
}

// maxAborts is how many aborts are looked at.
const maxAborts = 1000

// placeOf returns the place in the provider's own code that is nearest to a doubt's cause.
func (r *reading) placeOf(d *doubt) inventory.Position {
	switch {
	case d.at != nil:
		return position(d.at.Position())
	case r.isLocal(d.cause.Node):
		return r.positionOf(d.cause.Node)
	case d.entry != nil:
		return d.entry.Position
	}
	return r.servePosition()
}

// maxMessage is how much of the provider's own message is quoted.
const maxMessage = 200

const plainerCode = "make the list depend only on constants and on the provider's own code"

func (r *reading) explain(cause *eval.Cause) (reason, cure string) {
	switch cause.Why {
	case eval.Outside:
		return r.explainOutside(cause)
	case eval.Aborted:
		message := strings.ReplaceAll(cause.Subject, "\n", "; ")
		if len(message) > maxMessage {
			message = strings.ToValidUTF8(message[:maxMessage], "") + "..."
		}
		return "the provider would stop here as it starts" + strings.TrimSuffix(": "+message, ": "),
			"fix the fault; if the provider needs a variable to start, give it with --env"
	case eval.Undeclared:
		return "it depends on " + cause.Subject + ", which is not declared", "make the package compile; if the code is generated, run go generate"
	case eval.Exhausted:
		return cause.Subject + ", which is regcheck's limit", "look here for a loop or a recursion that does not end"
	default:
		return "it depends on " + cause.Subject + ", which regcheck cannot follow", plainerCode
	}
}

func (r *reading) explainOutside(cause *eval.Cause) (reason, cure string) {
	name := "it depends on " + r.prog.PackageName(cause.Package) + "." + cause.Subject
	mod := r.prog.ModuleOf(cause.Package)
	switch pkg := r.prog.Package(cause.Package); {
	case r.prog.IsStandard(cause.Package) || r.prog.IsModel(cause.Package) || isPluginLibrary(cause.Package):
		return name + ", which regcheck has no model of", plainerCode
	case pkg != nil && pkg.Err != nil:
		return name + ", whose package cannot be read: " + pkg.Err.Error(), "repair the package, or download it again"
	case pkg != nil:
		return name + ", which package " + cause.Package + " does not declare in this build", "check the module's version, and the build tags"
	case mod == nil:
		return name + ", and go.mod names no module that has " + cause.Package, "run: go get " + shellWord(cause.Package)
	case !mod.Local && mod.Replacement != "":
		return name + ", and " + mod.Replacement + ", the folder that replaces module " + mod.Path + ", has no go.mod", "check out that folder, or remove the replace line"
	case mod.Local:
		return name + ", and package " + cause.Package + " has no Go files in this build", "restore or generate the package, or give its build tags with --tags"
	}
	return name + ", and the source of module " + mod.Path + " is not on this machine", "run: go mod download " + shellWord(mod.Path)
}

// shellWord quotes a path that is not plainly safe in a command.
func shellWord(importPath string) string {
	if module.CheckImportPath(importPath) == nil {
		return importPath
	}
	return "'" + strings.ReplaceAll(strings.Trim(strconv.Quote(importPath), `"`), "'", `'\''`) + "'"
}

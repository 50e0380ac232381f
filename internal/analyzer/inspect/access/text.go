package access

import (
	"bytes"
	"go/token"
	"slices"
	"strings"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/spare"
)

// Parsing is most of this package's work. This file avoids some of it, and moves some to other cores.

// An Index tells from their text which functions need not be read. Its zero value is ready for concurrent use.
type Index struct {
	// ignored has a bool for each parameter that was asked about.
	ignored sync.Map
}

// A parameter is that of a plain function.
type parameter struct {
	function *load.Decl
	number   int
}

// Prefetch has the functions that Find is likely to read parsed ahead.
func (x *Index) Prefetch(ahead *spare.Queue, prog *load.Program) {
	for _, file := range prog.LocalImporters(sdks.IsLibrary) {
		ahead.Add(func() {
			for _, decl := range file.Decls {
				if x.isLikelyRead(decl) {
					_, _ = decl.Syntax() // An error comes again when the search gets there.
				}
			}
		})
	}
}

// isLikelyRead reports whether a declaration is a method, or a function that uses SDKv2's data.
func (x *Index) isLikelyRead(decl *load.Decl) bool {
	for i, text := range parameters(decl) {
		if bytes.HasSuffix(text, []byte("ResourceData")) && !x.isIgnored(parameter{decl, i}, 0) {
			return true
		}
	}
	return decl.Receiver != ""
}

// ignoresHandles reports whether a function's text shows that it uses none of the handles among its arguments.
func (x *Index) ignoresHandles(decl *load.Decl, args []facts) bool {
	for i, arg := range args {
		if arg.handle.class != none && !x.isIgnored(parameter{decl, i}, 0) {
			return false
		}
	}
	return parameterList(decl) != nil
}

// isIgnored reports whether a function does nothing with a parameter but pass it to functions
// of its package that ignore it too. Generated code has thousands of such functions.
func (x *Index) isIgnored(p parameter, depth int) bool {
	if known, ok := x.ignored.Load(p); ok {
		return known.(bool)
	}
	isUse := func(mention load.Span) bool {
		next, isPassed := passedAs(mention)
		return !isPassed || depth == maxDepth || !x.isIgnored(next, depth+1)
	}
	mentions := p.mentions()
	ignored := len(mentions) > 0 && !slices.ContainsFunc(mentions[1:], isUse)
	x.ignored.Store(p, ignored)
	return ignored
}

// mentions returns the places of a parameter's name, of which its declaration is the first. There are none if that takes a parser.
func (p parameter) mentions() []load.Span {
	if list := parameters(p.function); p.number < len(list) {
		if words := bytes.Fields(list[p.number]); len(words) == 2 {
			return p.function.Find(string(words[0]))
		}
	}
	return nil
}

// parameters returns the text of each parameter of a plain function, or nil if that takes a parser.
func parameters(decl *load.Decl) [][]byte {
	if list := parameterList(decl); list != nil {
		return bytes.Split(list, []byte(","))
	}
	return nil
}

// parameterList is parameters as one text.
func parameterList(decl *load.Decl) []byte {
	if decl.Tok != token.FUNC || decl.Receiver != "" || decl.IsGeneric() {
		return nil
	}
	_, rest, _ := bytes.Cut(decl.Text(), []byte("("))
	list, _, _ := bytes.Cut(rest, []byte(")"))
	if bytes.ContainsAny(list, "([/;") {
		return nil
	}
	return list
}

// passedAs returns the parameter for which a name is the whole argument, if its line shows a call of a function of the package.
func passedAs(name load.Span) (parameter, bool) {
	src := name.File.Src
	before := bytes.TrimRight(src[bytes.LastIndexByte(src[:name.Start], '\n')+1:name.Start], " ")
	if len(before) == 0 || !isOneOf(before[len(before)-1], "(,") || name.End == len(src) || !isOneOf(src[name.End], ",)") {
		return parameter{}, false
	}
	open, commas := openBracket(before)
	if open < 0 || before[open] != '(' {
		return parameter{}, false
	}
	start := bytes.LastIndexAny(before[:open], " \t(") + 1
	callee := name.File.Package.Lookup(string(before[start:open]))
	return parameter{callee, commas}, callee != nil && isOnlyCalled(callee.Name(), name.Decl())
}

// isOnlyCalled reports whether a declaration has a name only in plain calls, so that it means no variable or method.
func isOnlyCalled(name string, decl *load.Decl) bool {
	return !slices.ContainsFunc(decl.Find(name), func(s load.Span) bool { return s.IsSelected() || !bytes.HasPrefix(s.File.Src[s.End:], []byte("(")) })
}

// openBracket returns the offset of the last bracket that the start of a line leaves open, and how
// many commas part its list so far. It is -1 if there is none, or if telling that takes a parser.
func openBracket(text []byte) (offset, commas int) {
	if bytes.ContainsAny(text, "`'\\/") {
		return -1, 0
	}
	depth, inString := 0, false
	for i, c := range slices.Backward(text) {
		switch {
		case c == '"':
			inString = !inString
		case inString:
		case isOneOf(c, ")]}"):
			depth++
		case isOneOf(c, "([{") && depth == 0:
			return i, commas
		case isOneOf(c, "([{"):
			depth--
		case c == ',' && depth == 0:
			commas++
		}
	}
	return -1, 0
}

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

package edit

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// Comments are those that went with a removed node.
type Comments struct {
	// Above has those above and inside the node, and Beside the rest of its line.
	Above, Beside []string
	// Apart says that a blank line came before it all.
	Apart bool
}

// All returns every comment.
func (c Comments) All() []string { return slices.Concat(c.Above, c.Beside) }

// Around returns a line of code with the comments, and no final newline.
func (c Comments) Around(code string) string {
	return Lines(c.Above) + strings.Join(append([]string{code}, c.Beside...), " ")
}

// Lines ends each text with a newline, and joins them.
func Lines(texts []string) string {
	return strings.Join(append(slices.Clip(texts), ""), "\n")
}

// Remove removes a declaration, a statement, or a list's element and its comma.
// It returns the comments that go with it, other than those removed before.
// A go:generate line stays, since it would not work once indented.
func (f *File) Remove(node ast.Node) Comments {
	start, apart := f.lead(node.Pos())
	end := f.tail(node.End()).end
	c := Comments{Above: f.commentsIn(start, node.End()), Beside: f.commentsIn(node.End(), end), Apart: apart}
	if f.startsLine(start) && f.endsLine(end) {
		start -= token.Pos(f.Position(start).Column) // from the newline before it
	}
	var kept strings.Builder
	if _, isDecl := node.(ast.Decl); isDecl {
		for _, comment := range c.Above {
			if isGenerate(comment) {
				kept.WriteString("\n" + comment)
			}
		}
		c.Above = slices.DeleteFunc(c.Above, isGenerate)
	}
	f.Replace(max(start, f.Syntax.FileStart), end, kept.String())
	return c
}

// RemoveDeclaration removes a function, or a declaration or spec of a variable,
// with the comment that describes it. It returns its other comments, as Remove does.
func (f *File) RemoveDeclaration(node ast.Node) []string {
	start, _ := f.lead(node.Pos())
	for _, comment := range f.comments(start, node.Pos()) {
		if !isGenerate(comment.Text) {
			f.Replace(comment.Pos(), comment.End(), "")
		}
	}
	return f.Remove(node).All()
}

func isGenerate(comment string) bool { return strings.HasPrefix(comment, "//go:generate ") }

// Substitute is Replace, and returns the comments that it takes away.
func (f *File) Substitute(start, end token.Pos, text string) []string {
	comments := f.commentsIn(start, end)
	f.Replace(start, end, text)
	return comments
}

// A List is the elements of a composite literal or the arguments of a call.
type List struct {
	Open, Close token.Pos
	Elements    []ast.Expr
}

// ListOf returns the list of a composite literal or a call.
func ListOf(node ast.Expr) List {
	if call, ok := node.(*ast.CallExpr); ok {
		return List{call.Lparen, call.Rparen, call.Args}
	}
	lit := node.(*ast.CompositeLit)
	return List{lit.Lbrace, lit.Rbrace, lit.Elts}
}

// InsertElement adds lines to a list, after its first n elements. They must
// have their own commas. A list on one line gets a line for each element.
func (f *File) InsertElement(list List, n int, lines string) {
	if !f.spread[list.Open] {
		f.spread[list.Open] = true
		for _, element := range list.Elements {
			if !f.startsLine(element.Pos()) {
				f.Replace(element.Pos(), element.Pos()+1, "\n"+f.between(element.Pos(), element.Pos()+1))
			}
			if !f.tail(element.End()).comma {
				f.Insert(element.End(), ",")
			}
		}
		if !f.startsLine(list.Close) {
			f.Replace(list.Close, list.Close+1, "\n"+f.between(list.Close, list.Close+1))
		}
	}
	after := list.Open + 1
	if n > 0 {
		after = list.Elements[n-1].End()
	}
	f.Insert(f.tail(after).end, "\n"+lines)
}

// comments returns the comments that start in a range.
func (f *File) comments(start, end token.Pos) []*ast.Comment {
	groups := f.Syntax.Comments
	first, _ := slices.BinarySearchFunc(groups, start, func(g *ast.CommentGroup, pos token.Pos) int { return int(g.End() - pos) })
	var found []*ast.Comment
	for _, group := range groups[first:] {
		if group.Pos() >= end {
			break
		}
		for _, c := range group.List {
			if start <= c.Pos() && c.Pos() < end {
				found = append(found, c)
			}
		}
	}
	return found
}

func (f *File) commentsIn(start, end token.Pos) []string {
	var texts []string
	for _, c := range f.comments(start, end) {
		if !f.isRemoved(c.Pos()) {
			texts = append(texts, c.Text)
		}
	}
	return texts
}

// lead returns where the comments directly above a place start, and whether a blank line is above them.
func (f *File) lead(pos token.Pos) (start token.Pos, apart bool) {
	nearest := pos // the start of the last group of comments before it
	if n, _ := slices.BinarySearchFunc(f.Syntax.Comments, pos, func(g *ast.CommentGroup, pos token.Pos) int { return int(g.Pos() - pos) }); n > 0 {
		nearest = f.Syntax.Comments[n-1].Pos()
	}
	for _, c := range slices.Backward(f.comments(nearest, pos)) {
		gap := f.between(c.End(), pos)
		if strings.TrimSpace(gap) != "" || strings.Count(gap, "\n") > 1 || !f.startsLine(c.Pos()) {
			break
		}
		pos = c.Pos()
	}
	before := f.between(f.Syntax.FileStart, pos)
	return pos, strings.Count(before[len(strings.TrimRight(before, " \t\n")):], "\n") > 1
}

// A tail is the separator and the comments that follow a node on its line.
type tail struct {
	end   token.Pos
	comma bool
}

func (f *File) tail(pos token.Pos) tail {
	t := tail{end: pos}
	for {
		rest := f.between(t.end, f.Syntax.FileEnd)
		next := strings.TrimLeft(rest, " \t")
		at := t.end + token.Pos(len(rest)-len(next))
		switch comment := f.comments(at, at+1); {
		case len(comment) > 0:
			t.end = comment[0].End()
		case strings.HasPrefix(next, ","), strings.HasPrefix(next, ";"):
			t.end, t.comma = at+1, next[0] == ','
		default:
			return t
		}
	}
}

func (f *File) startsLine(pos token.Pos) bool {
	return strings.TrimSpace(f.between(pos-token.Pos(f.Position(pos).Column-1), pos)) == ""
}

func (f *File) endsLine(pos token.Pos) bool {
	rest, _, _ := strings.Cut(f.between(pos, f.Syntax.FileEnd), "\n")
	return strings.TrimSpace(rest) == ""
}

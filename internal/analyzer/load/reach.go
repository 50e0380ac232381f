package load

import (
	"bytes"
	"go/token"
	"regexp"
	"slices"
)

// A Reach is all the code that may lead to some places: their declarations,
// those that mention these, and so on. For each, it has the places that lead on, in order.
//
// A method can be called only on a value of its type, so what leads to a method is its
// type's declaration, and the code that makes such values. Code that is handed one is left out.
type Reach map[*Decl][]Span

// Reach finds the code that may lead to places.
func (p *Program) Reach(places []Span) Reach {
	reach, _ := p.Extend(nil, places, func(*Decl) bool { return true })
	return reach
}

// Extend returns what a known reach lacks to lead to further places. It gives
// up as soon as admit refuses a declaration that is new.
func (p *Program) Extend(known Reach, places []Span, admit func(*Decl) bool) (Reach, bool) {
	reach := Reach{}
	var queue []*Decl
	add := func(places ...Span) bool {
		for _, place := range places {
			decl := place.Decl()
			if reach[decl] = append(reach[decl], place); len(reach[decl]) == 1 && known[decl] == nil {
				if queue = append(queue, decl); !admit(decl) {
					return false
				}
			}
		}
		return true
	}
	ok := add(places...)
	for ; ok && len(queue) > 0; queue = queue[1:] {
		decl := queue[0]
		pkg := decl.File.Package
		if t := pkg.Lookup(decl.Receiver); t != nil {
			if ok = add(t.Span); ok && decl.worksOnNil() {
				ok = add(slices.DeleteFunc(p.Mentions(pkg.Path, decl.Receiver), Span.IsReceiver)...)
			}
			continue
		}
		for _, name := range decl.Names {
			if pkg.Lookup(name) != decl {
				continue
			}
			mentions := p.Mentions(pkg.Path, name)
			if decl.Tok == token.TYPE {
				isConverted := !structOrInterface.Match(decl.Text())
				mentions = slices.DeleteFunc(mentions, func(s Span) bool { return !s.mayMakeValue(isConverted) })
			}
			ok = ok && add(mentions...)
		}
	}
	for _, places := range reach {
		slices.SortFunc(places, byStart)
	}
	return reach, ok
}

// worksOnNil reports whether a method has a pointer receiver that it does not use.
// Such a method needs no value of its type: any mention of the type may lead to it.
func (d *Decl) worksOnNil() bool {
	s := scanner{src: d.File.Src, off: d.Start + len("func")}
	s.accept('(')
	name := s.word()
	return d.PointerReceiver && (name == "" || name == "_" || len(d.Find(name)) == 1)
}

// structOrInterface matches the spec of such a type.
var structOrInterface = regexp.MustCompile(`^\w+(?:\[[^\n]*\])?\s+(?:struct|interface)\b`)

// mayMakeValue reports whether a type's name is in neither a pointer type nor a function's parameters.
// A parameter does make a value if isConverted says that a constant or a literal can become one.
func (s Span) mayMakeValue(isConverted bool) bool {
	if decl := s.Decl(); decl.Tok == token.FUNC {
		if s.IsReceiver() {
			return false
		}
		isParameter := s.Start < decl.bodyAt && bytes.IndexByte(s.File.Src[decl.nameAt:s.Start], ')') < 0
		if isParameter && !isConverted {
			return false
		}
	}
	before, isPointer := bytes.CutSuffix(s.beforeName(), []byte("*"))
	// In []*T{{}}, and in the literals of a type that is declared as []*T, the elements leave out &T.
	isElement := bytes.HasSuffix(before, []byte("]"))
	startsLiteral := bytes.HasPrefix(bytes.TrimLeft(s.File.Src[s.End:], " "), []byte("{")) && s.Start > s.Decl().bodyAt
	return !isPointer || isElement && (startsLiteral || s.Decl().Tok == token.TYPE && !structOrInterface.Match(s.Decl().Text()))
}

func byStart(a, b Span) int { return a.Start - b.Start }

// Add makes r lead to what another reach leads to.
func (r Reach) Add(other Reach) {
	for decl, places := range other {
		r[decl] = append(r[decl], places...)
		slices.SortFunc(r[decl], byStart)
	}
}

// Touches reports whether text holds one of the places that lead on.
func (r Reach) Touches(text Span) bool {
	places := r[text.Decl()]
	i, _ := slices.BinarySearchFunc(places, text, byStart)
	return i < len(places) && places[i].Start < text.End
}

// LeadsOutside reports whether a declaration leads on through a name of another package.
func (r Reach) LeadsOutside(start *Decl) bool {
	pkg := start.File.Package
	for queue, seen := []*Decl{start}, map[*Decl]bool{start: true}; len(queue) > 0; queue = queue[1:] {
		var next []*Decl
		if queue[0].Tok == token.TYPE {
			next = slices.Clone(pkg.Methods(queue[0].Name()))
		}
		for _, place := range r[queue[0]] {
			if place == queue[0].Span {
				continue // It stands for the type's methods.
			}
			named := pkg.Lookup(string(place.Text()))
			if named == nil || place.IsSelected() {
				return true
			}
			next = append(next, named)
		}
		for _, decl := range next {
			if !seen[decl] {
				seen[decl], queue = true, append(queue, decl)
			}
		}
	}
	return false
}

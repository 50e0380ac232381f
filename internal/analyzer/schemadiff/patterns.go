package schemadiff

import (
	"encoding/json"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// This file compares patterns by the strings that they match. It runs the automata of both
// sides in step over all printable strings, shortest first, until the sides disagree.

// maxSteps bounds the work of one search, since automata can have exponentially many states.
const maxSteps = 300_000

// findRefused returns a string that lax allows and strict refuses, by their patterns, lengths
// and lists of values. The value is empty if there is none. If that cannot be told, ok is false.
func findRefused(lax, strict tfschema.Constraints) (refused tfschema.Value, ok bool) {
	laxPrograms, laxErr := programsOf(lax)
	strictPrograms, strictErr := programsOf(strict)
	if laxErr != nil || strictErr != nil {
		return "", false
	}
	s := &search{programs: slices.Concat(laxPrograms, strictPrograms)}
	alphabet := s.alphabet()
	// Beyond this length, no limit tells a string from a longer one.
	longest := max(lower(lax.Length), lower(strict.Length), 0)
	if most := upper(strict.Length); most < upper(lax.Length) {
		longest = max(longest, most+1)
	}
	laxAccepts, strictAccepts := acceptor(lax), acceptor(strict)
	seen, ok := map[string]bool{}, true
	for queue := []prefix{{threads: make([]threads, len(s.programs))}}; len(queue) > 0; queue = queue[1:] {
		if s.steps > maxSteps {
			return "", false
		}
		p := queue[0]
		length, ends := float64(len(p.text)), s.extend(p, endOfText).threads
		if allMatched(ends[:len(laxPrograms)]) && within(lax.Length, length) && !(allMatched(ends[len(laxPrograms):]) && within(strict.Length, length)) {
			if v := tfschema.ValueOf(string(p.text)); laxAccepts(v) && !strictAccepts(v) {
				return v, true
			}
			ok = false // Another demand decides for this string, and may not for those that it stands for.
		}
		if length >= upper(lax.Length) {
			continue
		}
		for _, r := range alphabet {
			next := s.extend(p, r)
			if key := fmt.Sprint(min(length+1, longest), syntax.IsWordChar(r), next.threads); !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
		}
	}
	return "", ok
}

// programsOf compiles the patterns of some constraints, and their list of values as one more.
func programsOf(c tfschema.Constraints) (programs []*syntax.Prog, err error) {
	patterns := slices.Clone(c.Patterns)
	if c.OneOf != nil {
		texts := make([]string, len(c.OneOf))
		for i, v := range c.OneOf {
			if err := json.Unmarshal([]byte(v), &texts[i]); err != nil {
				return nil, err
			}
			texts[i] = regexp.QuoteMeta(texts[i])
		}
		flags := ""
		if c.IgnoreCase {
			flags = "i"
		}
		patterns = append(patterns, "^(?"+flags+":"+strings.Join(texts, "|")+")$")
	}
	for _, pattern := range patterns {
		parsed, err := syntax.Parse(pattern, syntax.Perl)
		if err != nil {
			return nil, err
		}
		program, err := syntax.Compile(parsed.Simplify())
		if err != nil {
			return nil, err
		}
		programs = append(programs, program)
	}
	return programs, nil
}

// A search runs several automata in step.
type search struct {
	programs []*syntax.Prog
	steps    int
}

// A prefix is the start of a string, and the state of each automaton after it.
type prefix struct {
	text    []rune
	threads []threads
}

// threads are the instructions that an automaton may run next. Once it has matched, it needs none.
type threads struct {
	matched bool
	next    []uint32
}

func allMatched(all []threads) bool {
	return !slices.ContainsFunc(all, func(t threads) bool { return !t.matched })
}

// endOfText stands for the rune before the first and after the last, as in package syntax.
const endOfText rune = -1

func (s *search) extend(p prefix, r rune) prefix {
	last := endOfText
	if len(p.text) > 0 {
		last = p.text[len(p.text)-1]
	}
	longer := prefix{append(slices.Clip(p.text), r), slices.Clone(p.threads)}
	for i, t := range p.threads {
		if !t.matched {
			longer.threads[i] = s.step(s.programs[i], t.next, syntax.EmptyOpContext(last, r), r)
		}
	}
	return longer
}

// step runs some threads up to the next rune and past it. A match may start anywhere, so it starts one more.
func (s *search) step(program *syntax.Prog, from []uint32, context syntax.EmptyOp, r rune) threads {
	var next []uint32
	visited := map[uint32]bool{}
	for pending := append(slices.Clone(from), uint32(program.Start)); len(pending) > 0; pending = pending[1:] {
		if visited[pending[0]] {
			continue
		}
		visited[pending[0]] = true
		s.steps++
		switch inst := &program.Inst[pending[0]]; inst.Op {
		case syntax.InstMatch:
			return threads{matched: true}
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			pending = append(pending, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				pending = append(pending, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if inst.MatchRune(r) {
				next = append(next, inst.Out)
			}
		}
	}
	slices.Sort(next)
	return threads{next: slices.Compact(next)}
}

// alphabet returns one printable rune for each set of those that the automata treat alike, the plainest first.
func (s *search) alphabet() (alphabet []rune) {
	candidates := []rune("a0A-_é")
	for r := '~'; r >= ' '; r-- {
		candidates = append(candidates, r)
	}
	var tests []*syntax.Inst
	for _, program := range s.programs {
		for i, inst := range program.Inst {
			isSame := func(other *syntax.Inst) bool { return other.Arg == inst.Arg && slices.Equal(other.Rune, inst.Rune) }
			if len(inst.Rune) == 0 || slices.ContainsFunc(tests, isSame) {
				continue
			}
			tests = append(tests, &program.Inst[i])
			for _, r := range inst.Rune {
				candidates = append(candidates, r-1, r, r+1, unicode.SimpleFold(r))
			}
		}
	}
	seen := map[string]bool{}
	for _, r := range filter(candidates, unicode.IsPrint) {
		answers := []bool{syntax.IsWordChar(r)}
		for _, test := range tests {
			answers = append(answers, test.MatchRune(r))
		}
		if key := fmt.Sprint(answers); !seen[key] {
			seen[key], alphabet = true, append(alphabet, r)
		}
	}
	return alphabet
}

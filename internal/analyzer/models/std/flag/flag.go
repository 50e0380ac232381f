package flag

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

type ErrorHandling int

const (
	ContinueOnError ErrorHandling = iota
	ExitOnError
	PanicOnError
)

type Value interface {
	String() string
	Set(string) error
}

type Flag struct {
	Name, Usage string
	Value       Value
	DefValue    string
}

// A FlagSet parses no argument, as a provider is given none. Given one, all of its flags become unknown.
type FlagSet struct {
	flags  []*Flag
	args   []string
	parsed bool
}

var CommandLine = &FlagSet{}

func NewFlagSet(string, ErrorHandling) *FlagSet { return &FlagSet{} }

func (s *FlagSet) Parse(args []string) error {
	if s.parsed = true; len(args) > 0 {
		intrinsic.Escape(s, "command-line arguments")
		return intrinsic.Unknown[error]("command-line arguments")
	}
	return nil
}

func (s *FlagSet) Parsed() bool   { return s.parsed }
func (s *FlagSet) Args() []string { return s.args }
func (s *FlagSet) NArg() int      { return len(s.args) }

func (s *FlagSet) Arg(i int) string {
	if i < 0 || i >= len(s.args) {
		return ""
	}
	return s.args[i]
}

func (s *FlagSet) Lookup(name string) *Flag {
	for _, f := range s.flags {
		if f.Name == name {
			return f
		}
	}
	// Only a test binary has the flags of package testing.
	if s == CommandLine && !strings.HasPrefix(name, "test.") {
		return intrinsic.Unknown[*Flag]("a flag that a dependency may define")
	}
	return nil
}

func (s *FlagSet) Set(name, text string) error {
	f := s.Lookup(name)
	if f == nil {
		return errors.New("no such flag -" + name)
	}
	return f.Value.Set(text)
}

// VisitAll leaves out the flags that dependencies define, which change nothing of the program's.
func (s *FlagSet) VisitAll(visit func(*Flag)) {
	for _, f := range slices.SortedFunc(slices.Values(s.flags), func(a, b *Flag) int { return strings.Compare(a.Name, b.Name) }) {
		visit(f)
	}
}

func (s *FlagSet) Var(v Value, name, usage string) {
	s.flags = append(s.flags, &Flag{name, usage, v, v.String()})
}

// A variable is the Value of a flag of one of the usual types.
type variable[T any] struct {
	pointer *T
	parse   func(string) (T, error)
}

func (v *variable[T]) Get() any       { return *v.pointer }
func (v *variable[T]) String() string { return fmt.Sprint(*v.pointer) }

func (v *variable[T]) Set(text string) (err error) {
	if *v.pointer, err = v.parse(text); errors.Is(err, strconv.ErrRange) {
		return errors.New("value out of range")
	} else if err != nil {
		return errors.New("parse error")
	}
	return nil
}

func define[T any](s *FlagSet, p *T, name string, v T, usage string, parse func(string) (T, error)) *T {
	*p = v
	s.Var(&variable[T]{p, parse}, name, usage)
	return p
}

func parseString(text string) (string, error)   { return text, nil }
func parseInt64(text string) (int64, error)     { return strconv.ParseInt(text, 0, 64) }
func parseFloat64(text string) (float64, error) { return strconv.ParseFloat(text, 64) }

func parseInt(text string) (int, error) {
	n, err := parseInt64(text)
	return int(n), err
}

func parseUint(text string) (uint, error) {
	n, err := strconv.ParseUint(text, 0, 64)
	return uint(n), err
}

func (s *FlagSet) Bool(name string, v bool, usage string) *bool {
	return define(s, new(bool), name, v, usage, strconv.ParseBool)
}

func (s *FlagSet) BoolVar(p *bool, name string, v bool, usage string) {
	define(s, p, name, v, usage, strconv.ParseBool)
}

func (s *FlagSet) Duration(name string, v time.Duration, usage string) *time.Duration {
	return define(s, new(time.Duration), name, v, usage, time.ParseDuration)
}

func (s *FlagSet) DurationVar(p *time.Duration, name string, v time.Duration, usage string) {
	define(s, p, name, v, usage, time.ParseDuration)
}

func (s *FlagSet) Float64(name string, v float64, usage string) *float64 {
	return define(s, new(float64), name, v, usage, parseFloat64)
}

func (s *FlagSet) Float64Var(p *float64, name string, v float64, usage string) {
	define(s, p, name, v, usage, parseFloat64)
}

func (s *FlagSet) Int(name string, v int, usage string) *int {
	return define(s, new(int), name, v, usage, parseInt)
}

func (s *FlagSet) IntVar(p *int, name string, v int, usage string) {
	define(s, p, name, v, usage, parseInt)
}

func (s *FlagSet) Int64(name string, v int64, usage string) *int64 {
	return define(s, new(int64), name, v, usage, parseInt64)
}

func (s *FlagSet) Int64Var(p *int64, name string, v int64, usage string) {
	define(s, p, name, v, usage, parseInt64)
}

func (s *FlagSet) String(name string, v string, usage string) *string {
	return define(s, new(string), name, v, usage, parseString)
}

func (s *FlagSet) StringVar(p *string, name string, v string, usage string) {
	define(s, p, name, v, usage, parseString)
}

func (s *FlagSet) Uint(name string, v uint, usage string) *uint {
	return define(s, new(uint), name, v, usage, parseUint)
}

func (s *FlagSet) UintVar(p *uint, name string, v uint, usage string) {
	define(s, p, name, v, usage, parseUint)
}

func Bool(name string, v bool, usage string) *bool { return CommandLine.Bool(name, v, usage) }

func BoolVar(p *bool, name string, v bool, usage string) { CommandLine.BoolVar(p, name, v, usage) }

func Duration(name string, v time.Duration, usage string) *time.Duration {
	return CommandLine.Duration(name, v, usage)
}

func DurationVar(p *time.Duration, name string, v time.Duration, usage string) {
	CommandLine.DurationVar(p, name, v, usage)
}

func Float64(name string, v float64, usage string) *float64 {
	return CommandLine.Float64(name, v, usage)
}

func Float64Var(p *float64, name string, v float64, usage string) {
	CommandLine.Float64Var(p, name, v, usage)
}

func Int(name string, v int, usage string) *int { return CommandLine.Int(name, v, usage) }

func IntVar(p *int, name string, v int, usage string) { CommandLine.IntVar(p, name, v, usage) }

func Int64(name string, v int64, usage string) *int64 { return CommandLine.Int64(name, v, usage) }

func Int64Var(p *int64, name string, v int64, usage string) { CommandLine.Int64Var(p, name, v, usage) }

func String(name string, v string, usage string) *string { return CommandLine.String(name, v, usage) }

func StringVar(p *string, name string, v string, usage string) {
	CommandLine.StringVar(p, name, v, usage)
}

func Uint(name string, v uint, usage string) *uint { return CommandLine.Uint(name, v, usage) }

func UintVar(p *uint, name string, v uint, usage string) { CommandLine.UintVar(p, name, v, usage) }

func Parse()                          { _ = CommandLine.Parse(os.Args[1:]) }
func Parsed() bool                    { return CommandLine.Parsed() }
func Args() []string                  { return CommandLine.Args() }
func NArg() int                       { return CommandLine.NArg() }
func Arg(i int) string                { return CommandLine.Arg(i) }
func Lookup(name string) *Flag        { return CommandLine.Lookup(name) }
func Set(name, text string) error     { return CommandLine.Set(name, text) }
func Var(v Value, name, usage string) { CommandLine.Var(v, name, usage) }
func VisitAll(visit func(*Flag))      { CommandLine.VisitAll(visit) }

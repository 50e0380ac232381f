package flag

import (
	"flag"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

// On a clean machine there are no arguments, so every flag keeps its default.

type FlagSet struct{ values []any }

var CommandLine = &FlagSet{}

func NewFlagSet(string, flag.ErrorHandling) *FlagSet { return &FlagSet{} }

func Parse()                         {}
func Args() []string                 { return nil }
func NArg() int                      { return 0 }
func Arg(int) string                 { return "" }
func Var(flag.Value, string, string) {}

func (s *FlagSet) Args() []string { return nil }
func (s *FlagSet) NArg() int      { return 0 }

func (s *FlagSet) Parse(args []string) error {
	if len(args) > 0 {
		intrinsic.Escape(s, "command-line arguments")
	}
	return nil
}

func (s *FlagSet) Set(_, _ string) error {
	intrinsic.Escape(s, "a flag that is set")
	return nil
}

func (s *FlagSet) Bool(_ string, v bool, _ string) *bool { return define(s, &v, v) }
func (s *FlagSet) Int(_ string, v int, _ string) *int    { return define(s, &v, v) }
func (s *FlagSet) String(_, v, _ string) *string         { return define(s, &v, v) }

func (s *FlagSet) BoolVar(p *bool, _ string, v bool, _ string) { define(s, p, v) }
func (s *FlagSet) IntVar(p *int, _ string, v int, _ string)    { define(s, p, v) }
func (s *FlagSet) StringVar(p *string, _, v, _ string)         { define(s, p, v) }

func define[T any](s *FlagSet, p *T, v T) *T {
	*p, s.values = v, append(s.values, p)
	return p
}

var (
	Bool, Int, String          = CommandLine.Bool, CommandLine.Int, CommandLine.String
	BoolVar, IntVar, StringVar = CommandLine.BoolVar, CommandLine.IntVar, CommandLine.StringVar
	Set                        = CommandLine.Set
)

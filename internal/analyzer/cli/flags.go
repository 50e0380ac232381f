package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/regcheck"
)

// A funcValue is a flag whose values go to a function.
type funcValue struct {
	placeholder string
	set         func(string) error
}

func (v funcValue) String() string     { return "" }
func (v funcValue) Type() string       { return v.placeholder }
func (v funcValue) Set(s string) error { return v.set(s) }

// addFlag adds a flag with the choices that a shell offers for it.
func addFlag(cmd *cobra.Command, name, usage string, choices []string, value funcValue) {
	cmd.Flags().Var(value, name, usage)
	// This fails only for a flag that is absent or was registered before.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// addChoice adds a flag that takes one of the choices.
func addChoice[T ~string](cmd *cobra.Command, into *T, name, placeholder, usage string, choices []T) {
	addFlag(cmd, name, usage, choice.As[string](choices), funcValue{placeholder, func(word string) error {
		*into = T(word)
		return choice.Check(*into, choices)
	}})
}

// addChoices adds a flag that takes some of the choices, repeated or with commas between.
func addChoices[T ~string](cmd *cobra.Command, into *[]T, name, usage string, choices []T) {
	words := choice.As[string](choices)
	addFlag(cmd, name, strings.ReplaceAll(usage, "CHOICES", strings.Join(words, ", ")), words, funcValue{"LIST", func(list string) error {
		for word := range strings.SplitSeq(list, ",") {
			word = strings.TrimSpace(word)
			if err := choice.Check(word, words); err != nil {
				return err
			}
			*into = append(*into, T(word))
		}
		return nil
	}})
}

// addFilter adds --kind, --name and --sdk.
func addFilter(cmd *cobra.Command, filter *regcheck.Filter) {
	addKindAndName(cmd, filter)
	addChoices(cmd, &filter.SDKs, "sdk", "only these SDKs: CHOICES", regcheck.SDKs())
}

func addKindAndName(cmd *cobra.Command, filter *regcheck.Filter) {
	addChoices(cmd, &filter.Kinds, "kind", "only these kinds: CHOICES", regcheck.Kinds())
	addFlag(cmd, "name", "only the types whose names match, with * and ? as in a shell", nil, funcValue{"LIST", func(list string) error {
		for pattern := range strings.SplitSeq(list, ",") {
			// An empty one, as a script's unset variable gives, would match nothing and so pass every check.
			if pattern = strings.TrimSpace(pattern); pattern == "" {
				return errors.New("give a name or a pattern")
			}
			filter.Names = append(filter.Names, pattern)
		}
		return filter.Validate()
	}})
}

// addRevision adds a flag that takes a git revision. It refuses an empty one, which a script's unset variable would give.
func addRevision(cmd *cobra.Command, into *string, name, usage string) {
	addFlag(cmd, name, usage, nil, funcValue{"REV", func(rev string) error {
		if *into = rev; rev == "" {
			return errors.New("name a git revision")
		}
		return nil
	}})
}

// addEnv adds --env.
func addEnv(cmd *cobra.Command, env map[string]string) {
	addFlag(cmd, "env", "set a variable in the provider's environment, which starts empty (repeatable)", nil,
		funcValue{"NAME=VALUE", func(setting string) error {
			name, value, ok := strings.Cut(setting, "=")
			if !ok || name == "" {
				return errors.New("write NAME=VALUE")
			}
			env[name] = value
			return nil
		}})
}

// addTags adds --tags, which takes commas or spaces as the go command's does.
func addTags(cmd *cobra.Command, tags *[]string) {
	addFlag(cmd, "tags", "build tags, as for go build", nil, funcValue{"LIST", func(list string) error {
		// Even an empty list is not nil, and so overrides the configuration file.
		*tags = append(append([]string{}, *tags...), strings.Fields(strings.ReplaceAll(list, ",", " "))...)
		return nil
	}})
}

package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// oneOf returns an error unless value is among the choices.
func oneOf(value string, choices []string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	if nearest, ok := typename.Nearest(value, choices); ok {
		return fmt.Errorf("did you mean %q? The choices are %s", nearest, strings.Join(choices, ", "))
	}
	return fmt.Errorf("the choices are %s", strings.Join(choices, ", "))
}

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

// addChoices adds a flag that takes some of the choices, repeated or with commas between.
func addChoices[T ~string](cmd *cobra.Command, into *[]T, name, usage string, choices []T) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	addFlag(cmd, name, strings.ReplaceAll(usage, "CHOICES", strings.Join(words, ", ")), words, funcValue{"LIST", func(list string) error {
		for word := range strings.SplitSeq(list, ",") {
			word = strings.TrimSpace(word)
			if err := oneOf(word, words); err != nil {
				return err
			}
			*into = append(*into, T(word))
		}
		return nil
	}})
}

// addFilter adds --kind and --sdk.
func addFilter(cmd *cobra.Command, filter *report.Filter) {
	addChoices(cmd, &filter.Kinds, "kind", "only these kinds: CHOICES", report.Filter{}.KeptKinds())
	addChoices(cmd, &filter.SDKs, "sdk", "only these SDKs: CHOICES", report.SDKs())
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
		*tags = append(*tags, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
		return nil
	}})
}

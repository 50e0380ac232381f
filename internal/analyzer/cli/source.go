package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/config"
	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/selection"
)

// A source is the code that a command reads, and the variant of it.
type source struct {
	// request has the flags' values.
	request selection.Request
	// Selection is nil until locate is called.
	*selection.Selection
}

// addSource adds the flags of every command that reads source.
func addSource(cmd *cobra.Command) *source {
	s := &source{request: selection.Request{Env: map[string]string{}}}
	cmd.Flags().StringVar(&s.request.Provider, "provider", "", "only the provider of this `NAME`, or whose main package's path ends so")
	cmd.Flags().StringVar(&s.request.Config, "config", "", "the configuration `FILE` (default: the nearest "+config.FileName+", if any)")
	addEnv(cmd, s.request.Env)
	addTags(cmd, &s.request.Tags)
	return s
}

// addRev adds --rev.
func (s *source) addRev(cmd *cobra.Command) {
	addRevision(cmd, &s.request.Rev, "rev", "read this git revision, and not the files on disk")
}

// locate completes the selection, from the arguments and the configuration file.
func (s *source) locate(patterns []string) (err error) {
	s.Selection, err = selection.New(s.request.With(patterns...))
	return printable(err)
}

// analyze calls read so that an interrupt ends it quietly and a terminal shows its progress. It makes the error fit to print.
func analyze(cmd *cobra.Command, label string, read func(context.Context, *progress) error) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	progress := startProgress(cmd.ErrOrStderr(), label)
	defer progress.stop()
	err := read(ctx, progress)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return printable(err)
}

// printable gives each of an error's causes one line, with short paths. A newline in a file's name starts no other.
func printable(err error) error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var lines []string
		for _, cause := range joined.Unwrap() {
			lines = append(lines, printable(cause).Error())
		}
		return errors.New(strings.Join(lines, "\nregcheck: "))
	}
	if err == nil {
		return nil
	}
	message := err.Error()
	if dir, err := selection.WorkDir(""); err == nil {
		message = selection.Shorten(dir, message)
	}
	return errors.New(escape.Text(message))
}

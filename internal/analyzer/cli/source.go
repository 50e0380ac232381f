package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
)

// A source is the code that a command reads, and the variant of it.
type source struct {
	inspect.Options
	// provider is the value of --provider.
	provider string
}

// addSource adds --provider, --env and --tags.
func addSource(cmd *cobra.Command) *source {
	s := &source{Options: inspect.Options{Env: map[string]string{}}}
	cmd.Flags().StringVar(&s.provider, "provider", "", "only the provider of this `NAME`, or whose main package's path ends so")
	addEnv(cmd, s.Env)
	addTags(cmd, &s.Tags)
	return s
}

// locate sets the patterns, and the working directory with its symbolic links
// resolved, as they are in an inventory.
func (s *source) locate(patterns []string) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	s.Patterns = patterns
	s.Dir, err = filepath.EvalSymlinks(dir)
	return err
}

// folder returns the folder that the first pattern names, or else the working directory.
func (s *source) folder() string {
	if len(s.Patterns) > 0 {
		dir := strings.TrimSuffix(s.Patterns[0], "...")
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(s.Dir, dir)
		}
		if dir, err := filepath.EvalSymlinks(dir); err == nil {
			return dir
		}
	}
	return s.Dir
}

// readAll analyzes the source, whatever --provider says.
func (s *source) readAll(ctx context.Context) (inv *inventory.Inventory, err error) {
	err = s.analyze(ctx, func(ctx context.Context) error {
		inv, err = inspect.Read(ctx, s.Options)
		return err
	})
	return inv, err
}

// analyze calls read so that an interrupt ends it quietly, and makes its error fit to print.
func (s *source) analyze(ctx context.Context, read func(context.Context) error) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	err := read(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil && filepath.Dir(s.Dir) != s.Dir {
		err = errors.New(strings.ReplaceAll(err.Error(), s.Dir+string(filepath.Separator), ""))
	}
	if err != nil {
		// A newline in a file's name must not start a line of its own.
		return errors.New(escape.Text(err.Error()))
	}
	return nil
}

// read analyzes the source, and keeps the providers that --provider picks. It
// also reports whether their modules may have other providers, left out.
func (s *source) read(ctx context.Context) (inv *inventory.Inventory, partial bool, err error) {
	if inv, err = s.readAll(ctx); err != nil {
		return nil, false, err
	}
	var picked []inventory.Provider
	var all []string
	for _, p := range inv.Providers {
		all = append(all, label(p.Name, p.Package))
		if s.picks(p.Name, p.Package) {
			picked = append(picked, p)
		}
	}
	if len(picked) == 0 {
		return nil, false, s.noSuchProvider(all)
	}
	folder := s.folder()
	partial = len(picked) < len(all) || slices.ContainsFunc(picked, func(p inventory.Provider) bool {
		rel, err := filepath.Rel(folder, p.ModuleDir)
		return err != nil || !filepath.IsLocal(rel)
	})
	inv.Providers = picked
	return inv, partial, nil
}

// picks reports whether --provider lets a provider through.
func (s *source) picks(name, pkg string) bool {
	return s.provider == "" || s.provider == name || strings.HasSuffix("/"+pkg, "/"+filepath.ToSlash(filepath.Clean(s.provider)))
}

func (s *source) noSuchProvider(labels []string) error {
	slices.Sort(labels)
	return fmt.Errorf("--provider %q matches none of: %s", s.provider, strings.Join(slices.Compact(labels), ", "))
}

func label(name, pkg string) string { return fmt.Sprintf("%s (%s)", name, pkg) }

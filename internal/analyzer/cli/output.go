package cli

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/internal/analyzer/report"
)

// A format is one way to print a command's result.
type format[T any] struct {
	name  string
	print func(report.Printer, T) error
	// hasFindings says that the output holds the findings. If not, they go to standard error.
	hasFindings bool
}

// addFormat adds --format. The first format is the default, and both "table" and "text" name it.
func addFormat[T any](cmd *cobra.Command, formats []format[T]) *format[T] {
	chosen := formats[0]
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.name
	}
	usage := "output format: " + names[0] + " (default), " + strings.Join(names[1:], ", ")
	addFlag(cmd, "format", usage, names, funcValue{"FORMAT", func(name string) error {
		if name == "table" || name == "text" {
			name = names[0]
		}
		if err := choice.Check(name, names); err != nil {
			return err
		}
		chosen = formats[slices.Index(names, name)]
		return nil
	}})
	return &chosen
}

// printer returns a printer that uses colour if out is a terminal, unless the user has opted out.
func printer(out io.Writer) report.Printer {
	p := report.Printer{Out: out, Version: version(), ReadFile: os.ReadFile}
	file, isFile := out.(*os.File)
	if isFile && isatty.IsTerminal(file.Fd()) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" {
		p.Out, p.Color = colorable.NewColorable(file), true
	}
	return p
}

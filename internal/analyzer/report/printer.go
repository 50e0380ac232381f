package report

import (
	"fmt"
	"io"
	"strings"
)

// A Printer writes reports. It has a method for each command in each format.
type Printer struct {
	Out io.Writer
	// Color allows terminal colours.
	Color bool
	// Version is regcheck's own, for the formats that name the tool.
	Version string
	// ReadFile reads a source file by its name in the report, for the formats that count columns in characters.
	ReadFile func(name string) ([]byte, error)
}

// A page is text in the making.
type page struct{ strings.Builder }

func (p *page) linef(format string, args ...any) {
	fmt.Fprintf(&p.Builder, format+"\n", args...)
}

// gap writes a blank line, except at the top of the page.
func (p *page) gap() {
	if p.Len() > 0 {
		p.linef("")
	}
}

// paragraph is linef after a gap.
func (p *page) paragraph(format string, args ...any) {
	p.gap()
	p.linef(format, args...)
}

func (p Printer) write(text *page) error {
	_, err := io.WriteString(p.Out, text.String())
	return err
}

// mapped returns the result of f for each value.
func mapped[T any](values []T, f func(T) string) []string {
	out := make([]string, len(values))
	for i, v := range values {
		out[i] = f(v)
	}
	return out
}

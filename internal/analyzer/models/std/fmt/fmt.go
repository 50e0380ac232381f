package fmt

import (
	"errors"
	"io"
)

type Stringer interface{ String() string }

func Sprintf(format string, args ...any) string { panic("native") }
func Sprint(args ...any) string                 { panic("native") }
func Sprintln(args ...any) string               { panic("native") }

func Errorf(format string, args ...any) error { return errors.New(Sprintf(format, args...)) }

func Fprintf(w io.Writer, format string, args ...any) (int, error) {
	return w.Write([]byte(Sprintf(format, args...)))
}

func Fprint(w io.Writer, args ...any) (int, error)   { return w.Write([]byte(Sprint(args...))) }
func Fprintln(w io.Writer, args ...any) (int, error) { return w.Write([]byte(Sprintln(args...))) }

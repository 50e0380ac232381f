package fmt

import (
	"errors"
	"io"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

type (
	Stringer   interface{ String() string }
	GoStringer interface{ GoString() string }
)

func Sprintf(format string, args ...any) string { panic("native") }
func Sprint(args ...any) string                 { panic("native") }
func Sprintln(args ...any) string               { panic("native") }

// errorf is Sprintf that also returns how many operands %w takes, and the errors among them.
func errorf(format string, args ...any) (text string, verbs int, wrapped []error) { panic("native") }

type wrapError struct {
	text    string
	wrapped error
}

func (e *wrapError) Error() string { return e.text }
func (e *wrapError) Unwrap() error { return e.wrapped }

type wrapErrors struct {
	text    string
	wrapped []error
}

func (e *wrapErrors) Error() string   { return e.text }
func (e *wrapErrors) Unwrap() []error { return e.wrapped }

func Errorf(format string, args ...any) error {
	text, verbs, wrapped := errorf(format, args...)
	switch {
	case !intrinsic.IsKnown(verbs):
		return &wrapError{text, intrinsic.UnknownFrom[error](verbs)}
	case verbs > 1:
		return &wrapErrors{text, wrapped}
	case len(wrapped) == 1:
		return &wrapError{text, wrapped[0]}
	}
	return errors.New(text)
}

func Fprintf(w io.Writer, format string, args ...any) (int, error) {
	return w.Write([]byte(Sprintf(format, args...)))
}

func Fprint(w io.Writer, args ...any) (int, error)   { return w.Write([]byte(Sprint(args...))) }
func Fprintln(w io.Writer, args ...any) (int, error) { return w.Write([]byte(Sprintln(args...))) }

func Appendf(b []byte, format string, args ...any) []byte {
	return append(b, Sprintf(format, args...)...)
}

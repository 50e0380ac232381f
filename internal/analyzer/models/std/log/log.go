package log

import (
	"fmt"
	"io"
	"log"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

func Fatal(args ...any)                 { intrinsic.Abort(fmt.Sprint(args...)) }
func Fatalf(format string, args ...any) { intrinsic.Abort(fmt.Sprintf(format, args...)) }
func Fatalln(args ...any)               { intrinsic.Abort(fmt.Sprintln(args...)) }

func Panic(args ...any)                 { panic(fmt.Sprint(args...)) }
func Panicf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
func Panicln(args ...any)               { panic(fmt.Sprintln(args...)) }

// The rest of the package is taken to leave its arguments alone. These keep a writer, and write to it.

func SetOutput(w io.Writer) { intrinsic.Escape(w, "what is logged") }

func New(w io.Writer, _ string, _ int) *log.Logger {
	SetOutput(w)
	return log.Default() // This is an unknown logger, which is harmless too.
}

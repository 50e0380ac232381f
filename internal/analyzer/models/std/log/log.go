package log

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

func Fatal(args ...any)                 { intrinsic.Abort(fmt.Sprint(args...)) }
func Fatalf(format string, args ...any) { intrinsic.Abort(fmt.Sprintf(format, args...)) }
func Fatalln(args ...any)               { intrinsic.Abort(fmt.Sprintln(args...)) }

func Panic(args ...any)                 { intrinsic.Abort(fmt.Sprint(args...)) }
func Panicf(format string, args ...any) { intrinsic.Abort(fmt.Sprintf(format, args...)) }
func Panicln(args ...any)               { intrinsic.Abort(fmt.Sprintln(args...)) }

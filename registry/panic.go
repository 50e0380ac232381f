package registry

import (
	"errors"
	"fmt"

	"github.com/tfreg/tfreg/internal/library/intake"
)

type panicError struct {
	message string
	place   Place
}

func (e panicError) Error() string { return e.message }

// catch, when deferred, turns a panic into an error that starts with *doing.
func catch(err *error, doing *string) {
	value := recover()
	if value == nil {
		return
	}
	frame := intake.Culprit("github.com/tfreg/tfreg/registry.", "github.com/tfreg/tfreg/internal/library/intake.")
	at := position(frame.File, frame.Line)
	if _, ok := value.(intake.Reentry); ok {
		*err = panicError{*doing + " uses the registry while that is still being checked; use it later, in Schema or Configure", Place{"used", at}}
	} else {
		*err = panicError{fmt.Sprintf("%s panics: %v", *doing, value), Place{"panicked", at}}
	}
}

func panicPlace(err error) []Place {
	var panicked panicError
	if errors.As(err, &panicked) {
		return []Place{panicked.place}
	}
	return nil
}

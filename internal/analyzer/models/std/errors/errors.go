package errors

import "errors"

type errorString struct{ s string }

func (e *errorString) Error() string { return e.s }

func New(text string) error { return &errorString{text} }

func Is(err, target error) bool {
	if err == nil || err == target {
		return err == target
	}
	return errors.Unwrap(err) == target
}

func Join(errs ...error) (joined error) {
	for _, err := range errs {
		if err != nil && joined != nil {
			joined = New(joined.Error() + "\n" + err.Error())
		} else if err != nil {
			joined = New(err.Error())
		}
	}
	return joined
}

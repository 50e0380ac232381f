package errors

import (
	"reflect"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

type errorString struct{ text string }

func (e *errorString) Error() string { return e.text }

func New(text string) error { return &errorString{text} }

type joinError struct{ parts []error }

func (e *joinError) Unwrap() []error { return e.parts }

func (e *joinError) Error() string {
	var lines []string
	for _, part := range e.parts {
		lines = append(lines, part.Error())
	}
	return strings.Join(lines, "\n")
}

func Join(errs ...error) error {
	var parts []error
	anyError := false
	for _, err := range errs {
		if err != nil {
			parts, anyError = append(parts, err), true
		}
	}
	if !anyError {
		return nil
	}
	return &joinError{parts}
}

func Unwrap(err error) error {
	if wrapper, ok := err.(interface{ Unwrap() error }); ok {
		return wrapper.Unwrap()
	}
	return nil
}

// search reports whether an error, or one that it wraps, matches.
func search(err error, matches func(error) bool) bool {
	if isNil := err == nil; intrinsic.IsKnown(isNil) && isNil {
		return false
	} else if !intrinsic.IsKnown(err) {
		matches(err)
		return intrinsic.UnknownFrom[bool](err)
	} else if matches(err) {
		return true
	}
	switch wrapper := err.(type) {
	case interface{ Unwrap() error }:
		return search(wrapper.Unwrap(), matches)
	case interface{ Unwrap() []error }:
		for _, part := range wrapper.Unwrap() {
			if search(part, matches) {
				return true
			}
		}
	}
	return false
}

func Is(err, target error) bool {
	if target == nil {
		return err == nil
	}
	return search(err, func(err error) bool {
		if err == target && reflect.TypeOf(target).Comparable() {
			return true
		}
		judge, ok := err.(interface{ Is(error) bool })
		return ok && judge.Is(target)
	})
}

func As(err error, target any) bool {
	return search(err, func(err error) bool {
		if variable := reflect.ValueOf(target).Elem(); reflect.TypeOf(err).AssignableTo(variable.Type()) {
			variable.Set(reflect.ValueOf(err))
			return true
		}
		converter, ok := err.(interface{ As(any) bool })
		return ok && converter.As(target)
	})
}

func AsType[E error](err error) (E, bool) {
	var target E
	found := As(err, &target)
	return target, found
}

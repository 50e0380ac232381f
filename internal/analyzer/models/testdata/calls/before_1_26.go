//go:build !go1.26

package calls

import (
	"errors"
	"reflect"
)

func asType(err error) (f fault, found bool) { return f, errors.As(err, &f) }

func showFields(reflect.Value) {}

//go:build go1.26

package calls

import (
	"errors"
	"reflect"
)

func asType(err error) (fault, bool) { return errors.AsType[fault](err) }

func showFields(v reflect.Value) {
	for f := range v.Type().Fields() {
		show(f.Name)
	}
	for f, field := range v.Fields() {
		if show(f.Name, field.Kind()); field.Kind() == reflect.Map {
			break
		}
	}
}

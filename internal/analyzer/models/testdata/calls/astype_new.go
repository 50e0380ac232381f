//go:build go1.26

package calls

import "errors"

func asType(err error) (fault, bool) { return errors.AsType[fault](err) }

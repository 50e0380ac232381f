package unsafe

import "github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"

// With these, a pointer to one variable leads to its neighbours. No Go function has their types.

func Add(_, _ any) any { return arithmetic() }
func Offsetof(any) any { return arithmetic() }

func arithmetic() any {
	intrinsic.Unfollowed("pointer arithmetic")
	return intrinsic.Unknown[any]("pointer arithmetic")
}

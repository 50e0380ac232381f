package core_test

import (
	"path"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/library/core"
)

func hashesSlice() { _ = map[any]bool{}[[]int{}] }

func misusesLibrary() { _ = strings.Repeat("x", -len(path.Base(""))) }

func TestCulprit(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		run       func()
		libraries []string
		want      string
	}{
		"the runtime is never to blame": {hashesSlice, nil, "core_test.hashesSlice"},
		"other code is":                 {misusesLibrary, nil, "strings.Repeat"},
		"unless it is a library":        {misusesLibrary, []string{"strings."}, "core_test.misusesLibrary"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			defer func() {
				if value, got := recover(), path.Base(core.Culprit(test.libraries...).Function); got != test.want {
					t.Errorf("%v: blamed %s, want %s", value, got, test.want)
				}
			}()
			test.run()
		})
	}
}

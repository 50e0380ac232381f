package eval

import "testing"

// A loop of var declarations gives back bindings that it never takes.
func TestFreeListIsBounded(t *testing.T) {
	t.Parallel()
	var list freeList[binding]
	for range 2 * maxSpares {
		list.put(&binding{name: "x"})
	}
	if len(list) != maxSpares || list.take().name != "" {
		t.Errorf("it has %d bindings, or one that is not zero", len(list))
	}
}

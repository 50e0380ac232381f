package typename_test

import (
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/library/typename"
)

func TestCommonPrefix(t *testing.T) {
	t.Parallel()
	for names, want := range map[string]string{
		"":                                "",
		"http":                            "http",
		"web_site campus_room campus":     "campus",
		"web_site db_table":               "",
		"web_site web_page db_table disk": "",
	} {
		if got := typename.CommonPrefix(strings.Fields(names)); got != want {
			t.Errorf("CommonPrefix(%s) = %q, want %q", names, got, want)
		}
	}
}

package escape_test

import (
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
)

func TestEscapes(t *testing.T) {
	t.Parallel()
	tests := []struct {
		escape   func(string) string
		in, want string
	}{
		{escape.Text, `café "a" \`, `café "a" \`},
		{escape.Text, "é\r\n\t\x1b[2J\u009b\u202e\xff", `é\r\n\t\x1b[2J\u009b\u202e\xff`},
		{escape.Name, "campus_room", "campus_room"},
		{escape.Name, "", `""`},
		{escape.Name, "::error::a b\n", `"::error::a b\n"`},
		{escape.Cell, "a=b", "a=b"},
		{escape.Cell, "=1+1", "'=1+1"},
		{escape.Cell, " @a", "' @a"},
		{escape.Cell, "\t-1", `\t-1`},
		{escape.Code, "<b>|", "`<b>|`"},
		{escape.Code, "a`b``c", "```a`b``c```"},
		{escape.Code, "`a", "`` `a ``"},
		{escape.Code, "", "`  `"},
		{escape.TableCode, "a|b\n", "`a\\|b\\n`"},
	}
	for _, test := range tests {
		if got := test.escape(test.in); got != test.want {
			t.Errorf("%q became %s, want %s", test.in, got, test.want)
		}
	}
}

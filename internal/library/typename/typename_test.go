package typename_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfreg/tfreg/internal/library/typename"
)

func TestValidate(t *testing.T) {
	t.Parallel()
	causes := map[string]string{
		"campus_room": "", "http": "", "Campus-Room2": "", "_room": "", "caf\u00e9": "", "cafe\u0301": "", "教室": "",
		"":            "cannot be empty",
		"2room":       "must start with a letter or an underscore, not '2'",
		"-room":       "must start with a letter or an underscore, not '-'",
		"campus room": "not ' '",
		"campus.room": "not '.'",
		"room\n":      `not '\n'`,
		"room\xff":    "can hold only",
	}
	for name, cause := range causes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			err := typename.Validate(name)
			if (err == nil) != (cause == "") || err != nil && !strings.Contains(err.Error(), cause) {
				t.Errorf("Validate(%q) = %v, want cause %q", name, err, cause)
			}
		})
	}
}

// Go's Unicode tables are newer than HCL's, so the two agree in full only on
// the older blocks. Beyond those, nothing that HCL accepts may be refused.
func TestValidateAgreesWithHCL(t *testing.T) {
	t.Parallel()
	const endOfCyrillic, byteOrderMark = 0x52f, 0xfeff
	for r := range rune(0x10000) {
		if r == byteOrderMark { // HCL's scanner skips a leading one.
			continue
		}
		for _, name := range []string{string(r) + "a", "a" + string(r)} {
			ours, theirs := typename.Validate(name) == nil, hclsyntax.ValidIdentifier(name)
			if ours != theirs && (theirs || r <= endOfCyrillic) {
				t.Errorf("%+q: valid is %t here and %t in HCL", name, ours, theirs)
			}
		}
	}
}

func TestNearest(t *testing.T) {
	t.Parallel()
	candidates := []string{"campus_room", "campus_gate", "campus_date", "campus_bike_rack", "id"}
	nearest := map[string]string{
		"campus_room":         "campus_room",
		"campus_rooms":        "campus_room",
		"campus_romo":         "campus_room",
		"CAMPUS_ROOM":         "campus_room",
		"campus_late":         "campus_date",
		"room":                "campus_room",
		"campus_bike":         "campus_bike_rack",
		"campus_room_booking": "campus_room",
		"campus":              "",
		"campus_library":      "",
		"of":                  "",
		"":                    "",
	}
	for name, want := range nearest {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got, ok := typename.Nearest(name, candidates); got != want || ok != (want != "") {
				t.Errorf("Nearest(%q) = %q, %t, want %q", name, got, ok, want)
			}
		})
	}
}

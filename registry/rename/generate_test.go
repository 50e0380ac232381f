package rename_test

import (
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the files of protocol 5 from those of protocol 6")

// The two protocols have the same messages as different Go types, so the code is
// written for protocol 6 and copied.
func TestProtocol5IsUpToDate(t *testing.T) {
	t.Parallel()
	toProtocol5 := strings.NewReplacer(
		"tfprotov6", "tfprotov5",
		"server6", "server5",
		"ValidateResourceConfig", "ValidateResourceTypeConfig",
		"ValidateDataResourceConfig", "ValidateDataSourceConfig",
	)
	for from, to := range map[string]string{"protocol6.go": "protocol5.go", "move6.go": "move5.go"} {
		source, err := os.ReadFile(from)
		if err != nil {
			t.Fatal(err)
		}
		want := "// Code generated from " + from + " by go test -update. DO NOT EDIT.\n\n" + toProtocol5.Replace(string(source))
		if *update {
			if err := os.WriteFile(to, []byte(want), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(to); err != nil || strings.ReplaceAll(string(got), "\r", "") != strings.ReplaceAll(want, "\r", "") {
			t.Errorf("%s is out of date; run go test ./registry/rename -run UpToDate -update", to)
		}
	}
}

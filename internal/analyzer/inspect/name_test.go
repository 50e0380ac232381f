package inspect_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
)

func TestProviderName(t *testing.T) {
	t.Parallel()
	for types, want := range map[string]string{
		`"campus_room": {}, "web_site": {}, "web_page": {}`: "campus",
		`"db_table": {}, "web_site": {}, "web_page": {}`:    "web",
		`"db_table": {}, "web_site": {}`:                    "campus",
	} {
		dir := newModule(t)
		main := strings.Replace(sdkMain, `"pNUMBER_room": {}`, types, 1)
		inv, err := inspect.Read(t.Context(), inspect.Options{Dir: dir, Overlay: map[string][]byte{filepath.Join(dir, "main.go"): []byte(main)}})
		if err != nil {
			t.Fatal(err)
		}
		if got := inv.Providers[0].Name; got != want {
			t.Errorf("with the types %s the provider is called %q, want %q", types, got, want)
		}
	}
}

package access

import (
	"path/filepath"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

const helpers = `
func unused(v any, d *Data)    {}
func first(d *Data, v any)     { d.Get("a") }
func second(v any, d *Data)    { d.Get("a") }
func middle(v any, d *Data)    { unused(v, d) }
func many(v any, all ...*Data) { all[0].Get("a") }
`

func TestOnlyAParameterThatLeadsToNoUseIsIgnored(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]bool{
		`print("d") // d`:                     true,
		`x, err := unused(m["a,b)"], d)`:      true,
		`keep(middle(T{1, 2}, d))`:            true,
		`first(nil, 0); unused(g(1, 2), d)`:   true,
		`d.Get("a")`:                          false,
		`second(nil, d)`:                      false,
		`unused(first(d, 0), nil)`:            false,
		`unused(nil, d); second(nil, d)`:      false,
		`second("unused(nil", d)`:             false,
		`second("\"unused(nil", d)`:           false,
		`second( /* unused(nil */ nil, d)`:    false,
		"second(`unused(nil`, d)":             false,
		"second(\nnil, d)":                    false,
		`unused(nil, d.Get("a"))`:             false,
		`unused(T{nil, d, nil}, nil)`:         false,
		`other.unused(nil, d)`:                false,
		"other.\nunused(nil, d)":              false,
		`many(nil, nil, d)`:                   false,
		`elsewhere(nil, d)`:                   false,
		`f(v, d); f(v, d); second(nil, d)`:    false,
		`unused := second; unused(nil, d)`:    false,
		`x := d; x.Get("a"); unused(nil, x) `: false,
	} {
		dir := t.TempDir()
		programs, err := load.Open(t.Context(), load.Config{Dir: dir, Overlay: map[string][]byte{
			filepath.Join(dir, "go.mod"): []byte("module p\n"),
			filepath.Join(dir, "p.go"):   []byte("package p\n" + helpers + "func f(v any, d *Data) {\n" + body + "\n}\n"),
		}})
		if err != nil {
			t.Fatal(err)
		}
		if got := new(Index).isIgnored(parameter{programs[0].Package("p").Lookup("f"), 1}, 0); got != want {
			t.Errorf("%s: ignored is %t", body, got)
		}
	}
}

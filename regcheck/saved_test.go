package regcheck_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/tfreg/tfreg/regcheck"
)

func TestReadReportReadsWhatJSONWrote(t *testing.T) {
	t.Parallel()
	want, err := regcheck.Analyze(t.Context(), regcheck.Options{
		Dir: "..", Patterns: []string{"examples/renamed", "initreg/testdata/duplicate", "docs"},
		Filter: regcheck.Filter{Kinds: []regcheck.Kind{"resource"}}, Details: []regcheck.Detail{regcheck.Deprecated},
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(want.Providers) != 2 || len(want.Findings) != 1 || len(want.Failures) != 1 {
		t.Fatalf("the report lacks a part: %+v", want)
	}
	saved, err := json.MarshalIndent(want, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(string(saved))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{string(saved), "\uFEFF" + strings.ReplaceAll(string(saved), "\n", "\r\n"), utf16} {
		got, err := regcheck.ReadReport(strings.NewReader(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("ReadReport: %v (-want +got):\n%s", err, diff)
		}
	}
}

func TestReadReportRefuses(t *testing.T) {
	t.Parallel()
	for cause, text := range map[string]string{
		"unexpected end":           "",
		"format_version is 2":      `{"format_version": 2}`,
		"no providers":             `{"format_version": 1}`,
		"no list of registrations": `{"format_version": 1, "providers": [{"total": 3}]}`,
		`unknown kind "x"`:         `{"format_version": 1, "providers": [{"registrations": [{"kind": "x", "sdk": "sdkv2"}]}]}`,
		`unknown sdk ""`:           `{"format_version": 1, "providers": [{"registrations": [{"kind": "action"}]}]}`,
	} {
		if _, err := regcheck.ReadReport(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("ReadReport returned %v, want %q", err, cause)
		}
	}
}

// The file was written by the first release, and is never written again.
func TestReportOfTheFirstReleaseOpens(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile(filepath.Join("testdata", "first-release.json"))
	if err != nil {
		t.Fatal(err)
	}
	saved, err := regcheck.ReadReport(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	again, err := json.Marshal(saved)
	var want, got any
	if err := errors.Join(err, json.Unmarshal(data, &want), json.Unmarshal(again, &got)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the report changed on the way (-saved +printed):\n%s", diff)
	}
}

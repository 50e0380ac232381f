package initreg_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	regcheck "github.com/tfreg/tfreg/internal/analyzer/cli"
	"github.com/tfreg/tfreg/internal/harness/tftest"
)

// duplicatePlaces are the two calls that register campus_room.
var duplicatePlaces = []string{"testdata/duplicate/hall.go:10", "testdata/duplicate/room.go:9"}

func TestValidateReportsDuplicate(t *testing.T) {
	t.Parallel()
	faulty := tftest.Build(t, "campus", "./testdata/duplicate")
	tftest.Each(t, func(t *testing.T, cli tftest.CLI) {
		t.Parallel()
		w := cli.Workspace(t, faulty)
		w.Write("main.tf", `resource "campus_room" "a" {}`)
		_, err := w.Run("validate")
		if err == nil {
			t.Fatal("validate passed")
		}
		t.Log(err)
		// Terraform wraps prose, but must leave each place on one line.
		prose := strings.Join(strings.Fields(err.Error()), " ")
		for _, want := range []string{`provider "campus"`, `resource "campus_room" is registered 2 times`} {
			if strings.Count(prose, want) != 1 {
				t.Errorf("want %q once", want)
			}
		}
		for _, want := range duplicatePlaces {
			if !strings.Contains(err.Error(), want+"\n") {
				t.Errorf("want %q", want)
			}
		}
	})
}

func TestRegcheckReportsTheSamePlaces(t *testing.T) {
	t.Parallel()
	var stdout, stderr bytes.Buffer
	if status := regcheck.Main([]string{"list", "--format", "json", "./testdata/duplicate"}, &stdout, &stderr); status != 1 {
		t.Fatalf("exit status %d, want 1\n%s", status, &stderr)
	}
	type position struct {
		File string
		Line int
	}
	var report struct {
		Findings []struct {
			Rule, Name string
			Position   position
			Related    []struct{ Position position }
		}
	}
	if err := json.Unmarshal(stdout.Bytes(), &report); err != nil {
		t.Fatal(err)
	}
	if len(report.Findings) != 1 || report.Findings[0].Rule != "duplicate" || report.Findings[0].Name != "campus_room" {
		t.Fatalf("findings = %+v, want the duplicate alone", report.Findings)
	}
	place := func(p position) string { return fmt.Sprintf("%s:%d", p.File, p.Line) }
	places := []string{place(report.Findings[0].Position)}
	for _, related := range report.Findings[0].Related {
		places = append(places, place(related.Position))
	}
	slices.Sort(places)
	if diff := cmp.Diff(duplicatePlaces, places); diff != "" {
		t.Errorf("places (-Terraform +regcheck):\n%s", diff)
	}
}

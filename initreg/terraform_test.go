package initreg_test

import (
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/tftest"
)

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
		for _, want := range []string{"testdata/duplicate/hall.go:10\n", "testdata/duplicate/room.go:9\n"} {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("want %q", want)
			}
		}
	})
}

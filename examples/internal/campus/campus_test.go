package campus_test

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/examples/internal/campus"
)

func TestConcurrentWritesAreAllKept(t *testing.T) {
	t.Parallel()
	client := campus.Client(filepath.Join(t.TempDir(), "campus.json"))
	var want []campus.Room
	var wg sync.WaitGroup
	for i := range 10 {
		room := campus.Room{Name: strconv.Itoa(i)}
		want = append(want, room)
		wg.Go(func() {
			err := errors.Join(campus.Open[campus.Room](client).Create(&room), campus.Open[campus.Gate](client).Put(&campus.Gate{Name: "north"}))
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	got, err := campus.Open[campus.Room](client).List()
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, rooms (-want +got):\n%s", err, diff)
	}
}

func TestForeignFileIsLeftAlone(t *testing.T) {
	t.Parallel()
	for _, content := range []string{"not JSON", "[]", `{"room": 1}`} {
		file := filepath.Join(t.TempDir(), "campus.json")
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		rooms := campus.Open[campus.Room](campus.Client(file))
		_, getErr := rooms.Get("lab")
		for _, err := range []error{getErr, rooms.Put(&campus.Room{Name: "lab"})} {
			if err == nil || !strings.Contains(err.Error(), file+" is not a campus file") {
				t.Errorf("%s: error = %v", content, err)
			}
		}
		if got, err := os.ReadFile(file); err != nil || string(got) != content {
			t.Errorf("%s became %s, error %v", content, got, err)
		}
	}
}

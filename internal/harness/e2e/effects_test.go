//go:build unix

package e2e_test

import (
	"archive/zip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/tools/txtar"
)

// serveNames points the tree at a module proxy that has only example.com/names,
// and returns the count of its requests.
func (tr *tree) serveNames() *atomic.Int64 {
	var requests atomic.Int64
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		files := txtar.Parse([]byte(names("example.com/names@v1.0.0", "downloaded"))).Files
		// The client reports whatever goes wrong with a write.
		switch strings.TrimPrefix(r.URL.Path, "/example.com/names/@v/v1.0.0") {
		case ".info":
			_, _ = w.Write([]byte(`{"Version": "v1.0.0"}`))
		case ".mod":
			_, _ = w.Write(files[0].Data)
		case ".zip":
			archive := zip.NewWriter(w)
			for _, file := range files {
				entry, _ := archive.Create(file.Name)
				_, _ = entry.Write(file.Data)
			}
			_ = archive.Close()
		default:
			http.NotFound(w, r)
		}
	}))
	tr.t.Cleanup(proxy.Close)
	tr.env = append(tr.env, "GOPROXY="+proxy.URL)
	return &requests
}

var analyses = [][]string{{"list"}, {"count"}, {"check", "--enable=all"}, {"diff", "HEAD"}}

// Every run in this package checks that nothing is written. Here the code tries hard to.
func TestRunsNoCode(t *testing.T) {
	t.Parallel()
	tr := newTree(t, "")
	tr.write(code(fmt.Sprintf(`import ("os"; "os/exec")
//go:generate touch generated
var _ = os.WriteFile("from-variable", nil, 0o644)
func init() {
	if err := os.WriteFile(%q, nil, 0o644); err != nil {
		panic(err)
	}
	os.Remove("main.go")
	os.MkdirTemp("", "")
	exec.Command("touch", "from-command").Run()
	Add("campus_gate")
}`, tr.path("from-init"))))
	tr.commit()
	tr.write("-- append provider/extra.go --\n// An uncommitted change.")
	tr.expect(lists("gate room"))
	for _, args := range analyses {
		if r := tr.run(args...); r.status != 0 {
			t.Errorf("%s: %s", args, r)
		}
	}
}

func TestDownloadsNothing(t *testing.T) {
	t.Parallel()
	for name, files := range map[string]string{
		"absent module":            "",
		"newer go line":            "-- go.mod --\nmodule " + module + "\ngo 1.99.0\n",
		"newer toolchain":          goMod("toolchain go1.99.0"),
		"newer go line in go.work": goWork("go 1.99.0\nuse ./p"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tr := newTree(t, files+usesNames)
			requests := tr.serveNames()
			tr.env = append(tr.env, "GOTOOLCHAIN=auto")
			tr.commit()
			tr.expect(notDownloaded)
			for _, args := range analyses {
				if r := tr.run(args...); r.status > 1 {
					t.Errorf("%s: %s", args, r)
				}
			}
			if n := requests.Load(); n > 0 {
				t.Errorf("the proxy got %d requests", n)
			}
		})
	}
}

func TestCureWorks(t *testing.T) {
	t.Parallel()
	// The proxy has no SDK, whose model needs no require line.
	tr := newTree(t, "-- go.mod --\nmodule "+module+"\ngo 1.25\n"+usesNames)
	requests := tr.serveNames()
	_, cure, _ := strings.Cut(tr.run().stderr, "fix: run: ")
	cure, _, _ = strings.Cut(cure, "\n")
	if cure != "go mod download example.com/names" {
		t.Fatalf("the cure is %q", cure)
	}
	tr.do("go", strings.Fields(cure)[1:]...)
	if requests.Load() == 0 {
		t.Error("the go command did not ask the proxy")
	}
	tr.expect(lists("downloaded room"))
}

// A stranger's pull request must not get other files printed in a CI log. Go refuses these too.
func TestEmbedsOnlyItsOwnFiles(t *testing.T) {
	t.Parallel()
	embeds := func(pattern string) string {
		return "-- ../private.txt --\ncampus_private\n" + code("import _ \"embed\"\n//go:embed "+pattern+"\nvar text string\nfunc init() { Add(text[:14]) }")
	}
	want := doubts("room", `^provider/extra\.go:\d: .*embed`)
	play(t, map[string]scenario{
		"parent folder": {files: embeds("../../private.txt"), want: want},
		"link":          {files: embeds("names.txt") + "-- link provider/names.txt -> ../../private.txt --", want: want},
		"linked folder": {files: embeds("up/private.txt") + "-- link provider/up -> ../.. --", want: want},
	})
}

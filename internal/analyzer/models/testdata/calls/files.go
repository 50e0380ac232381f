package calls

import (
	"embed"
	"errors"
	"flag"
	"io"
	"io/fs"
	"io/ioutil"
	"log"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"text/template"
	"time"
)

var (
	//go:embed files
	tree embed.FS
	//go:embed files/a.txt
	content string
	//go:embed files/*.json
	data []byte
)

func embedCalls() {
	show(content, data)
	sub, err := fs.Sub(tree, pick(".", "files", "files/sub", "none"))
	show(fs.Sub(tree, "../x"))
	show(err, fs.ValidPath(word()), fs.ErrClosed, fs.ErrExist, fs.ErrInvalid, fs.ErrPermission)
	for range 6 {
		name := pick("files/a.txt", "files/sub", "files/_hidden/e.txt", "files/sub/", "a.txt", "deep", "sub/deep/d.txt", "/x", "files")
		show(tree.ReadFile(name))
		show(fs.ReadFile(sub, name))
		direct, _ := tree.ReadDir(name)
		entries, err := fs.ReadDir(sub, name)
		show(len(direct), len(entries), err, errors.Is(err, fs.ErrNotExist))
		if info, err := fs.Stat(sub, name); err == nil {
			mode := info.Mode()
			show(info.Name(), info.Size(), info.IsDir(), info.ModTime().IsZero(), mode.String(), mode.IsDir(), mode.IsRegular(), mode.Perm())
		}
		if file, err := tree.Open(name); err == nil {
			show(io.ReadAll(file))
			show(file.Close())
		}
		show(fs.Glob(sub, pick("*", "*/*.txt", "files/*/*", "a.txt", "[", "*/s*/deep")))
	}
	stop, verdict := pick("sub", "a.txt", "deep", "b.tmpl", "none"), pick(fs.SkipDir, fs.SkipAll, io.EOF)
	show(fs.WalkDir(tree, pick(".", "files/sub", "files/a.txt", "none"), func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		} else if show(name, entry.IsDir(), entry.Type()); entry.Name() == stop {
			return verdict
		}
		return nil
	}))
}

type page struct {
	Base
	Tier   tier
	Tags   []string
	Pairs  []*Left
	Counts map[string]int
	Next   *page
	Any    any
}

func templateCalls() {
	p := page{Base{below(3), word()}, "ga", pick(nil, []string{"x", word()}), []*Left{{1, 2}}, map[string]int{"b": 1, "a": 2}, pick(nil, &page{}), pick[any](nil, 1.5)}
	funcs := template.FuncMap{
		"join": strings.Join, "upper": strings.ToUpper,
		"sum":   func(l *Left, more int) int { return l.Both + l.Left + more },
		"label": func(t tier) (string, error) { return typed(t), nil },
	}
	source := ""
	for range 4 {
		source += pick("{{.Name}}", "{{if .Next}}next{{else}}last{{end}}", "{{range $i, $t := .Tags}}{{$i}}={{$t | upper}} {{end}}", `{{join .Tags ", "}}`,
			"{{range .Pairs}}{{sum . 4}}{{end}}", "{{range $k, $v := .Counts}}{{$k}}{{$v}}{{end}}{{.Counts.none}}", `{{printf "%03d" .ID}} {{- " " -}} {{len .Tags}}`,
			"{{label .Tier}}", "{{.Any}}{{.Tags}}", `{{if eq .Tier "ga"}}ga{{end}}`, "{{bad}}", "{{end}}")
	}
	var out strings.Builder
	t, err := template.New("page").Funcs(funcs).Option(pick("missingkey=zero", "missingkey=default")).Parse(source)
	if show(source, err); err == nil {
		template.Must(t.New("other").Delims("[[", "]]").Parse(`[[template "page" .]]!`))
		show(t.Name(), t.Execute(&out, p), t.ExecuteTemplate(&out, "other", &p), out.String())
	}
	show(template.Must(template.ParseFS(tree, "files/sub/*.tmpl")).Execute(&out, p), out.String())
	_, err = template.New("").ParseFS(tree, pick("files/sub/c.tmpl", "none"))
	show(err)
}

// flags counts the runs, because the process may define each flag only once.
var flags int

func processCalls() {
	showPanic(func() { log.Panic(word()) })
	showPanic(func() { log.Panicf("%s", word()) })
	showPanic(func() { log.Panicln(word()) })
	const variable = "TFREG_MODELS_TEST"
	show(os.Setenv(variable, word()), os.Getenv(variable), os.ExpandEnv("a${"+variable+"}b"), os.Expand("$a", strings.ToUpper))
	show(os.Unsetenv(variable), runtime.GOOS, runtime.GOARCH, os.ErrExist, os.ErrPermission)
	show(os.LookupEnv(variable))
	show(syscall.Setenv(variable, word()), os.Getenv(variable), syscall.Unsetenv(variable))
	show(syscall.Getenv(variable))
	show(os.UserHomeDir())
	name := pick("no-such-file", "/no/such/file", "")
	for _, err := range []error{
		errorOf(os.Open(name)), errorOf(os.OpenFile(name, os.O_RDONLY, 0)), errorOf(os.ReadFile(name)), errorOf(os.ReadDir(name)),
		errorOf(os.Stat(name)), errorOf(os.Lstat(name)), errorOf(ioutil.ReadFile(name)), errorOf(ioutil.ReadDir(name)), errOwn, nil,
	} {
		show(err, os.IsNotExist(err), os.IsExist(err), os.IsPermission(err), errors.Is(err, os.ErrNotExist), errors.Is(err, syscall.ENOENT), err == fs.ErrNotExist)
	}

	flags++
	id := func(kind string) string { return kind + strconv.Itoa(flags) }
	var (
		b   bool
		d   time.Duration
		f   float64
		i   int
		i64 int64
		s   string
		u   uint
	)
	set := flag.NewFlagSet("own", flag.ContinueOnError)
	set.BoolVar(&b, "b", true, "")
	set.DurationVar(&d, "d", time.Second, "")
	set.Float64Var(&f, "f", 0.5, "")
	set.IntVar(&i, "i", 1, "")
	set.Int64Var(&i64, "i64", 2, "")
	set.StringVar(&s, "s", "default", "usage")
	set.UintVar(&u, "u", 3, "")
	set.Var(set.Lookup("s").Value, "alias", "")
	show(*set.Bool("B", true, ""), *set.Duration("D", 1, ""), *set.Float64("F", 1, ""), *set.Int("I", 1, ""), *set.Int64("I64", 1, ""), *set.String("S", "s", ""), *set.Uint("U", 1, ""))
	show(set.Parsed(), set.Parse(nil), set.Parsed(), set.Args(), set.NArg(), set.Arg(0), set.Lookup("none") == nil)
	for range 8 {
		show(set.Set(pick("b", "d", "f", "i", "i64", "alias", "u", "none"), pick("false", "1", "0x10", "-1", "2m", "99999999999999999999")))
		show(b, d, f, i, i64, s, u, set.Lookup("d").DefValue, set.Lookup("f").Value.String(), set.Lookup("s").Usage)
	}
	flag.BoolVar(&b, id("b"), false, "")
	flag.DurationVar(&d, id("d"), 0, "")
	flag.Float64Var(&f, id("f"), 0, "")
	flag.IntVar(&i, id("i"), 0, "")
	flag.Int64Var(&i64, id("j"), 0, "")
	flag.StringVar(&s, id("s"), "", "")
	flag.UintVar(&u, id("u"), 0, "")
	flag.Var(set.Lookup("i").Value, id("v"), "")
	show(*flag.Bool(id("B"), true, ""), *flag.Duration(id("D"), 1, ""), *flag.Float64(id("F"), 1, ""), *flag.Int(id("I"), 1, ""))
	show(*flag.Int64(id("J"), 1, ""), *flag.String(id("S"), "s", ""), *flag.Uint(id("U"), 1, ""))
	set.VisitAll(func(f *flag.Flag) { show(f.Name) })
	flag.VisitAll(func(f *flag.Flag) {
		if f.Name == id("s") {
			show(f.Value.Set("visited"))
		}
	})
	flag.Parse()
	show(flag.Lookup(id("b")).Value.Set("true"), flag.Set(id("v"), "7"), flag.Parsed(), flag.Args(), flag.NArg(), flag.Arg(0))
	show(b, d, f, i, i64, s, u)
}

func errorOf[T any](_ T, err error) error { return err }

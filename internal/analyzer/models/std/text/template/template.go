package template

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
)

type FuncMap map[string]any

// A set is what associated templates have been given. The real package gets all of it for each use.
type set struct {
	sources []source
	funcs   FuncMap
	options []string
}

type source struct{ name, left, right, text string }

// check returns the error of parsing the sources.
func check(s *set) error { panic("native") }

func execute(s *set, name string, data any) (string, error) { panic("native") }

type Template struct {
	name, left, right string
	set               *set
}

func New(name string) *Template { return &Template{name: name, set: &set{funcs: FuncMap{}}} }

func Must(t *Template, err error) *Template {
	if err != nil {
		panic(err)
	}
	return t
}

func (t *Template) Name() string              { return t.name }
func (t *Template) New(name string) *Template { return &Template{name, t.left, t.right, t.set} }

func (t *Template) Delims(left, right string) *Template {
	t.left, t.right = left, right
	return t
}

func (t *Template) Funcs(funcs FuncMap) *Template {
	maps.Copy(t.set.funcs, funcs)
	return t
}

func (t *Template) Option(options ...string) *Template {
	t.set.options = append(t.set.options, options...)
	return t
}

func (t *Template) Parse(text string) (*Template, error) {
	added := source{t.name, t.left, t.right, text}
	if err := check(&set{sources: []source{added}, funcs: t.set.funcs}); err != nil {
		return nil, err
	}
	t.set.sources = append(t.set.sources, added)
	return t, nil
}

func ParseFS(fsys fs.FS, patterns ...string) (*Template, error) { return parseFS(nil, fsys, patterns) }

func (t *Template) ParseFS(fsys fs.FS, patterns ...string) (*Template, error) {
	return parseFS(t, fsys, patterns)
}

// parseFS adds a template for each file. Without t, the first one is the result.
func parseFS(t *Template, fsys fs.FS, patterns []string) (*Template, error) {
	for _, pattern := range patterns {
		names, err := fs.Glob(fsys, pattern)
		if err == nil && len(names) == 0 {
			err = fmt.Errorf("template: pattern matches no files: %#q", pattern)
		}
		for i := 0; err == nil && i < len(names); i++ {
			if t == nil {
				t = New(path.Base(names[i]))
			}
			var content []byte
			if content, err = fs.ReadFile(fsys, names[i]); err == nil {
				_, err = t.New(path.Base(names[i])).Parse(string(content))
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *Template) Execute(w io.Writer, data any) error { return t.ExecuteTemplate(w, t.name, data) }

func (t *Template) ExecuteTemplate(w io.Writer, name string, data any) error {
	text, err := execute(t.set, name, data)
	if _, writeErr := w.Write([]byte(text)); writeErr != nil {
		return writeErr
	}
	return err
}

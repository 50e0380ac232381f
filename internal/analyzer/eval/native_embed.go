package eval

import (
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval/host"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// embedded returns the content of a //go:embed variable of a type.
func (m *Machine) embedded(decl *load.Decl, t *Type) Value {
	pkg := decl.File.Package
	list := func() ([]string, error) { return pkg.EmbeddedFiles(decl.Embeds) }
	if t.Is("embed", "FS") {
		files := m.zero(t, 0).(*Struct)
		files.field(0).value = Host{host.NewFiles(list, pkg.Embedded)}
		return files
	}
	// A pattern is usually the file's name, which spares a search.
	content, err := pkg.Embedded(decl.Embeds[0])
	if err != nil {
		if names, _ := list(); len(names) == 1 {
			content, err = pkg.Embedded(names[0])
		}
	}
	switch {
	case err != nil:
		return unknown(m.unmodelled("the embedded content of " + strings.Join(decl.Embeds, " ")))
	case len(content) > maxValue:
		return unknown(m.tooLarge())
	}
	m.spend(len(content))
	return m.convert(String(string(content)), t)
}

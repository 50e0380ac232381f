package load

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/build"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// settings are the go command's settings that decide which source a build has.
// They are read without running it, so that a checkout can be read where there is none.
type settings struct {
	goos, goarch string
	cgo          bool
	// goWork is GOWORK: a path, "off", or empty.
	goWork string
	// modCache is the module cache's folder, or empty if there is no home for it.
	modCache string

	// These come from GOFLAGS.
	tags, impliedTags []string
	modFile, overlay  string
	ignoreVendor      bool
	writableCache     bool
	// linkerValues has what -ldflags -X gives each variable, by "path.name".
	linkerValues map[string]string
}

// readSettings takes each setting from the environment, or else from the file that "go env -w" writes.
func readSettings() settings {
	saved := savedSettings()
	get := func(name string) string { return cmp.Or(os.Getenv(name), saved[name]) }
	s := settings{
		goos:     cmp.Or(get("GOOS"), runtime.GOOS),
		goarch:   cmp.Or(get("GOARCH"), runtime.GOARCH),
		goWork:   get("GOWORK"),
		modCache: get("GOMODCACHE"),
	}
	if goPath := filepath.SplitList(cmp.Or(get("GOPATH"), build.Default.GOPATH)); s.modCache == "" && len(goPath) > 0 {
		s.modCache = filepath.Join(goPath[0], "pkg", "mod")
	}
	if enabled := get("CGO_ENABLED"); enabled != "" {
		s.cgo = enabled == "1"
	} else if s.goos == runtime.GOOS && s.goarch == runtime.GOARCH {
		s.cgo = get("CC") != "" || hasCCompiler()
	}
	for _, match := range flagPattern.FindAllStringSubmatch(get("GOFLAGS"), -1) {
		name, value, _ := strings.Cut(strings.TrimLeft(match[1]+match[2]+match[3], "-"), "=")
		s.setFlag(name, value)
	}
	return s
}

// flagPattern matches one flag of GOFLAGS, which may be quoted as a whole.
var flagPattern = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)

// linkerValuePattern matches the linker's flag -X and its argument.
var linkerValuePattern = regexp.MustCompile(`(?:^|[\s=])--?X[=\s]+(?:` + flagPattern.String() + `)`)

func (s *settings) setFlag(name, value string) {
	isOn := value == "" || value == "true" || value == "1"
	switch name {
	case "tags":
		s.tags = strings.Fields(strings.ReplaceAll(value, ",", " "))
	case "race", "msan", "asan":
		if isOn {
			s.impliedTags = append(s.impliedTags, name)
		}
	case "ldflags":
		s.linkerValues = map[string]string{}
		for _, match := range linkerValuePattern.FindAllStringSubmatch(value, -1) {
			variable, text, _ := strings.Cut(match[1]+match[2]+match[3], "=")
			s.linkerValues[variable] = text
		}
	case "modfile":
		s.modFile = value
	case "overlay":
		s.overlay = value
	case "mod":
		s.ignoreVendor = value == "mod" || value == "readonly"
	case "modcacherw":
		s.writableCache = isOn
	}
}

// withOverlay applies the file that -overlay names. Paths are relative to dir.
func (s settings) withOverlay(tree filetree.Tree, dir string) (filetree.Tree, error) {
	if s.overlay == "" {
		return tree, nil
	}
	var overlay struct{ Replace map[string]string }
	data, err := tree.ReadFile(resolve(tree, dir, s.overlay))
	if err == nil {
		err = json.Unmarshal(data, &overlay)
	}
	files := map[string][]byte{}
	for path, source := range overlay.Replace {
		path = filepath.Join(resolve(tree, dir, filepath.Dir(path)), filepath.Base(path))
		if files[path] = nil; source != "" && err == nil {
			files[path], err = tree.ReadFile(resolve(tree, dir, source))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("-overlay=%s in GOFLAGS: %w", s.overlay, err)
	}
	return filetree.Overlay(tree, files), nil
}

// savedSettings reads the file that "go env -w" writes. As for the go command, it need not exist.
func savedSettings() map[string]string {
	path := os.Getenv("GOENV")
	if dir, err := os.UserConfigDir(); path == "" && err == nil {
		path = filepath.Join(dir, "go", "env")
	}
	if path == "off" {
		return nil
	}
	data, _ := os.ReadFile(path)
	saved := map[string]string{}
	for line := range strings.Lines(string(data)) {
		if name, value, ok := strings.Cut(line, "="); ok {
			saved[name] = strings.TrimSpace(value)
		}
	}
	return saved
}

// hasCCompiler reports whether the platform's usual C compiler is on PATH. Without it, the go command turns cgo off.
func hasCCompiler() bool {
	compiler := "gcc"
	if slices.Contains([]string{"darwin", "ios", "freebsd", "openbsd"}, runtime.GOOS) {
		compiler = "clang"
	}
	_, err := exec.LookPath(compiler)
	return err == nil
}

// buildContext picks files as the newer of regcheck's Go and goVersion would.
// As on the go command's own line, tags replace those of GOFLAGS.
func (s settings) buildContext(tags []string, goVersion string) build.Context {
	if len(tags) == 0 {
		tags = s.tags
	}
	ctx := build.Default
	ctx.GOOS, ctx.GOARCH, ctx.CgoEnabled, ctx.BuildTags = s.goos, s.goarch, s.cgo, slices.Concat(tags, s.impliedTags)
	ctx.ReleaseTags = slices.Clone(ctx.ReleaseTags)
	for minor := len(ctx.ReleaseTags) + 1; minor < 1000 && version.Compare(fmt.Sprintf("go1.%d", minor), goVersion) <= 0; minor++ {
		ctx.ReleaseTags = append(ctx.ReleaseTags, fmt.Sprintf("go1.%d", minor))
	}
	return ctx
}

// Platform returns the operating system and architecture whose files are read.
func (p *Program) Platform() (goos, goarch string) { return p.build.GOOS, p.build.GOARCH }

// LinkerValue returns the string that -ldflags -X, in GOFLAGS, gives a package's variable.
func (p *Program) LinkerValue(pkg *Package, name string) (value string, isSet bool) {
	if len(p.outside.settings.linkerValues) == 0 {
		return "", false
	}
	prefix := pkg.Path
	if pkg.Name == "main" {
		prefix = "main"
	}
	value, isSet = p.outside.settings.linkerValues[prefix+"."+name]
	return value, isSet
}

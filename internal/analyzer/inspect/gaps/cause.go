package gaps

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
)

// maxMessage is how much of the provider's own message is quoted.
const maxMessage = 200

// Download starts the cure for a module that is absent. The module's path follows.
const Download = "run: go mod download "

func plainerCode(what string) string {
	return "make the " + what + " depend only on constants and on the provider's own code"
}

// Cause says why a list is unknown, and what to do about it.
func Cause(prog source.Program, cause *eval.Cause) (reason, cure string) {
	return CauseOf("list", prog, cause)
}

// CauseOf is Cause for anything. what is its noun.
func CauseOf(what string, prog source.Program, cause *eval.Cause) (reason, cure string) {
	switch cause.Why {
	case eval.Outside:
		return outside(what, prog, cause)
	case eval.Aborted:
		return "the provider would stop here as it starts" + strings.TrimSuffix(": "+LastWords(cause), ": "),
			"fix the fault; if the provider needs a variable to start, give it with --env"
	case eval.Undeclared:
		return fmt.Sprintf("it depends on %s, which is not declared", cause.Subject),
			"make the package compile; if the code is generated, run go generate"
	case eval.Exhausted:
		return cause.Subject + ", which is regcheck's limit", "look here for a loop or a recursion that does not end"
	default:
		return fmt.Sprintf("it depends on %s, which regcheck cannot follow", cause.Subject), plainerCode(what)
	}
}

// LastWords returns the message of an abort as one short line.
func LastWords(abort *eval.Cause) string {
	message := strings.ReplaceAll(abort.Subject, "\n", "; ")
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage], "") + "..."
	}
	return message
}

func outside(what string, prog source.Program, cause *eval.Cause) (reason, cure string) {
	name := prog.PackageName(cause.Package) + "." + cause.Subject
	mod := prog.ModuleOf(cause.Package)
	switch pkg := prog.Package(cause.Package); {
	case prog.IsStandard(cause.Package) || prog.IsModel(cause.Package) || sdks.IsLibrary(cause.Package):
		return fmt.Sprintf("it depends on %s, which regcheck has no model of", name), plainerCode(what)
	case pkg != nil && pkg.Err != nil:
		return fmt.Sprintf("it depends on %s, whose package cannot be read: %v", name, pkg.Err),
			"repair the package, or download it again"
	case pkg != nil:
		return fmt.Sprintf("it depends on %s, which package %s does not declare in this build", name, cause.Package),
			"check the module's version, and the build tags"
	case mod == nil:
		return fmt.Sprintf("it depends on %s, and go.mod names no module that has %s", name, cause.Package),
			"run: go get " + shellWord(cause.Package)
	case !mod.Local && mod.Replacement != "":
		return fmt.Sprintf("it depends on %s, and %s, the folder that replaces module %s, has no go.mod", name, mod.Replacement, mod.Path),
			"check out that folder, or remove the replace line"
	case prog.LocateError(mod) != nil:
		return fmt.Sprintf("it depends on %s, and module %s cannot be located: %v", name, mod.Path, prog.LocateError(mod)),
			"put a Go that can build the provider on PATH, or run: go mod vendor"
	case mod.Local:
		return fmt.Sprintf("it depends on %s, and package %s has no Go files in this build", name, cause.Package),
			"restore or generate the package, or give its build tags with --tags"
	}
	return fmt.Sprintf("it depends on %s, and the source of module %s is not on this machine", name, mod.Path),
		Download + shellWord(mod.Path)
}

// absentModule returns the source of the dependency whose absence is a cause, or "".
func absentModule(prog source.Program, cause *eval.Cause) string {
	if cause.Why != eval.Outside || sdks.IsLibrary(cause.Package) || prog.Package(cause.Package) != nil {
		return ""
	}
	if mod := prog.ModuleOf(cause.Package); mod != nil && !mod.Local {
		return mod.Source()
	}
	return ""
}

// shellWord quotes a path that is not plainly safe in a command.
func shellWord(importPath string) string {
	if module.CheckImportPath(importPath) == nil {
		return importPath
	}
	return "'" + strings.ReplaceAll(strings.Trim(strconv.Quote(importPath), `"`), "'", `'\''`) + "'"
}

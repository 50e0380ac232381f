package gaps

import (
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
)

// maxMessage is how much of the provider's own message is quoted.
const maxMessage = 200

const plainerCode = "make the list depend only on constants and on the provider's own code"

// Cause says why something is unknown, and what to do about it.
func Cause(prog source.Program, cause *eval.Cause) (reason, cure string) {
	switch cause.Why {
	case eval.Outside:
		return outside(prog, cause)
	case eval.Aborted:
		message := strings.ReplaceAll(cause.Subject, "\n", "; ")
		if len(message) > maxMessage {
			message = strings.ToValidUTF8(message[:maxMessage], "") + "..."
		}
		return "the provider would stop here as it starts" + strings.TrimSuffix(": "+message, ": "),
			"fix the fault; if the provider needs a variable to start, give it with --env"
	case eval.Undeclared:
		return "it depends on " + cause.Subject + ", which is not declared", "make the package compile; if the code is generated, run go generate"
	case eval.Exhausted:
		return cause.Subject + ", which is regcheck's limit", "look here for a loop or a recursion that does not end"
	default:
		return "it depends on " + cause.Subject + ", which regcheck cannot follow", plainerCode
	}
}

func outside(prog source.Program, cause *eval.Cause) (reason, cure string) {
	name := "it depends on " + prog.PackageName(cause.Package) + "." + cause.Subject
	mod := prog.ModuleOf(cause.Package)
	switch pkg := prog.Package(cause.Package); {
	case prog.IsStandard(cause.Package) || prog.IsModel(cause.Package) || sdks.IsLibrary(cause.Package):
		return name + ", which regcheck has no model of", plainerCode
	case pkg != nil && pkg.Err != nil:
		return name + ", whose package cannot be read: " + pkg.Err.Error(), "repair the package, or download it again"
	case pkg != nil:
		return name + ", which package " + cause.Package + " does not declare in this build", "check the module's version, and the build tags"
	case mod == nil:
		return name + ", and go.mod names no module that has " + cause.Package, "run: go get " + shellWord(cause.Package)
	case !mod.Local && mod.Replacement != "":
		return name + ", and " + mod.Replacement + ", the folder that replaces module " + mod.Path + ", has no go.mod", "check out that folder, or remove the replace line"
	case prog.LocateError(mod) != nil:
		return name + ", and module " + mod.Path + " cannot be located: " + prog.LocateError(mod).Error(), "put a Go that can build the provider on PATH, or run: go mod vendor"
	case mod.Local:
		return name + ", and package " + cause.Package + " has no Go files in this build", "restore or generate the package, or give its build tags with --tags"
	}
	return name + ", and the source of module " + mod.Path + " is not on this machine", "run: go mod download " + shellWord(mod.Path)
}

// shellWord quotes a path that is not plainly safe in a command.
func shellWord(importPath string) string {
	if module.CheckImportPath(importPath) == nil {
		return importPath
	}
	return "'" + strings.ReplaceAll(strings.Trim(strconv.Quote(importPath), `"`), "'", `'\''`) + "'"
}

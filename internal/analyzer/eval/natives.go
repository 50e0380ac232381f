package eval

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"maps"
	"reflect"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval/host"
)

// natives implement the functions that the models of the standard library and
// package intrinsic mark as native, by "path.Func" or "path.Type.Method".
var natives = map[string]Native{}

func init() {
	for _, table := range []map[string]Native{intrinsics, osNatives, fmtNatives, sortNatives, reflectNatives, jsonNatives, templateNatives} {
		maps.Copy(natives, table)
	}
	for importPath, names := range host.Library {
		for name, v := range names {
			if fn := reflect.ValueOf(v); fn.Kind() == reflect.Func && (strings.Contains(name, ".") || !ast.IsExported(name)) {
				natives[importPath+"."+name] = hostFunction(fn, name)
			}
		}
	}
}

var intrinsics = map[string]Native{
	"regcheck/intrinsic.Abort": func(m *Machine, args []Value) Value {
		return m.exit(strings.TrimSpace(textOf(args[0])))
	},
	"regcheck/intrinsic.Unknown": func(m *Machine, args []Value) Value {
		return unknown(m.unmodelled(textOf(args[0])))
	},
	"regcheck/intrinsic.IsKnown":     func(_ *Machine, args []Value) Value { return Bool(!isUnknown(args[0])) },
	"regcheck/intrinsic.UnknownFrom": func(m *Machine, args []Value) Value { return unknown(m.CauseOf(args[0])) },
	"regcheck/intrinsic.Ending":      func(_ *Machine, args []Value) Value { return String(endingOf(args[0])) },
	"regcheck/intrinsic.Finish": func(m *Machine, args []Value) Value {
		m.scan(args[0])
		return args[0]
	},
	"regcheck/intrinsic.Append": func(m *Machine, args []Value) Value {
		text, isScalar := args[0].(Scalar)
		more, known := AsString(args[1])
		if !isScalar || !known {
			return unknown(m.CauseOf(args...))
		}
		// Package constant joins the two only when the result is read.
		m.spend(len(more) + cellSize)
		return Scalar{constant.BinaryOp(text.constant(), token.ADD, constant.MakeString(more)), stringType}
	},
	"regcheck/intrinsic.Escape": func(m *Machine, args []Value) Value {
		m.escape(args[0], m.unmodelled(textOf(args[1])))
		return Tuple{}
	},
	"regcheck/intrinsic.Unfollowed": func(m *Machine, args []Value) Value {
		m.unfollowed(m.unmodelled(textOf(args[0])))
		return Tuple{}
	},
	"regcheck/intrinsic.Member": func(m *Machine, args []Value) Value {
		if member := m.Member(args[0], textOf(args[1])); member != nil {
			return member
		}
		return unknown(m.unmodelled("a value without the member " + textOf(args[1])))
	},
	"regcheck/intrinsic.ModuleIsAtLeast": func(m *Machine, args []Value) Value {
		module, _ := AsString(args[0])
		version, _ := AsString(args[1])
		return Bool(!m.prog.IsOlder(module, version))
	},
	"regcheck/intrinsic.Platform": func(m *Machine, _ []Value) Value {
		goos, goarch := m.prog.Platform()
		return Tuple{String(goos), String(goarch)}
	},
}

// textOf returns a string that a model passes, or nothing if it is unknown.
func textOf(v Value) string {
	text, _ := AsString(v)
	return text
}

var osNatives = map[string]Native{
	"os.LookupEnv": (*Machine).lookupEnv,
	"os.Setenv":    (*Machine).setenv,
	"os.Clearenv": func(m *Machine, _ []Value) Value {
		for name := range m.env {
			m.setenv([]Value{String(name), Nil{}})
		}
		return Tuple{}
	},
	"os.Unsetenv": func(m *Machine, args []Value) Value { return m.setenv([]Value{args[0], Nil{}}) },
}

// noteOutsideEffects makes the environment unknown if a dependency that has run for
// an effect may have set a variable. Only source that is at hand can show that.
func (m *Machine) noteOutsideEffects() {
	for _, cause := range m.outsideEffects {
		if m.envUnknown == nil && m.prog.MaySetEnvironment(cause.Package) {
			m.envUnknown = cause
		}
	}
	m.outsideEffects = nil
}

func (m *Machine) lookupEnv(args []Value) Value {
	m.noteOutsideEffects()
	name, known := AsString(args[0])
	if cause := m.envUnknown; cause != nil || !known && len(m.env) > 0 {
		return unknown(cmp.Or(cause, m.CauseOf(args[0])))
	}
	if cause := m.cfg.EnvProbe.causeFor(name, m.cfg.Env); cause != nil {
		return Tuple{unknown(cause), unknown(cause)}
	}
	if known {
		m.EnvRead[name] = true
	}
	value, set := m.env[name]
	return Tuple{m.fromHost(value), Bool(set)}
}

// setenv sets a variable or, given nil, unsets it.
func (m *Machine) setenv(args []Value) Value {
	name, nameKnown := AsString(args[0])
	value, valueKnown := AsString(args[1])
	m.initializing.noteWrite(0) // The environment is older than any variable.
	switch {
	case m.cond.cause != nil || !nameKnown || !valueKnown && !isNil(args[1]):
		m.envUnknown = cmp.Or(m.cond.cause, m.CauseOf(args...))
	case valueKnown:
		m.env[name] = value
	default:
		delete(m.env, name)
	}
	return Nil{}
}

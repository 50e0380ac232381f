package access

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
)

// A handle is a value through which code reads or writes what a schema describes.
type handle struct {
	class class
	// field is the field in which a holder has its data.
	field string
}

type class uint8

const (
	none class = iota
	// data is SDKv2's ResourceData or ResourceDiff, and holder is a struct with one in a field.
	data
	holder
	// message is a request or a response of the framework.
	message
	// object is the plan, the state, the configuration or the result in a message, and identity its identity.
	object
	identity
	// replacements is the field RequiresReplace of a message.
	replacements
)

// member returns the handle that a field of h is, if any.
func (h handle) member(name string) handle {
	switch {
	case h.class == holder && name == h.field:
		return handle{class: data}
	case h.class == message && slices.Contains([]string{"Plan", "State", "Config", "Result"}, name):
		return handle{class: object}
	case h.class == message && name == "Identity":
		return handle{class: identity}
	case h.class == message && name == requiresReplace:
		return handle{class: replacements}
	}
	return handle{}
}

// A summary is what a function does with the handles that it is given.
type summary struct {
	uses  []*use
	calls []onward
	// isSpecific says that it depends on the function's receiver, captured variables or other arguments.
	isSpecific bool
}

// An onward is a call that passes a handle on.
type onward struct {
	*summary
	way
}

// A use is a key or a model that some code takes to fit the schema.
type use struct {
	site
	// method is the name of what is called.
	method     string
	isIdentity bool
	// isTolerant says that the code is written to do without the key.
	isTolerant bool
	// A model is of the whole schema, unless it is of an attribute, or of what a field of another model holds.
	attribute string
	owner     *eval.Type
	field     string
	way
}

// onlyReads reports whether a use is one of SDKv2's that give a zero value for a missing key.
func (u use) onlyReads() bool {
	return u.key != "" && u.method != "GetAttribute" && (strings.HasPrefix(u.method, "Get") || strings.HasPrefix(u.method, "Has"))
}

// A site is where a key is written, or where a model is converted.
type site struct {
	node  ast.Node
	key   string
	model *eval.Type
	// inner has the further names of a framework path whose first is key, joined with dots.
	inner string
}

// keyMethods has the methods of ResourceData and ResourceDiff whose arguments are keys: all of them, or else the first.
var keyMethods = map[string]bool{
	"Get": false, "GetOk": false, "GetOkExists": false, "GetChange": false, "Set": false,
	"HasChange": false, "HasChangeExcept": false, "HasChanges": true, "HasChangesExcept": true,
	"SetNew": false, "SetNewComputed": false, "ForceNew": false, "Clear": false, "NewValueKnown": false,
}

// call notes a call that uses a handle, or follows one that passes a handle on.
func (w *walker) call(e *ast.CallExpr) {
	w.m.Work(0)
	if method, ok := e.Fun.(*ast.SelectorExpr); ok {
		switch h := w.handleOf(method.X); h.class {
		case data:
			w.dataCall(method.Sel.Name, e.Args)
			return
		case object, identity:
			w.objectCall(method.Sel.Name, e, h.class == identity)
			return
		case replacements:
			if method.Sel.Name == "Append" {
				w.noteReplacements(e)
			}
			return
		case none:
			w.conversion(method, e)
		}
	}
	if name, ok := e.Fun.(*ast.Ident); ok {
		if l := w.locals.find(name.Name); l != nil && l.reread != nil {
			l.reread(w.factsOfAll(e.Args))
			return
		}
	}
	if !slices.ContainsFunc(e.Args, func(arg ast.Expr) bool { return w.handleOf(arg).class != none }) {
		return
	}
	if w.isFunction(w.locals, e.Fun, sdks.Framework+"resource", "ImportStatePassthroughID") && len(e.Args) > 1 {
		w.notePath("ImportStatePassthroughID", e.Args[1], false)
	} else if fn := w.callee(w.locals, e.Fun); fn != nil {
		called := w.summarize(fn, handle{}, w.factsOfAll(e.Args))
		w.isSpecific = w.isSpecific || called != nil && called.isSpecific && fn.Receiver() != nil
		w.follow(called, w.reach)
	}
}

func (w *walker) factsOfAll(args []ast.Expr) []facts {
	all := make([]facts, len(args))
	for i, arg := range args {
		all[i] = w.factsOf(arg)
	}
	return all
}

func (w *walker) follow(s *summary, r reach) {
	if s != nil && r != switched {
		w.calls = append(w.calls, onward{s, way{r, w.guards}})
	}
}

// hold follows data that is put into a field of a struct. Any method of the struct may then run.
func (w *walker) hold(t *eval.Type, field string) {
	if t != nil && t.Decl != nil {
		for _, method := range t.Decl.File.Package.Methods(t.Name) {
			if len(method.Find(field)) > 0 {
				w.follow(w.summarize(w.m.MethodOf(t, method.Name()), handle{holder, field}, nil), max(w.reach, sometimes))
			}
		}
	}
}

func (w *walker) dataCall(method string, args []ast.Expr) {
	takesMany, takesKey := keyMethods[method]
	if method == "Set" && len(args) == 2 {
		defer w.noteNestedKeys(args[0], args[1])
	}
	if !takesMany {
		args = args[:min(len(args), 1)]
	}
	for _, arg := range args {
		if takesKey {
			w.noteKey(use{method: method}, arg)
		}
	}
}

func (w *walker) objectCall(method string, e *ast.CallExpr, isIdentity bool) {
	switch {
	case len(e.Args) < 2:
	case method == "GetAttribute" || method == "SetAttribute":
		w.notePath(method, e.Args[1], isIdentity)
		if root, ok := e.Args[1].(*ast.CallExpr); ok && len(e.Args) == 3 && w.isFunction(w.locals, root.Fun, sdks.Framework+"path", "Root") {
			if name, _ := w.keyOfPath(root); name != "" {
				w.noteModel(use{method: method, isIdentity: isIdentity, attribute: name}, e, e.Args[2])
			}
		}
	case method == "Get" || method == "Set":
		w.noteModel(use{method: method, isIdentity: isIdentity}, e, e.Args[1])
	}
}

// conversion notes a call such as plan.Door.As(ctx, &door, options).
func (w *walker) conversion(method *ast.SelectorExpr, e *ast.CallExpr) {
	field, isField := method.X.(*ast.SelectorExpr)
	if name := method.Sel.Name; !isField || len(e.Args) != 3 || name != "As" && name != "ElementsAs" {
		return
	}
	if owner := w.typeOf(w.locals, field.X); owner != nil {
		w.noteModel(use{method: method.Sel.Name, owner: owner, field: field.Sel.Name}, e, e.Args[1])
	}
}

// noteModel notes the type of the value that a call converts, if that is known.
func (w *walker) noteModel(u use, call *ast.CallExpr, value ast.Expr) {
	if u.node, u.model = call, w.typeOfModel(value); u.model != nil {
		w.note(u)
	}
}

// notePath notes the names in a path such as path.Root("door").AtName("width").
func (w *walker) notePath(method string, path ast.Expr, isIdentity bool) {
	for e, ok := path.(*ast.CallExpr); ok; {
		if w.isFunction(w.locals, e.Fun, sdks.Framework+"path", "Root") && len(e.Args) == 1 {
			root, _ := w.keyOfPath(e)
			whole, _ := w.keyOfPath(path)
			inner, _ := strings.CutPrefix(strings.TrimPrefix(whole, root), ".")
			w.noteKey(use{site: site{inner: inner}, method: method, isIdentity: isIdentity}, e.Args[0])
			return
		}
		step, isStep := e.Fun.(*ast.SelectorExpr)
		if !isStep {
			return
		}
		e, ok = step.X.(*ast.CallExpr)
	}
}

// noteKey notes a use for each key that an argument is sure to be.
func (w *walker) noteKey(u use, arg ast.Expr) {
	given := w.constantOf(w.locals, arg)
	note := func(c constant) {
		if u.key, _ = eval.AsString(c.value); u.key != "" {
			u.node = c.node
			w.note(u)
		}
	}
	for _, choice := range given.choices {
		note(choice)
	}
	note(given)
}

func (w *walker) note(u use) {
	if u.way = w.way; u.reach != switched {
		w.uses = append(w.uses, &u)
	}
}

// A summaryKey is a function, and which of its operands are handles.
type summaryKey struct {
	block    *ast.BlockStmt
	receiver handle
	args     string
}

// maxDepth is how many calls deep a handle is followed.
const maxDepth = 24

// summarize reads a function that is called with some arguments. It returns nil if there is nothing to read.
func (s *search) summarize(fn *eval.Func, receiver handle, args []facts) *summary {
	if fn.Decl != nil && s.index.ignoresHandles(fn.Decl, args) {
		return nil
	}
	body := s.m.BodyOf(fn)
	if body == nil || s.depth == maxDepth {
		return nil
	}
	classes := make([]byte, len(args))
	for i, arg := range args {
		if arg.handle.class == holder {
			args[i].handle = handle{} // The holder's own methods are read already.
		}
		classes[i] = byte(args[i].handle.class)
	}
	key := summaryKey{body.Block, receiver, string(classes)}
	if known := s.summaries[key]; known != nil {
		return known
	}
	w := &walker{search: s, summary: &summary{isSpecific: fn.Decl == nil || fn.Decl.IsGeneric()}, body: body}
	// That ends a recursion. Closures of one literal may wrap one another, though, and each is read.
	if fn.Decl != nil {
		s.summaries[key] = w.summary
	}
	s.depth++
	defer func() {
		if s.depth--; w.isSpecific {
			delete(s.summaries, key)
		}
	}()
	if body.Receiver != "" {
		self := facts{handle: receiver, isData: receiver.class == holder, typ: func() *eval.Type { return s.m.TypeOf(fn.Receiver()).Base() }}
		w.locals = &local{name: body.Receiver, facts: self, isReceiver: true}
	}
	w.declareParameters(body.Type, args)
	w.visit(body.Block)
	return w.summary
}

// A reachedUse is a use, and how surely an operation gets to it.
type reachedUse struct {
	*use
	reach reach
}

// usesBehind returns each use in some summaries or behind them, with the surest way to it. A way that is not open counts as switched.
func usesBehind(roots []onward, isOpen func(way) bool) (uses []reachedUse) {
	reachBy := func(from reach, w way) reach {
		if !isOpen(w) {
			return switched
		}
		return max(from, w.reach)
	}
	var pending [switched + 1][]*summary
	for _, root := range roots {
		pending[root.reach] = append(pending[root.reach], root.summary)
	}
	// All that always runs is visited first, so that the first way to a summary is the surest.
	seen := map[*summary]bool{}
	for r := range switched + 1 {
		for len(pending[r]) > 0 {
			s := pending[r][0]
			if pending[r] = pending[r][1:]; seen[s] {
				continue
			}
			seen[s] = true
			for _, u := range s.uses {
				uses = append(uses, reachedUse{u, reachBy(r, u.way)})
			}
			for _, next := range s.calls {
				later := reachBy(r, next.way)
				pending[later] = append(pending[later], next.summary)
			}
		}
	}
	return uses
}

package ask

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

// A judgeInput is one registry in the form that package judge takes, with the evidence for each of its parts.
type judgeInput struct {
	judge.Registry
	// These run parallel to Sources, Registrations and Renames.
	calls   []ast.Node
	records []*record
	renames []*Entry
	// isPartial says that some of the registry's names are not known.
	isPartial bool
}

// judgeRegistries gives each registry that the program used to the judge that the library itself uses.
func (r *Reading) judgeRegistries() {
	listed := map[*Entry][]*Entry{}
	for _, e := range r.Entries {
		if e.Registered != nil && e.AliasOf == "" {
			listed[e.Registered] = append(listed[e.Registered], e)
		}
	}
	owners := map[eval.Value]string{}
	for _, used := range r.tfreg.registries {
		in := r.readRegistry(used, owners)
		for _, p := range judge.Judge(in.Registry).Problems {
			switch {
			case in.isPartial && (p.Cause == registration.BadRename || len(in.Sources) == 0):
			case r.noteMismatch(in, p, listed):
			default:
				r.Problems = append(r.Problems, in.problem(p, used.at, listed))
			}
		}
	}
}

// readRegistry reads a registry of the model. owners has the first provider to use each set.
func (r *Reading) readRegistry(used usedRegistry, owners map[eval.Value]string) *judgeInput {
	in := &judgeInput{Registry: judge.Registry{SDKv2: used.sdk == inventory.SDKv2}}
	if _, isNil := used.value.(eval.Nil); isNil {
		return in
	}
	for _, element := range in.certain(r, r.Machine.Member(used.value, "sources")) {
		from, set := element.Value, r.Machine.Member(element.Value, "Set")
		_, isMissing := set.(eval.Nil)
		source, providerName := r.readSource(from, in.SDKv2, isMissing)
		if _, isOwned := owners[set]; !isOwned {
			owners[set] = source.Provider
		}
		source.Owner = owners[set]
		host, _ := r.Machine.Member(from, "Call").(eval.Host)
		call, _ := host.Value.(ast.Node)
		in.Sources, in.calls = append(in.Sources, source), append(in.calls, call)
		if !isMissing {
			r.readRegistrations(in, from, providerName)
			r.readRenames(in, set)
		}
	}
	return in
}

// certain returns the elements that a collection certainly has, and notes if it may have others.
func (in *judgeInput) certain(r *Reading, collection eval.Value) []eval.Element {
	all, open := r.Machine.Elements(collection)
	count := len(all)
	all = slices.DeleteFunc(all, func(element eval.Element) bool { return element.Condition != nil })
	in.isPartial = in.isPartial || open != nil || len(all) < count
	return all
}

// readSource describes one call that made a registry. It also returns the provider's name, which may be unknown.
func (r *Reading) readSource(from eval.Value, isSDK, isMissing bool) (judge.Source, eval.Value) {
	source := judge.Source{Missing: isMissing, DefaultSet: r.flag(from, "IsDefault")}
	provider := r.Machine.Member(from, "Provider")
	_, isNil := provider.(eval.Nil)
	name := provider // SDKv2's registries are given the name itself, if anything.
	switch {
	case isMissing || isSDK:
	case isNil:
		source.NilProvider = true
	default:
		name = r.metadata(provider, "provider", "TypeName", nil)
	}
	source.Provider, source.Named = eval.AsString(name)
	return source, name
}

func (r *Reading) readRegistrations(in *judgeInput, from, providerName eval.Value) {
	prefixes := map[kind.Kind]string{}
	for _, element := range in.certain(r, r.Machine.Member(from, "Prefixes")) {
		k, _ := eval.AsString(element.Key)
		prefixes[kind.Kind(k)], _ = eval.AsString(element.Value)
	}
	for _, info := range kind.All() {
		field := info.Method()
		if in.SDKv2 {
			field = "SDK" + field
		}
		list := r.Machine.Member(r.Machine.Member(from, "Set"), field)
		if list == nil {
			continue
		}
		for i, element := range in.certain(r, list) {
			made := r.tfreg.byEntry[element.Value]
			if _, isNamed := eval.AsString(r.Machine.Member(element.Value, "Name")); made == nil || !isNamed {
				in.isPartial = true
				continue
			}
			judged := judge.Registration{Source: len(in.Sources) - 1, Kind: info.Kind, Key: made.Name, Prefix: prefixes[info.Kind], Failure: made.failure()}
			if !in.SDKv2 && made.Style == inventory.Joined {
				judged.Element = i + 1
			}
			if !in.SDKv2 && judged.Failure == nil && !r.readName(&judged, made, providerName) {
				in.isPartial = true
				continue
			}
			in.Registrations, in.records = append(in.Registrations, judged), append(in.records, made)
		}
	}
}

// failure returns what is known to go wrong in getting the registration's instance, or nil.
func (made *record) failure() *judge.Failure {
	_, noFactory := made.Factory.(eval.Nil)
	_, noInstance := made.instance.(eval.Nil)
	switch {
	case noFactory:
		return &judge.Failure{Cause: registration.NilFactory}
	case noInstance && made.SDK == inventory.SDKv2 && made.Style == inventory.Joined:
		return &judge.Failure{Cause: registration.NilInstance, In: judge.InValue}
	case noInstance:
		return &judge.Failure{Cause: registration.NilInstance}
	case made.firstName != "" && made.firstName != made.Name:
		return &judge.Failure{Cause: registration.SharedInstance, Detail: made.firstName}
	}
	return nil
}

// readName asks the registered factory's own instance for its name, as the library does, and
// reports whether the registration has a known name. A key is trusted where Metadata is unknown.
func (r *Reading) readName(judged *judge.Registration, made *record, providerName eval.Value) (known bool) {
	if made.instance != nil {
		name := made.ownName
		if under, _ := eval.AsString(providerName); name == nil || under != made.askedUnder {
			name = r.nameUnder(providerName, judged.Kind.Info(), made.instance)
		}
		judged.Metadata, known = eval.AsString(name)
		judged.GoType = r.Machine.TypeOf(made.instance).String()
	}
	if !known {
		judged.Metadata = strings.TrimPrefix(judged.Key, judged.Prefix)
	}
	return known || judged.Element == 0
}

func (r *Reading) readRenames(in *judgeInput, set eval.Value) {
	for _, element := range in.certain(r, r.Machine.Member(set, "Renames")) {
		rename, known := r.renameOf(element.Value)
		if !known {
			in.isPartial = true
			continue
		}
		rename.Source = len(in.Sources) - 1
		e := &Entry{Registration: inventory.Registration{Kind: rename.Kind, Name: rename.From}, Origin: element.Origin}
		in.Renames, in.renames = append(in.Renames, rename), append(in.renames, e)
	}
}

// noteMismatch reports whether a problem is that a served type's key is not its name. If so, it
// lists the type under its key, which is the name that was meant, along with the other one.
func (r *Reading) noteMismatch(in *judgeInput, p judge.Problem, listed map[*Entry][]*Entry) bool {
	if p.Cause != registration.NameMismatch && p.Cause != registration.Unnamed {
		return false
	}
	judged, made := in.Registrations[p.Registrations[0]], in.records[p.Registrations[0]]
	if judged.Element > 0 {
		return false
	}
	for _, e := range listed[made.Entry] {
		e.Name, e.Mismatch = judged.Key, &inventory.Mismatch{Name: judged.Prefix + judged.Metadata}
		if method, ok := r.Machine.Member(made.instance, "Metadata").(*eval.Func); ok {
			e.Metadata = method.Decl
		}
	}
	return len(listed[made.Entry]) > 0
}

// problem adds the evidence to one of the judge's problems. use is where the registry was first used.
func (in *judgeInput) problem(p judge.Problem, use ast.Node, listed map[*Entry][]*Entry) *Problem {
	problem := &Problem{Problem: inventory.Problem{Cause: p.Cause, Key: inventory.Key{Kind: p.Kind, Name: p.Name}, Message: p.Message}}
	// The judge's message ends in what to do.
	if i := strings.LastIndex(p.Message, "; "); i >= 0 {
		problem.Message, problem.Cure = p.Message[:i], p.Message[i+len("; "):]
	}
	for _, i := range p.Sources {
		problem.Calls = append(problem.Calls, in.calls[i])
	}
	for _, i := range p.Renames {
		problem.Entries = append(problem.Entries, in.renames[i])
	}
	for _, i := range p.Registrations {
		e := in.records[i].Entry
		problem.Entries = append(problem.Entries, append(listed[e], e)[0])
	}
	if len(problem.Calls)+len(problem.Entries) == 0 {
		problem.Calls = []ast.Node{use}
	}
	return problem
}

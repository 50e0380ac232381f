package tfjson

import (
	"strconv"

	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// This file follows the pointers of "unresolved" back into the tree.

// keys are the rest of a pointer.
type keys []string

// next splits off the first key, which is empty at the pointer's end.
func (k keys) next() (string, keys) {
	if len(k) == 0 {
		return "", nil
	}
	return k[0], k[1:]
}

// isOpenEnd reports whether the pointer stands for an object's further members, or for all of them.
func (k keys) isOpenEnd() bool { return len(k) == 0 || len(k) == 1 && k[0] == keyMore }

func markProvider(p *tfschema.Provider, path keys, gap *tfschema.Gap) {
	section, path := path.next()
	if section == keyProvider || section == "" {
		markSchema(p.Config, path, gap)
	}
	for _, info := range kind.All() {
		if section != sectionOf(info.Kind) && section != "" {
			continue
		}
		if name, rest := path.next(); path.isOpenEnd() {
			if p.Incomplete == nil {
				p.Incomplete = map[kind.Kind]*tfschema.Gap{}
			}
			p.Incomplete[info.Kind] = gap
		} else if s := p.Types[info.Kind][name]; s != nil {
			markSchema(s, rest, gap)
		}
	}
	if section != keyIdentities {
		return
	}
	resources := p.Types[kind.Resource]
	switch name, rest := path.next(); {
	case name == "":
		for _, s := range resources {
			s.Mark(tfschema.FactIdentity, gap)
		}
	case resources[name] != nil:
		markIdentity(resources[name], rest, gap)
	}
}

func markSchema(s *tfschema.Schema, path keys, gap *tfschema.Gap) {
	switch key, rest := path.next(); {
	case key == "":
		s.Mark(tfschema.FactAll, gap)
	case key == keyBlock:
		markBlock(&s.Unknown, &s.Attributes, rest, gap)
	case key == keyExtended:
		markSchema(s, rest, gap)
	case s.Function == nil || key == string(tfschema.FactDescription):
		s.Mark(tfschema.Fact(key), gap)
	case key == string(tfschema.FactDeprecationMessage):
		s.Mark(tfschema.FactDeprecationMessage, gap)
		s.Mark(tfschema.FactDeprecated, gap)
	default:
		markFunction(s.Function, tfschema.Fact(key), rest, gap)
	}
}

func markIdentity(s *tfschema.Schema, path keys, gap *tfschema.Gap) {
	if len(path) == 0 || s.Identity == nil {
		s.Mark(tfschema.FactIdentity, gap)
	} else {
		markBlock(&s.Identity.Unknown, &s.Identity.Attributes, path, gap)
	}
}

func markFunction(f *tfschema.Function, fact tfschema.Fact, path keys, gap *tfschema.Gap) {
	index, rest := path.next()
	if i, err := strconv.Atoi(index); fact == tfschema.FactParameters && err == nil && i >= 0 && i < len(f.Parameters) {
		markParameter(f.Parameters[i], rest, gap)
	} else if fact == tfschema.FactVariadic && f.Variadic != nil {
		markParameter(f.Variadic, path, gap)
	} else {
		f.Mark(fact, gap)
	}
}

func markParameter(p *tfschema.Parameter, path keys, gap *tfschema.Gap) {
	switch key, rest := path.next(); key {
	case "":
		p.Mark(tfschema.FactAll, gap)
	case keyExtended:
		markParameter(p, rest, gap)
	case keyRules:
		markConstraints(&p.Constraints, rest, gap)
	default:
		p.Mark(tfschema.Fact(key), gap)
	}
}

// markBlock follows a pointer inside an object that has attributes. u is that object's own.
func markBlock(u *tfschema.Unknown, attributes *tfschema.Attributes, path keys, gap *tfschema.Gap) {
	switch key, rest := path.next(); key {
	case "":
		u.Mark(tfschema.FactAll, gap)
	case keyExtended:
		markBlock(u, attributes, rest, gap)
	case keyAttributes, keyBlocks:
		if rest.isOpenEnd() {
			u.Mark(tfschema.FactAttributes, gap)
			return
		}
		name, rest := rest.next()
		form := tfschema.Typed
		if key == keyBlocks {
			form = tfschema.Block
		}
		if *attributes == nil {
			*attributes = tfschema.Attributes{}
		}
		a := (*attributes)[name]
		if a == nil {
			a, rest = &tfschema.Attribute{Form: form}, nil
			(*attributes)[name] = a
		} else if a.Gap(tfschema.FactAll) != nil && a.Form != form {
			a.Mark(tfschema.FactForm, gap)
		}
		markAttribute(a, rest, gap)
	default:
		u.Mark(factOf(key), gap)
	}
}

func markAttribute(a *tfschema.Attribute, path keys, gap *tfschema.Gap) {
	switch key, rest := path.next(); key {
	case keyBlock, keyNested, keyExtended:
		markAttribute(a, rest, gap)
	case keyRules:
		markConstraints(&a.Constraints, rest, gap)
	default:
		markBlock(&a.Unknown, &a.Attributes, path, gap)
	}
}

func markConstraints(c **tfschema.Constraints, path keys, gap *tfschema.Gap) {
	if *c == nil {
		*c = &tfschema.Constraints{}
	}
	switch key, rest := path.next(); key {
	case "", keyMore:
		(*c).Mark(tfschema.FactValidators, gap)
	case keyElements:
		markConstraints(&(*c).Elements, rest, gap)
	case keyKeys:
		markConstraints(&(*c).Keys, rest, gap)
	default:
		(*c).Mark(tfschema.Fact(key), gap)
	}
}

func factOf(key string) tfschema.Fact {
	for fact, identityKey := range identityKeys {
		if key == identityKey {
			return fact
		}
	}
	return tfschema.Fact(key)
}

package eval

import (
	"cmp"
	"slices"
)

// An EnvProbe makes some environment variables unknown, and collects the strings that
// the program compares them with. Those are the values that are worth trying.
type EnvProbe struct {
	// Compared has the strings for each variable, in the order in which they were met.
	Compared map[string][]string

	causes map[string]*Cause
	names  map[*Cause]string
	// unset, unless nil, is why each variable that is not set is unknown.
	unset *Cause
}

// maxCompared bounds the strings that are kept for one variable.
const maxCompared = 16

// NewEnvProbe returns a probe of the variables with these names.
func NewEnvProbe(names ...string) *EnvProbe {
	p := &EnvProbe{Compared: map[string][]string{}, causes: map[string]*Cause{}, names: map[*Cause]string{}}
	for _, name := range names {
		cause := &Cause{Why: Unmodelled, Subject: "the environment variable " + name}
		p.causes[name], p.names[cause] = cause, name
	}
	return p
}

// NewWholeEnvProbe returns a probe of all variables that the configuration does not set. It collects nothing.
func NewWholeEnvProbe() *EnvProbe {
	return &EnvProbe{unset: &Cause{Why: Unmodelled, Subject: "the environment"}}
}

// causeFor returns why a variable is unknown, or nil if it is not probed. env is the configuration's.
func (p *EnvProbe) causeFor(name string, env map[string]string) *Cause {
	if _, isSet := env[name]; p == nil || isSet {
		return nil
	}
	return cmp.Or(p.causes[name], p.unset)
}

// meet notes the strings among the values that an unknown of some cause is used with.
func (p *EnvProbe) meet(cause *Cause, values ...Value) {
	if p == nil || p.names[cause] == "" {
		return
	}
	name := p.names[cause]
	for _, v := range values {
		known := p.Compared[name]
		if text, _ := AsString(v); text != "" && len(known) < maxCompared && !slices.Contains(known, text) {
			p.Compared[name] = append(known, text)
		}
	}
}

// meetKeys is meet for the keys of a map in which an unknown is looked up.
func (p *EnvProbe) meetKeys(cause *Cause, mp Map) {
	for i := 0; p != nil && i < min(len(mp.entries), maxCompared); i++ {
		p.meet(cause, mp.entries[i].key)
	}
}

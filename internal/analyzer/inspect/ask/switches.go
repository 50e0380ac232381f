package ask

import (
	"context"
	"maps"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// A Switch is an environment variable that decides a list, and the reading under one of its values.
type Switch struct {
	Name, Value string
	// Reading is by Reader, which has the value set. It is nil if no value was found that changes the list.
	Reader  Reader
	Reading *Reading
}

// Switches finds the environment variables that decide r's list. The provider is evaluated
// with a variable unknown, and if that makes the list less certain, then with each string
// that it compared the variable with. Values that give the same list count once.
func (rd *Reader) Switches(ctx context.Context, r *Reading) ([]Switch, error) {
	names := rd.unsetVariables(r)
	if len(names) == 0 {
		return nil, nil
	}
	// Mostly no variable decides the list, and one evaluation shows that for all.
	if other, err := rd.probe(ctx, r, eval.NewWholeEnvProbe()); err != nil || r.hasListOf(other) {
		return nil, err
	}
	var switches []Switch
	var alone, others []string
	for _, name := range names {
		probe := eval.NewEnvProbe(name)
		other, err := rd.probe(ctx, r, probe)
		if err != nil {
			return nil, err
		} else if r.hasListOf(other) {
			others = append(others, name)
			continue
		}
		alone = append(alone, name)
		found, err := rd.tryValues(ctx, r, name, slices.Concat([]string{"true"}, probe.Compared[name], []string{"false"}))
		if err != nil {
			return nil, err
		} else if len(found) == 0 {
			found = []Switch{{Name: name}}
		}
		switches = append(switches, found...)
	}
	// No combination of values is tried, so these get none.
	together, err := rd.decideTogether(ctx, r, others, alone)
	for _, name := range together {
		switches = append(switches, Switch{Name: name})
	}
	return switches, err
}

// unsetVariables returns, sorted, the variables that a reading has read and the user has not set.
func (rd *Reader) unsetVariables(r *Reading) []string {
	set := rd.environment()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Machine.EnvRead)), func(name string) bool {
		_, isSet := set[name]
		return isSet
	})
}

// maxChain bounds a chain of variables of which each is read only under some value of the one before.
const maxChain = 4

// decideTogether returns some variables if r's list may depend on them, and with them those that are read
// only behind them. It leaves the excluded ones unset. If the list depends on none, it returns none.
func (rd *Reader) decideTogether(ctx context.Context, r *Reading, names, excluded []string) ([]string, error) {
	for probed, round := 0, 0; probed < len(names) && round < maxChain; round++ {
		other, err := rd.probe(ctx, r, eval.NewEnvProbe(names...))
		if err != nil {
			return nil, err
		} else if !r.hasListOf(other) {
			return names, nil
		}
		isOld := func(name string) bool { return slices.Contains(names, name) || slices.Contains(excluded, name) }
		probed, names = len(names), slices.Concat(names, slices.DeleteFunc(rd.unsetVariables(other), isOld))
	}
	return nil, nil
}

// probe reads r's provider with some variables unknown.
func (rd *Reader) probe(ctx context.Context, r *Reading, probe *eval.EnvProbe) (*Reading, error) {
	open := *rd
	open.envProbe = probe
	return open.Read(ctx, r.Linked, r.Plan)
}

// hasListOf reports whether another reading has the same list, and is as sure of it.
func (r *Reading) hasListOf(other *Reading) bool {
	return other.Halt == nil && len(other.Gaps) <= len(r.Gaps) && maps.Equal(r.servedBy(), other.servedBy())
}

func (rd *Reader) tryValues(ctx context.Context, r *Reading, name string, values []string) (found []Switch, err error) {
	lists := []map[inventory.Key]inventory.SDK{r.servedBy()}
	for i, value := range values {
		if slices.Contains(values[:i], value) {
			continue
		}
		variant := *rd
		variant.Env = map[string]string{name: value}
		maps.Copy(variant.Env, rd.Env)
		other, err := variant.Read(ctx, r.Linked, r.Plan)
		if err != nil {
			return nil, err
		}
		list := other.servedBy()
		isKnown := slices.ContainsFunc(lists, func(known map[inventory.Key]inventory.SDK) bool { return maps.Equal(known, list) })
		// A value that the provider refuses, or that only hides its list from regcheck, is no switch.
		if !isKnown && other.starts() && other.Halt == nil && len(other.Gaps) <= len(r.Gaps) {
			lists, found = append(lists, list), append(found, Switch{name, value, variant, other})
		}
	}
	return found, nil
}

// servedBy returns the SDK of each type in the list.
func (r *Reading) servedBy() map[inventory.Key]inventory.SDK {
	byKey := make(map[inventory.Key]inventory.SDK, len(r.Entries))
	for _, e := range r.Entries {
		byKey[e.Key()] = e.SDK
	}
	return byKey
}

// Beyond returns the registrations of r that another reading lacks, or serves through another SDK.
func (r *Reading) Beyond(other *Reading) (registrations []inventory.Registration) {
	served := other.servedBy()
	for _, e := range r.Entries {
		if served[e.Key()] != e.SDK {
			registrations = append(registrations, e.Registration)
		}
	}
	return registrations
}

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
	set := rd.environment()
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(r.Machine.EnvRead)), func(name string) bool {
		_, isSet := set[name]
		return isSet
	})
	// Mostly no variable decides the list, and one evaluation shows that for all.
	if len(names) > 1 {
		if decides, _, err := rd.probe(ctx, r, names...); err != nil || !decides {
			return nil, err
		}
	}
	var switches []Switch
	for _, name := range names {
		decides, compared, err := rd.probe(ctx, r, name)
		if err != nil {
			return nil, err
		} else if !decides {
			continue
		}
		found, err := rd.tryValues(ctx, r, name, slices.Concat([]string{"true"}, compared[name], []string{"false"}))
		if err != nil {
			return nil, err
		} else if len(found) == 0 {
			found = []Switch{{Name: name}}
		}
		switches = append(switches, found...)
	}
	return switches, nil
}

// probe reports whether r's list may depend on some variables, and returns the strings that each is compared with.
func (rd *Reader) probe(ctx context.Context, r *Reading, names ...string) (bool, map[string][]string, error) {
	open := *rd
	open.envProbe = eval.NewEnvProbe(names...)
	other, err := open.Read(ctx, r.Linked, r.Plan)
	if err != nil {
		return false, nil, err
	}
	isSame := other.Halt == nil && len(other.Gaps) <= len(r.Gaps) && maps.Equal(r.servedBy(), other.servedBy())
	return !isSame, open.envProbe.Compared, nil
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

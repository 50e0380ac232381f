package inspect

import (
	"context"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/access"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/find"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// switches returns the values of environment variables under which a provider has
// another list, each with the types that differ and, on request, their schemas.
func switches(ctx context.Context, reader ask.Reader, r *ask.Reading, opts Options) ([]inventory.Switch, error) {
	found, err := reader.Switches(ctx, r)
	if err != nil {
		return nil, err
	}
	all := make([]inventory.Switch, len(found))
	for i, s := range found {
		all[i] = inventory.Switch{Name: s.Name, Value: s.Value}
		if s.Reading == nil {
			continue
		}
		if _, err := find.Placed(s.Reading, nil); err != nil {
			return nil, err
		}
		all[i].Registrations = s.Reading.Beyond(r)
		differs := map[string]bool{}
		for _, registration := range all[i].Registrations {
			differs[registration.Name] = opts.Schemas.Names == nil || opts.Schemas.Names(registration.Name)
		}
		only := opts.Schemas
		only.Names, only.Progress = func(name string) bool { return differs[name] }, nil
		variant := provider(s.Reading)
		if err := schemas.Read(ctx, s.Reader, s.Reading, &variant, opts.Facts, only, access.MarkReplacements, nil); err != nil {
			return nil, err
		}
		all[i].Schema = variant.Schema
	}
	return all, nil
}

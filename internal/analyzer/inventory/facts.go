package inventory

// Facts is a set of the inventory's costly parts, which are gathered only on request.
type Facts uint

// The facts.
const (
	// Implementations fills Inventory.Unregistered.
	Implementations Facts = 1 << iota
	// Schemas fills Provider.Schema with what Terraform would get.
	Schemas
	// ExtendedSchemas is Schemas with the extended facts.
	ExtendedSchemas
	// Verdicts evaluates the schemas, and fills Inventory.Refusals, Stops and Overwritten.
	Verdicts
	// Accesses evaluates the schemas, and fills Inventory.BadKeys and BadModels.
	Accesses
	// Examples and Pages each add their sort of manual to Inventory.Manuals, and its comments.
	Examples
	Pages
	// DroppedEntries fills Inventory.Dropped.
	DroppedEntries
	// HiddenMethods fills Inventory.Hidden.
	HiddenMethods
	// Switches fills Provider.Switches.
	Switches
)

// Has reports whether f includes all of other.
func (f Facts) Has(other Facts) bool { return f&other == other }

// Only returns the inventory without the costly parts that are not among facts.
func (inv Inventory) Only(facts Facts) Inventory {
	if !facts.Has(Implementations) {
		inv.Unregistered = nil
	}
	if !facts.Has(Examples) && !facts.Has(Pages) {
		inv.Manuals = nil
	}
	if !facts.Has(DroppedEntries) {
		inv.Dropped = nil
	}
	if !facts.Has(HiddenMethods) {
		inv.Hidden = nil
	}
	if !facts.Has(Verdicts) {
		inv.Refusals, inv.Stops, inv.Overwritten = nil, nil, nil
	}
	if !facts.Has(Accesses) {
		inv.BadKeys, inv.BadModels = nil, nil
	}
	return inv
}

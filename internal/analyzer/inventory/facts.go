package inventory

// Facts is a set of the inventory's costly parts, which are gathered only on request.
type Facts uint

// The facts.
const (
	// Implementations fills Inventory.Unregistered.
	Implementations Facts = 1 << iota
	// ComputedBlocks fills Inventory.ComputedBlocks.
	ComputedBlocks
	// ExampleUses fills Inventory.Examples, and adds the examples' comments.
	ExampleUses
	// Schemas fills Provider.Schema with what Terraform would get.
	Schemas
	// ExtendedSchemas is Schemas with the extended facts.
	ExtendedSchemas
	// Replicas is ExtendedSchemas, and fills Provider.Replicas too.
	Replicas
)

// Has reports whether f includes all of other.
func (f Facts) Has(other Facts) bool { return f&other == other }

// Only returns the inventory without the costly parts that are not among facts.
func (inv Inventory) Only(facts Facts) Inventory {
	if !facts.Has(Implementations) {
		inv.Unregistered = nil
	}
	if !facts.Has(ComputedBlocks) {
		inv.ComputedBlocks = nil
	}
	if !facts.Has(ExampleUses) {
		inv.Examples = nil
	}
	return inv
}

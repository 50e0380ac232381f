package eval

// A table is the content of a map, in the order of insertion.
type table struct {
	entries []*entry
	// index has the entries by id, once there are too many to go through. Most maps of a schema never need one.
	index map[string]*entry
	// size counts the entries that are not deleted.
	size    int
	created int
	// open is why it may have other entries, and unknownLen why its size is not known.
	open, unknownLen *Cause
	escaped          bool
	// isKept says that it is in escapeState.keptMaps.
	isKept bool
}

type entry struct {
	key Value
	// id is equal for equal keys.
	id string
	Cell
	deleted bool
	// replaced is why a later write, whose key is unknown, may have been to this entry.
	replaced *Cause
}

// maxUnindexed is the most entries that a table has without an index.
const maxUnindexed = 24

// get returns the entry with an id, or nil.
func (t *table) get(id string) *entry {
	if t.index != nil {
		return t.index[id]
	}
	for _, e := range t.entries {
		if e.id == id && !e.deleted {
			return e
		}
	}
	return nil
}

// add appends an entry whose id the table lacks.
func (t *table) add(e *entry) {
	t.entries, t.size = append(t.entries, e), t.size+1
	if t.index != nil {
		t.index[e.id] = e
	} else if len(t.entries) > maxUnindexed {
		t.index = make(map[string]*entry, cap(t.entries))
		for _, e := range t.entries {
			if !e.deleted {
				t.index[e.id] = e
			}
		}
	}
}

func (t *table) delete(e *entry) {
	e.deleted, t.size = true, t.size-1
	delete(t.index, e.id)
}

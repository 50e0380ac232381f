package eval

// This file has what a dependency or a logger may do with the values that it is handed, beyond keeping them.

// maxHandedDepth is how deep a logger or a dependency is taken to look into an argument.
const maxHandedDepth = 4

// eachWithin visits a value and those that it holds, down to a depth. It looks into one only if visit returns true.
func (m *Machine) eachWithin(v Value, depth int, visit func(Value) bool) {
	if m.tick(); v == nil || depth == 0 || !visit(v) {
		return
	}
	if p, ok := v.(Pointer); ok {
		if v = p.cell.value; !hasParts(v) {
			m.eachWithin(v, depth-1, visit)
			return
		}
	}
	if mp, ok := v.(Map); ok {
		for _, e := range mp.entries {
			m.eachWithin(e.value, depth-1, visit)
		}
	}
	for i := range partCount(v) {
		if !isUnsetPart(v, i) {
			m.eachWithin(partToRead(v, i).value, depth-1, visit)
		}
	}
}

// mayRemoveFrom lets a dependency remove any entry of the collections in an argument.
func (m *Machine) mayRemoveFrom(arg Value, cause *Cause) {
	m.eachWithin(arg, maxHandedDepth, func(v Value) bool {
		switch v := v.(type) {
		case Map:
			m.mayRemoveAll(v, cause)
		case Slice:
			m.mayReplaceElements(v, cause)
		}
		return true
	})
}

// mayRemoveFromKept lets a dependency that is called remove any entry of the maps that it was handed earlier.
func (m *Machine) mayRemoveFromKept(cause *Cause) {
	for _, mp := range m.keptMaps[cause.Package] {
		mp.isKept = false
		m.mayRemoveAll(mp, cause)
	}
	delete(m.keptMaps, cause.Package)
}

// noteKept is told when a map escapes, and of each write to it from then on.
func (m *Machine) noteKept(mp Map) {
	if !mp.isKept && mp.open.Why == Outside {
		mp.isKept, m.keptMaps[mp.open.Package] = true, append(m.keptMaps[mp.open.Package], mp)
	}
}

// mayReplaceElements notes that any of the known elements of a slice may give way to another.
func (m *Machine) mayReplaceElements(s Slice, cause *Cause) {
	m.work(len(s.cells) / 16)
	for i := range s.cells {
		if c := &s.cells[i]; c.condition() == nil {
			c.setCondition(cause)
			m.changed(c.created)
		}
	}
}

// printingMethods are those by which a value tells a logger how to print it.
var printingMethods = []string{"Error", "String", "GoString", "LogValue", "MarshalText", "MarshalJSON"}

// mayPrint lets a logger call the methods by which the program's values in an argument print themselves.
func (m *Machine) mayPrint(arg Value, cause *Cause) {
	m.eachWithin(arg, maxHandedDepth, func(v Value) bool {
		t := m.TypeOf(v).Base()
		if _, isUnknown := v.(*Unknown); isUnknown || isNil(v) || t == nil || t.Decl == nil {
			return true
		}
		for _, name := range printingMethods {
			if m.member(t, name).method != nil {
				m.Conditionally(cause, func() { m.CallForEffects(m.Now(), m.Method(v, name)) })
			}
		}
		return !t.Decl.File.Package.IsModel()
	})
}

package eval

// grownCapacity returns the capacity that Go's runtime gives a slice which must grow to a length.
// It decides whether two later appends to that slice overwrite each other.
func grownCapacity(capacity, length int, elem *Type) int {
	const slowerFrom, largestClass = 256, 32 << 10
	switch {
	case length > 2*capacity:
		capacity = length
	case capacity < slowerFrom:
		capacity *= 2
	default:
		for capacity < length {
			capacity += (capacity + 3*slowerFrom) / 4
		}
	}
	size := sizeOf(elem, 0)
	if size == 0 || capacity*size > largestClass {
		return capacity
	}
	// The runtime rounds up to a size class, which an append of our own shows.
	return cap(append([]byte(nil), make([]byte, capacity*size)...)) / size
}

// sizeOf returns the size in bytes of a type that is made of whole words or is basic, and else 0.
func sizeOf(t *Type, depth int) int {
	const word, maxNesting = 8, 4
	switch u := t.under(); u.kind {
	case basicKind:
		return int(sizes.Sizeof(u.basic))
	case pointerKind, mapKind, funcKind, chanKind:
		return word
	case interfaceKind:
		return 2 * word
	case sliceKind:
		return 3 * word
	case structKind:
		total := 0
		for i := 0; i < len(u.fields) && depth < maxNesting; i++ {
			size := sizeOf(u.fields[i].typ, depth+1)
			if size == 0 || size%word != 0 {
				return 0
			}
			total += size
		}
		return total
	}
	return 0
}

package change

// WriteWith is Write with another way to rename.
var WriteWith = Set.write

// Package campus is the made-up service that the example providers manage. It
// stands where a real provider has its API client, and keeps its records in one
// JSON file.
package campus

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Errors that a [Table] wraps.
var (
	ErrNotFound = errors.New("does not exist")
	ErrExists   = errors.New("already exists")
)

// A Client is the path of a campus's file, which is made on the first write.
// Goroutines and processes may share the file.
type Client string

// A Table is the records of one type.
type Table[T Record] struct{ path string }

// Open returns the table of c's records of type T.
func Open[T Record](c Client) Table[T] { return Table[T]{string(c)} }

// List returns every record, in the order of their keys.
func (t Table[T]) List() ([]T, error) {
	content, err := lockedfile.Read(t.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	_, records, err := t.decode(content)
	return records, err
}

// Get returns the record with that key.
func (t Table[T]) Get(key string) (record T, err error) {
	records, err := t.List()
	if err != nil {
		return record, err
	}
	i, found := search(records, key)
	if !found {
		return record, fmt.Errorf("%s %q %w", record.table(), key, ErrNotFound)
	}
	return records[i], nil
}

// Create is like Put, but the key must be free.
func (t Table[T]) Create(record *T) error { return t.store(record, false) }

// Put fills in the record's defaults and stores it.
func (t Table[T]) Put(record *T) error { return t.store(record, true) }

// Delete removes the record with that key, if there is one.
func (t Table[T]) Delete(key string) error {
	return t.change(func(records []T) ([]T, error) {
		return slices.DeleteFunc(records, func(r T) bool { return r.Key() == key }), nil
	})
}

func (t Table[T]) store(record *T, overwrite bool) error {
	if r, ok := any(record).(interface{ setDefaults() }); ok {
		r.setDefaults()
	}
	r := *record
	return t.change(func(records []T) ([]T, error) {
		i, found := search(records, r.Key())
		switch {
		case !found:
			return slices.Insert(records, i, r), nil
		case overwrite:
			return slices.Replace(records, i, i+1, r), nil
		default:
			return nil, fmt.Errorf("%s %q %w", r.table(), r.Key(), ErrExists)
		}
	})
}

// change edits the table while it holds the file's lock.
func (t Table[T]) change(edit func([]T) ([]T, error)) error {
	return lockedfile.Transform(t.path, func(content []byte) ([]byte, error) {
		tables, records, err := t.decode(content)
		if err != nil {
			return nil, err
		}
		if records, err = edit(records); err != nil {
			return nil, err
		}
		if tables[t.name()], err = json.Marshal(records); err != nil {
			return nil, err
		}
		return json.MarshalIndent(tables, "", "  ")
	})
}

func (t Table[T]) decode(content []byte) (tables map[string]json.RawMessage, records []T, err error) {
	if len(content) > 0 {
		err = json.Unmarshal(content, &tables)
	}
	if own, ok := tables[t.name()]; ok {
		err = json.Unmarshal(own, &records)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s is not a campus file: %w", t.path, err)
	}
	if tables == nil {
		tables = map[string]json.RawMessage{}
	}
	slices.SortFunc(records, func(a, b T) int { return strings.Compare(a.Key(), b.Key()) })
	return tables, records, nil
}

func (Table[T]) name() string {
	var record T
	return record.table()
}

func search[T Record](records []T, key string) (int, bool) {
	return slices.BinarySearchFunc(records, key, func(r T, key string) int { return strings.Compare(r.Key(), key) })
}

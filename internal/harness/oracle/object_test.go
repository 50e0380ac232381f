package oracle_test

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// An object is a JSON object. Its methods give a zero value for what is absent.
type object map[string]any

func parseJSON(t *testing.T, text []byte) (o object) {
	t.Helper()
	must(t, json.Unmarshal(text, &o))
	return o
}

func asObject(v any) object {
	o, _ := v.(map[string]any)
	return o
}

func (o object) object(key string) object { return asObject(o[key]) }

func (o object) objects(key string) (all []object) {
	list, _ := o[key].([]any)
	for _, v := range list {
		all = append(all, asObject(v))
	}
	return all
}

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

func (o object) bytes(t *testing.T, key string) []byte {
	t.Helper()
	data, err := base64.StdEncoding.DecodeString(o.text(key))
	must(t, err)
	return data
}

// pointerEscapes spells a key as a part of a JSON pointer.
var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// membersOf returns the members of an object or an array by their parts of a pointer. For any other value it returns nil.
func membersOf(v any) map[string]any {
	members := map[string]any{}
	switch v := v.(type) {
	case map[string]any:
		for key, member := range v {
			members[pointerEscapes.Replace(key)] = member
		}
	case []any:
		for i, member := range v {
			members[strconv.Itoa(i)] = member
		}
	default:
		return nil
	}
	return members
}

// at returns the value that a JSON pointer leads to, or nil.
func (o object) at(pointer string) any {
	var v any = map[string]any(o)
	for _, key := range strings.Split(pointer, "/")[1:] {
		v = membersOf(v)[key]
	}
	return v
}

// differences returns a pointer to each innermost value in which two providers' objects differ.
// A section that is left out counts as one with no types.
func differences(a, b object) (pointers []string) {
	var walk func(pointer string, a, b any)
	walk = func(pointer string, a, b any) {
		if reflect.DeepEqual(a, b) {
			return
		}
		inA, inB := membersOf(a), membersOf(b)
		isSection := strings.Count(pointer, "/") == 1
		if (inA == nil || inB == nil) && !isSection || len(inA)+len(inB) == 0 {
			pointers = append(pointers, pointer)
			return
		}
		either := map[string]any{}
		maps.Copy(either, inA)
		maps.Copy(either, inB)
		for _, key := range slices.Sorted(maps.Keys(either)) {
			walk(pointer+"/"+key, inA[key], inB[key])
		}
	}
	walk("", map[string]any(a), map[string]any(b))
	return pointers
}

// isWithin reports whether a pointer leads to the same value as another, or to a part of it.
func isWithin(pointer, other string) bool { return strings.HasPrefix(pointer+"/", other+"/") }

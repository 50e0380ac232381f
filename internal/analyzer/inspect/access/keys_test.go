package access

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/replica"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

var names = []string{"a", "b", "c", "id", "timeouts"}

func randomObject(random *rand.Rand, depth int) (*schema.Resource, tfschema.Attributes) {
	object, tree := &schema.Resource{Schema: map[string]*schema.Schema{}}, tfschema.Attributes{}
	for range 3 {
		name, s, a := names[random.IntN(len(names))], &schema.Schema{Optional: true}, &tfschema.Attribute{}
		s.Type = []schema.ValueType{schema.TypeString, schema.TypeMap, schema.TypeList, schema.TypeSet}[random.IntN(4)]
		if s.Type == schema.TypeList || s.Type == schema.TypeSet {
			if s.Elem = (&schema.Schema{Type: schema.TypeInt}); depth > 0 {
				s.Elem, a.Attributes = randomObject(random, depth-1)
			}
		}
		object.Schema[name], tree[name] = s, a
	}
	return object, tree
}

// The real ResourceData gives nil for a key that it has no schema for, and a zero value for any other.
func TestKeysAreMissingForTheSDKToo(t *testing.T) {
	t.Parallel()
	random, reported := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		resource, tree := randomObject(random, 2)
		steps := make([]string, 1+random.IntN(5))
		for i := range steps {
			if steps[i] = names[random.IntN(len(names))]; i%2 == 1 {
				steps[i] = []string{"0", "7"}[random.IntN(2)]
			}
		}
		key := strings.Join(steps, ".")
		unit := &schemas.Unit{Tree: &tfschema.Schema{Attributes: tree}, Replica: &replica.Type{SDKv2: resource}}
		if checkKey(unit, use{site: site{key: key}}) == nil {
			continue
		}
		reported++
		if value := resource.TestResourceData().Get(key); value != nil {
			t.Errorf("%q is reported, and the SDK gives %#v for it", key, value)
		}
	}
	if reported < 100 {
		t.Errorf("only %d keys were reported", reported)
	}
}

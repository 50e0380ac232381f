package soundness

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/internal/library/offer"
)

// A difference is all that two schemas disagree on about one attribute or block.
type difference struct {
	at          offer.Place
	left, right phrases
	// requiredness is set if one side is Required and the other is not.
	requiredness bool
}

type phrases []string

func (p phrases) String() string { return strings.Join(p, ", ") }

// diff compares two schemas as the mux does, but by name instead of by position.
func diff(root offer.Place, left, right *tfprotov6.Schema) []difference {
	reporter := &diffReporter{root: root}
	cmp.Equal(left, right,
		cmp.Reporter(reporter),
		cmp.Transformer("Attributes", byName(func(a *tfprotov6.SchemaAttribute) string { return a.Name })),
		cmp.Transformer("Blocks", byName(func(b *tfprotov6.SchemaNestedBlock) string { return b.TypeName })),
		cmpopts.IgnoreFields(tfprotov6.SchemaNestedBlock{}, "MinItems", "MaxItems"),
	)
	return reporter.differences
}

func byName[T any](name func(*T) string) func([]*T) map[string]*T {
	return func(list []*T) map[string]*T {
		named := make(map[string]*T, len(list))
		for _, element := range list {
			if element != nil {
				named[name(element)] = element
			}
		}
		return named
	}
}

type diffReporter struct {
	root        offer.Place
	steps       cmp.Path
	differences []difference
}

func (r *diffReporter) PushStep(step cmp.PathStep) { r.steps = append(r.steps, step) }

func (r *diffReporter) PopStep() { r.steps = r.steps[:len(r.steps)-1] }

func (r *diffReporter) Report(result cmp.Result) {
	if result.Equal() {
		return
	}
	at, field := r.root, ""
	for _, step := range r.steps {
		switch step := step.(type) {
		case cmp.MapIndex:
			at = at.Child(step.Key().String())
		case cmp.StructField:
			field = step.Name()
		}
	}

	i := slices.IndexFunc(r.differences, func(d difference) bool { return d.at == at })
	if i < 0 {
		i = len(r.differences)
		r.differences = append(r.differences, difference{at: at})
	}
	d := &r.differences[i]
	left, right := r.steps.Last().Values()
	d.left, d.right = append(d.left, phrase(field, left)), append(d.right, phrase(field, right))
	d.requiredness = d.requiredness || field == "Required"
}

// phrase describes one side of a difference in field.
func phrase(field string, value reflect.Value) string {
	switch field {
	case "Attributes":
		field = "attribute of this name"
	case "BlockTypes":
		field = "block of this name"
	}
	if !value.IsValid() || (value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface) && value.IsNil() {
		return "no " + field
	}
	switch v := value.Interface().(type) {
	case *tfprotov6.SchemaAttribute:
		return "an " + field
	case *tfprotov6.SchemaNestedBlock, *tfprotov6.SchemaBlock, *tfprotov6.SchemaObject:
		return "a " + field
	case tftypes.Type:
		return field + " " + strings.ReplaceAll(v.String(), "tftypes.", "")
	case string:
		return fmt.Sprintf("%s %q", field, v)
	default:
		return fmt.Sprintf("%s %v", field, v)
	}
}

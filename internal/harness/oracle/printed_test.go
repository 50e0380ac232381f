package oracle_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"
)

// This file turns a provider's responses into the JSON that Terraform prints for them. It shares no
// code with regcheck, and holdPrinting holds it to Terraform.

func printed(t *testing.T, response, identities object) object {
	t.Helper()
	p := printer{t}
	to := object{"provider": p.schema(response.object("provider"))}
	section := func(key string, from object, print func(object) object) {
		members := object{}
		for name := range from {
			members[name] = print(from.object(name))
		}
		to.setUnlessEmpty(key, members)
	}
	for key := range response {
		switch {
		case key == "functions":
			section(key, response.object(key), p.function)
		case key == "action_schemas":
			section(key, response.object(key), func(action object) object { return object{"block": p.block(action.object("schema").object("block"))} })
		case strings.HasSuffix(key, "_schemas"):
			section(key, response.object(key), p.schema)
		}
	}
	ofResources := object{}
	for name, identity := range identities.object("identity_schemas") {
		if response.object("resource_schemas")[name] != nil {
			ofResources[name] = identity
		}
	}
	section("resource_identity_schemas", ofResources, p.identity)

	text, err := json.Marshal(to)
	must(t, err)
	return parseJSON(t, text)
}

func (o object) setUnlessEmpty(key string, members object) {
	if len(members) > 0 {
		o[key] = members
	}
}

type printer struct{ t *testing.T }

// copied returns those of some fields that are set, and spells each kind of field as Terraform does.
func (p printer) copied(from object, keys ...string) object {
	to := object{}
	for _, key := range keys {
		switch {
		case key == "description_kind":
			to[key] = strings.ToLower(cmp.Or(from.text(key), "plain"))
		case key == "nesting":
			to["nesting_mode"] = strings.ToLower(cmp.Or(from.text(key), "invalid"))
		case key == "version":
			to[key] = json.Number(cmp.Or(from.text(key), "0"))
		case from[key] == nil:
		case key == "min_items" || key == "max_items":
			to[key] = json.Number(from.text(key))
		case key == "type":
			to[key] = json.RawMessage(from.bytes(p.t, key))
		case key == "allow_null_value":
			to["is_nullable"] = from[key]
		default:
			to[key] = from[key]
		}
	}
	return to
}

// byName turns a list into an object, whose keys are a field of each element.
func byName(list []object, field string, print func(object) object) object {
	members := object{}
	for _, element := range list {
		members[element.text(field)] = print(element)
	}
	return members
}

func (p printer) schema(from object) object {
	to := p.copied(from, "version")
	to["block"] = p.block(from.object("block"))
	return to
}

func (p printer) block(from object) object {
	to := p.copied(from, "description", "description_kind", "deprecated", "deprecation_message")
	to.setUnlessEmpty("attributes", byName(from.objects("attributes"), "name", p.attribute))
	to.setUnlessEmpty("block_types", byName(from.objects("block_types"), "type_name", func(from object) object {
		to := p.copied(from, "nesting", "min_items", "max_items")
		to["block"] = p.block(from.object("block"))
		return to
	}))
	return to
}

func (p printer) attribute(from object) object {
	to := p.copied(from, "type", "description", "description_kind", "deprecated", "deprecation_message",
		"required", "optional", "computed", "sensitive", "write_only")
	if nested := from.object("nested_type"); nested != nil {
		nestedType := p.copied(nested, "nesting")
		nestedType.setUnlessEmpty("attributes", byName(nested.objects("attributes"), "name", p.attribute))
		to["nested_type"] = nestedType
	}
	return to
}

func (p printer) identity(from object) object {
	to := p.copied(from, "version")
	to.setUnlessEmpty("attributes", byName(from.objects("identity_attributes"), "name", func(from object) object {
		return p.copied(from, "type", "description", "required_for_import", "optional_for_import")
	}))
	return to
}

func (p printer) function(from object) object {
	parameter := func(from object) object { return p.copied(from, "name", "description", "allow_null_value", "type") }
	to := p.copied(from, "description", "summary", "deprecation_message")
	to["return_type"] = p.copied(from.object("return"), "type")["type"]
	var parameters []object
	for _, from := range from.objects("parameters") {
		parameters = append(parameters, parameter(from))
	}
	if parameters != nil {
		to["parameters"] = parameters
	}
	to.setUnlessEmpty("variadic_parameter", parameter(from.object("variadic_parameter")))
	return to
}

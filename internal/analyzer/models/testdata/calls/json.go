package calls

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
)

type (
	// A spec decodes itself by the usual detour over a type without methods.
	spec struct {
		Name string
		Size int
	}
	upper string
	Left  struct{ Both, Left int }
	Right struct {
		Both int
		Tag  int `json:"Left"`
	}

	document struct {
		Left
		*Right
		Name    string          `json:"name,omitempty"`
		Count   int8            `json:",omitempty"`
		Quoted  *float64        `json:"quoted,string"`
		Skipped int             `json:"-"`
		Tiers   tiers           `json:"tiers"`
		Pair    [2]bool         `json:"pair,omitzero"`
		Data    []byte          `json:"data,omitempty"`
		Specs   map[string]spec `json:"specs,omitempty"`
		ByID    map[int]any     `json:"by id"`
		Uppers  map[upper]upper `json:"uppers,omitempty"`
		Spec    *spec           `json:"spec,omitempty"`
		Raw     json.RawMessage `json:"raw,omitempty"`
		Number  json.Number     `json:"number,omitzero"`
		Any     any             `json:"any"`
		hidden  int
	}
)

func (s *spec) UnmarshalJSON(data []byte) error {
	type plain spec
	if s.Size = 9; data[0] == '"' {
		return json.Unmarshal(data, &s.Name)
	} else if data[0] == 't' {
		return errors.New("no")
	}
	return json.Unmarshal(data, (*plain)(s))
}

func (s *spec) MarshalJSON() ([]byte, error) {
	return json.MarshalIndent([]any{s.Name, s.Size}, "", " ")
}

func (u *upper) UnmarshalText(text []byte) error {
	*u = upper(bytes.ToUpper(text))
	return nil
}

func (u upper) MarshalText() ([]byte, error) { return []byte("<" + u + ">"), nil }

func jsonValue(depth int) string {
	if depth == 0 || below(3) == 0 {
		return pick("null", "true", "false", "1", "-2.5", "300", "1e2", `"a"`, `"YQ=="`, `"é\n\u00e9\"]"`, `""`)
	}
	var parts []string
	isObject := below(2) == 0
	for range below(4) {
		if parts = append(parts, jsonValue(depth-1)); isObject {
			parts[len(parts)-1] = pick(`"name"`, `"SIZE"`, `"1"`, `"a"`) + pick(":", " : ") + parts[len(parts)-1]
		}
	}
	if isObject {
		return "{" + strings.Join(parts, ",\n") + " }"
	}
	return "[ " + strings.Join(parts, ",") + "]"
}

func jsonDocument() string {
	parts := []string{pick(`"quoted":"1.5"`, `"quoted":null`), pick(`"tiers":["ga","old"]`, `"pair":[true]`, `"number":12`)}
	for range below(5) {
		name := pick("Both", "Left", "NAME", "count", "Skipped", "tiers", "pair", "data", "specs", "by id", "uppers", "spec", "raw", "any", "hidden", "other")
		parts = append(parts, `"`+name+`":`+jsonValue(2))
	}
	return " {" + strings.Join(parts, ",") + "}" + pick("", "", "", "\n", "x")
}

func someDocument() (d document, err error) {
	d = document{Name: word(), Tiers: pick(nil, tiers{"a", "b", "c"}), Pair: [2]bool{true, true}, ByID: pick(nil, map[int]any{1: 1, 10: "x", 2: nil})}
	err = json.Unmarshal([]byte(jsonDocument()), &d)
	return d, err
}

func decodeCalls() {
	for range 8 {
		d, err := someDocument()
		show(err == nil, d.Left, d.Right == nil, d.Name, d.Count, d.Quoted == nil, d.Skipped, typed(d.Tiers), d.Pair, typed(d.Data), typed(d.Specs))
		show(typed(d.ByID), typed(d.Uppers), d.Spec == nil || d.Spec.Size == 9, string(d.Raw), d.Number.String(), typed(d.Any), d.hidden)
		var v any
		show(json.Unmarshal([]byte(jsonValue(3)+pick("", "", ",")), &v), typed(v))
	}
	var target any = &Left{}
	show(json.Unmarshal([]byte(`{"left":4}`), &target), target, json.Unmarshal([]byte("1"), 1) == nil, json.Valid([]byte(text())))
	decoder := json.NewDecoder(strings.NewReader(jsonValue(2) + ` {"Both":1,"x":2} 7 ` + pick("", "[")))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	var first any
	var second Left
	var third json.Number
	show(decoder.Decode(&first), decoder.Decode(&second) == nil, decoder.More(), decoder.Decode(&third), decoder.Decode(&first), typed(first), second)
	show(third.Int64())
	show(third.Float64())
	var raw json.RawMessage
	show(raw.MarshalJSON())
	show(raw.UnmarshalJSON([]byte("[1]")), raw)
}

func encodeCalls() {
	for range 4 {
		d, _ := someDocument()
		for _, v := range []any{d, &d, pick[any](nil, text(), 1e21, float32(0.1), []spec{{}}, [1]spec{}, map[tier]*Left{"b": nil, "a": {}}, showPanic)} {
			data, err := json.Marshal(v)
			show(string(data), data == nil, err == nil)
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(below(2) == 0)
	encoder.SetIndent(pick("", ">"), pick("", "\t"))
	show(encoder.Encode(map[string]any{text(): []upper{"u"}, "b": Left{}}))
	show(json.Compact(&out, []byte(jsonValue(2)+pick("", "}"))), json.Indent(&out, []byte(jsonValue(2)), "", "  "), out.String())
}

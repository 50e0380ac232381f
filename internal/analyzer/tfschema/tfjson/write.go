package tfjson

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// An Unresolved is an entry of the key "unresolved".
type Unresolved struct {
	// Pointer leads from the provider's object to the unknown value.
	Pointer string
	*tfschema.Gap
}

// Write prints providers as one line of JSON, and returns what it listed as
// unresolved. Each position goes through place, which may shorten its file's name.
func Write(out io.Writer, providers []*tfschema.Provider, place func(filepos.Position) filepos.Position) ([]Unresolved, error) {
	var all []Unresolved
	var entries []unresolved
	document := object{{key: "format_version", text: quote(formatVersion)}, {key: "provider_schemas"}}
	for _, p := range slices.SortedFunc(slices.Values(providers), func(a, b *tfschema.Provider) int { return cmp.Compare(a.Address, b.Address) }) {
		members, gaps, err := encodeProvider(p, place)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Address, err)
		}
		document[1].members = append(document[1].members, member{key: p.Address, members: members})
		for _, gap := range gaps {
			entry := unresolved{Pointer: gap.Pointer, Message: gap.Message, Cure: gap.Cure, Position: place(gap.Position)}
			if len(providers) > 1 {
				entry.Provider = p.Address
			}
			entries = append(entries, entry)
		}
		all = append(all, gaps...)
	}
	if len(entries) > 0 {
		text, err := json.Marshal(entries)
		if err != nil {
			return nil, err
		}
		document = append(document, member{key: "unresolved", text: text})
	}
	w := bufio.NewWriterSize(out, 64<<10)
	document.writeTo(w)
	_ = w.WriteByte('\n') // Flush returns the first error.
	return all, w.Flush()
}

// A job encodes one schema. The jobs of a provider run on all cores.
type job struct {
	encoder
	encode func(*encoder) *schema
	into   *[]byte
}

func encodeProvider(p *tfschema.Provider, place func(filepos.Position) filepos.Position) (object, []Unresolved, error) {
	var jobs []*job
	add := func(into *member, encode func(*encoder) *schema, path ...string) {
		into.key = path[len(path)-1]
		jobs = append(jobs, &job{encoder{extended: p.Extended, place: place, path: path}, encode, &into.text})
	}
	sections := make(object, 1, 2+len(sectionOrder))
	add(&sections[0], func(e *encoder) *schema { return e.schema("", p.Config) }, keyProvider)
	top := encoder{}
	for _, k := range sectionOrder {
		key, types, incomplete := sectionOf(k), p.Types[k], p.Incomplete[k]
		encode := func(e *encoder, s *tfschema.Schema) *schema { return e.schema(k, s) }
		if k == identities {
			key, types, incomplete = keyIdentities, withIdentity(p.Types[kind.Resource]), p.Incomplete[kind.Resource]
			encode = (*encoder).identity
		}
		section := member{key: key, members: make(object, 0, len(types))}
		for _, name := range slices.Sorted(maps.Keys(types)) {
			if gap := types[name].Gap(tfschema.FactIdentity); k == identities && gap != nil {
				top.point(gap, key, name)
				continue
			}
			section.members = append(section.members, member{})
			add(&section.members[len(section.members)-1], func(e *encoder) *schema { return encode(e, types[name]) }, key, name)
		}
		if top.point(incomplete, key, keyMore); len(section.members) > 0 {
			sections = append(sections, section)
		}
	}

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range jobs {
		group.Go(func() (err error) {
			*j.into, err = json.Marshal(j.encode(&j.encoder))
			return cmp.Or(j.err, err)
		})
	}
	err := group.Wait()
	gaps := top.gaps
	for _, j := range jobs {
		gaps = append(gaps, j.gaps...)
	}
	slices.SortStableFunc(gaps, func(a, b Unresolved) int { return cmp.Compare(a.Pointer, b.Pointer) })
	return sections, slices.CompactFunc(gaps, func(a, b Unresolved) bool { return a.Pointer == b.Pointer }), err
}

// identities stands for the section of the resources' identities in sectionOrder.
const identities kind.Kind = "identity"

// sectionOrder is the order in which Terraform prints a provider's sections.
var sectionOrder = []kind.Kind{
	kind.Resource, kind.DataSource, kind.EphemeralResource, kind.ListResource, kind.Function, identities, kind.Action, kind.StateStore,
}

// withIdentity returns the resources that have an identity, or may have one.
func withIdentity(resources map[string]*tfschema.Schema) map[string]*tfschema.Schema {
	found := maps.Clone(resources)
	maps.DeleteFunc(found, func(_ string, s *tfschema.Schema) bool {
		return s.Identity == nil && s.Gap(tfschema.FactIdentity) == nil
	})
	return found
}

// An object is a JSON object whose parts are already encoded. Package json
// would scan all their text again at each level.
type object []member

// A member has either text or members.
type member struct {
	key     string
	text    []byte
	members object
}

// writeTo leaves errors to w, which keeps the first.
func (o object) writeTo(w *bufio.Writer) {
	_ = w.WriteByte('{')
	for i, m := range o {
		if i > 0 {
			_ = w.WriteByte(',')
		}
		_, _ = w.Write(append(quote(m.key), ':'))
		if _, _ = w.Write(m.text); m.text == nil {
			m.members.writeTo(w)
		}
	}
	_ = w.WriteByte('}')
}

func quote(s string) []byte {
	text, _ := json.Marshal(s) // Any string can be encoded.
	return text
}

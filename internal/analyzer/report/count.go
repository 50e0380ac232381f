package report

import (
	"strconv"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A tally is a number of types, split by SDK.
type tally struct {
	Total     int `json:"total"`
	Framework int `json:"framework"`
	SDKv2     int `json:"sdkv2"`
	Protocol  int `json:"protocol"`
}

func (t *tally) add(sdk inventory.SDK) {
	t.Total++
	switch sdk {
	case inventory.Framework:
		t.Framework++
	case inventory.SDKv2:
		t.SDKv2++
	case inventory.Protocol:
		t.Protocol++
	}
}

// cells returns a row for the columns framework, sdkv2, protocol and total.
func (t *tally) cells(first ...string) []string {
	return append(first, strconv.Itoa(t.Framework), strconv.Itoa(t.SDKv2), strconv.Itoa(t.Protocol), strconv.Itoa(t.Total))
}

// A count is one provider's tallies, in all and for each kind that the filter keeps.
type count struct {
	Heading
	tally
	Kinds map[kind.Kind]*tally `json:"kinds"`
}

func (r *Report) counts() []count {
	counts := make([]count, len(r.Providers))
	for i, p := range r.Providers {
		c := count{Heading: p.Heading, Kinds: map[kind.Kind]*tally{}}
		for _, k := range r.Filter.KeptKinds() {
			c.Kinds[k] = &tally{}
		}
		for _, entry := range p.Registrations {
			c.add(entry.SDK)
			c.Kinds[entry.Kind].add(entry.SDK)
		}
		counts[i] = c
	}
	return counts
}

// rows returns a row for each kind, in order.
func (c count) rows() [][]string {
	var rows [][]string
	for _, info := range kind.All() {
		if t := c.Kinds[info.Kind]; t != nil {
			rows = append(rows, t.cells(string(info.Kind)))
		}
	}
	return rows
}

package mapreg_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/mapreg"
)

func TestNewCopiesEveryKind(t *testing.T) {
	t.Parallel()
	m := mapreg.Map{
		Resources:          mapreg.Resources{"campus_room": stub.NewResource},
		DataSources:        mapreg.DataSources{"campus_room": stub.NewDataSource},
		EphemeralResources: mapreg.EphemeralResources{"campus_room": stub.NewEphemeralResource},
		ListResources:      mapreg.ListResources{"campus_room": stub.NewListResource},
		Actions:            mapreg.Actions{"campus_room": stub.NewAction},
		Functions:          mapreg.Functions{"campus_room": stub.NewFunction},
		StateStores:        mapreg.StateStores{"campus_room": stub.NewStateStore},
	}
	p := &stub.Provider{Name: "campus"}
	p.Registry = mapreg.New(p, m)
	clear(m.Resources)
	if diff := cmp.Diff(stub.EveryKind("campus_room"), stub.Served(t, p)); diff != "" {
		t.Errorf("served (-want +got):\n%s", diff)
	}
}

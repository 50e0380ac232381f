// Package archive registers a state store that keeps each workspace's state as a
// document in the campus's archive.
package archive

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/registry"
)

func init() { initreg.RegisterStateStore("campus_archive", newStore) }

type store struct {
	registry.NamedStateStore
	documents campus.Table[campus.Document]
	loans     campus.Table[campus.Loan] // the locks
}

func newStore() statestore.StateStore { return &store{} }

func (*store) Schema(context.Context, statestore.SchemaRequest, *statestore.SchemaResponse) {}

func (*store) Initialize(_ context.Context, req statestore.InitializeRequest, resp *statestore.InitializeResponse) {
	resp.StateStoreData = req.ProviderData
}

func (s *store) Configure(_ context.Context, req statestore.ConfigureRequest, _ *statestore.ConfigureResponse) {
	s.documents = plumbing.Table[campus.Document](req.StateStoreData)
	s.loans = plumbing.Table[campus.Loan](req.StateStoreData)
}

func (s *store) GetStates(_ context.Context, _ statestore.GetStatesRequest, resp *statestore.GetStatesResponse) {
	documents, err := s.documents.List()
	plumbing.Failed(&resp.Diagnostics, err)
	for _, document := range documents {
		resp.StateIDs = append(resp.StateIDs, document.Name)
	}
}

func (s *store) Read(_ context.Context, req statestore.ReadRequest, resp *statestore.ReadResponse) {
	document, err := s.documents.Get(req.StateID)
	if !errors.Is(err, campus.ErrNotFound) && !plumbing.Failed(&resp.Diagnostics, err) {
		resp.StateBytes = document.Content
	}
}

func (s *store) Write(_ context.Context, req statestore.WriteRequest, resp *statestore.WriteResponse) {
	plumbing.Failed(&resp.Diagnostics, s.documents.Put(&campus.Document{Name: req.StateID, Content: req.StateBytes}))
}

func (s *store) DeleteState(_ context.Context, req statestore.DeleteStateRequest, resp *statestore.DeleteStateResponse) {
	plumbing.Failed(&resp.Diagnostics, s.documents.Delete(req.StateID))
}

func (s *store) Lock(_ context.Context, req statestore.LockRequest, resp *statestore.LockResponse) {
	loan := campus.Loan{Document: req.StateID, Ticket: rand.Text()}
	if !plumbing.Failed(&resp.Diagnostics, s.loans.Create(&loan)) {
		resp.LockID = loan.Ticket
	}
}

func (s *store) Unlock(_ context.Context, req statestore.UnlockRequest, resp *statestore.UnlockResponse) {
	loan, err := s.loans.Get(req.StateID)
	if err == nil && loan.Ticket != req.LockID {
		err = fmt.Errorf("the lock on %q has the ID %s", req.StateID, loan.Ticket)
	}
	if !plumbing.Failed(&resp.Diagnostics, err) {
		plumbing.Failed(&resp.Diagnostics, s.loans.Delete(req.StateID))
	}
}

package main

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/campustest"
)

// These tests speak the protocol themselves. OpenTofu 1.11 has no actions or list
// resources, and neither it nor Terraform 1.15 has state stores.

type fullServer interface {
	tfprotov6.ProviderServer
	tfprotov6.ActionServer
	tfprotov6.ListResourceServer
	tfprotov6.StateStoreServer
}

func configuredServer(t *testing.T) (fullServer, campus.Client) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "campus.json")
	server := providerserver.NewProtocol6(newProvider())().(fullServer)
	resp, err := server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{Config: object(t, map[string]string{"path": file})})
	succeed(t, err, resp.Diagnostics)
	return server, campus.Client(file)
}

func object(t *testing.T, attributes map[string]string) *tfprotov6.DynamicValue {
	t.Helper()
	encoded, err := json.Marshal(attributes)
	succeed(t, err, nil)
	return &tfprotov6.DynamicValue{JSON: encoded}
}

func succeed(t *testing.T, err error, diags []*tfprotov6.Diagnostic) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if len(diags) > 0 {
		t.Fatalf("%s: %s", diags[0].Summary, diags[0].Detail)
	}
}

func TestAction(t *testing.T) {
	t.Parallel()
	server, client := configuredServer(t)
	stream, err := server.InvokeAction(t.Context(), &tfprotov6.InvokeActionRequest{
		ActionType: "campus_announce",
		Config:     object(t, map[string]string{"name": "gym", "text": "Shut"}),
	})
	succeed(t, err, nil)
	for event := range stream.Events {
		succeed(t, nil, event.Type.(tfprotov6.CompletedInvokeActionEventType).Diagnostics)
	}
	campustest.Want(t, client, campus.Notice{Name: "gym", Text: "Shut"})
}

func TestListResource(t *testing.T) {
	t.Parallel()
	server, client := configuredServer(t)
	for _, locker := range []campus.Locker{{Name: "B2", Holder: "Alan"}, {Name: "A1", Holder: "Ada"}} {
		succeed(t, campus.Open[campus.Locker](client).Put(&locker), nil)
	}
	stream, err := server.ListResource(t.Context(), &tfprotov6.ListResourceRequest{
		TypeName: "campus_locker", Config: object(t, map[string]string{}), IncludeResource: true,
	})
	succeed(t, err, nil)
	var got []string
	for result := range stream.Results {
		succeed(t, nil, result.Diagnostics)
		got = append(got, result.DisplayName)
	}
	if diff := cmp.Diff([]string{"Ada's locker", "Alan's locker"}, got); diff != "" {
		t.Errorf("results (-want +got):\n%s", diff)
	}
}

func TestEphemeralResource(t *testing.T) {
	t.Parallel()
	server, client := configuredServer(t)
	opened, err := server.OpenEphemeralResource(t.Context(), &tfprotov6.OpenEphemeralResourceRequest{
		TypeName: "campus_gate_pass", Config: object(t, map[string]string{"visitor": "Grace"}),
	})
	succeed(t, err, opened.Diagnostics)
	result, err := opened.Result.Unmarshal(tftypes.Object{AttributeTypes: map[string]tftypes.Type{"visitor": tftypes.String, "code": tftypes.String}})
	succeed(t, err, nil)
	var attributes map[string]tftypes.Value
	pass := campus.Pass{Visitor: "Grace"}
	succeed(t, result.As(&attributes), nil)
	succeed(t, attributes["code"].As(&pass.Code), nil)
	campustest.Want(t, client, pass)

	closed, err := server.CloseEphemeralResource(t.Context(), &tfprotov6.CloseEphemeralResourceRequest{
		TypeName: "campus_gate_pass", Private: opened.Private,
	})
	succeed(t, err, closed.Diagnostics)
	pass.Revoked = true
	campustest.Want(t, client, pass)
}

const archive = "campus_archive"

func configuredArchive(t *testing.T) (fullServer, campus.Client) {
	t.Helper()
	server, client := configuredServer(t)
	resp, err := server.ConfigureStateStore(t.Context(), &tfprotov6.ConfigureStateStoreRequest{
		TypeName:     archive,
		Config:       object(t, map[string]string{}),
		Capabilities: &tfprotov6.ConfigureStateStoreClientCapabilities{ChunkSize: 1024},
	})
	succeed(t, err, resp.Diagnostics)
	return server, client
}

func TestStateStoreKeepsState(t *testing.T) {
	t.Parallel()
	server, client := configuredArchive(t)
	const state = `{"version": 4}`
	read := func() (content string) {
		stream, err := server.ReadStateBytes(t.Context(), &tfprotov6.ReadStateBytesRequest{TypeName: archive, StateID: "default"})
		succeed(t, err, nil)
		for chunk := range stream.Chunks {
			succeed(t, nil, chunk.Diagnostics)
			content += string(chunk.Bytes)
		}
		return content
	}
	if got := read(); got != "" {
		t.Errorf("state before the first write = %q", got)
	}

	written, err := server.WriteStateBytes(t.Context(), &tfprotov6.WriteStateBytesStream{
		Chunks: func(yield func(*tfprotov6.WriteStateBytesChunk, []*tfprotov6.Diagnostic) bool) {
			yield(&tfprotov6.WriteStateBytesChunk{
				Meta: &tfprotov6.WriteStateChunkMeta{TypeName: archive, StateID: "default"},
				StateByteChunk: tfprotov6.StateByteChunk{
					Bytes: []byte(state), TotalLength: int64(len(state)), Range: tfprotov6.StateByteRange{End: int64(len(state) - 1)},
				},
			}, nil)
		},
	})
	succeed(t, err, written.Diagnostics)
	if got := read(); got != state {
		t.Errorf("state = %q, want %q", got, state)
	}

	states, err := server.GetStates(t.Context(), &tfprotov6.GetStatesRequest{TypeName: archive})
	succeed(t, err, states.Diagnostics)
	if diff := cmp.Diff([]string{"default"}, states.StateIDs); diff != "" {
		t.Errorf("states (-want +got):\n%s", diff)
	}

	deleted, err := server.DeleteState(t.Context(), &tfprotov6.DeleteStateRequest{TypeName: archive, StateID: "default"})
	succeed(t, err, deleted.Diagnostics)
	campustest.Want[campus.Document](t, client)
}

func TestStateStoreLocks(t *testing.T) {
	t.Parallel()
	server, client := configuredArchive(t)
	lock := &tfprotov6.LockStateRequest{TypeName: archive, StateID: "default", Operation: "apply"}
	held, err := server.LockState(t.Context(), lock)
	succeed(t, err, held.Diagnostics)

	if resp, err := server.LockState(t.Context(), lock); err != nil || len(resp.Diagnostics) == 0 {
		t.Errorf("a second lock was not refused: %v", err)
	}
	unlock := &tfprotov6.UnlockStateRequest{TypeName: archive, StateID: "default", LockID: "another"}
	if resp, err := server.UnlockState(t.Context(), unlock); err != nil || len(resp.Diagnostics) == 0 {
		t.Errorf("the wrong lock ID was not refused: %v", err)
	}

	unlock.LockID = held.LockID
	released, err := server.UnlockState(t.Context(), unlock)
	succeed(t, err, released.Diagnostics)
	campustest.Want[campus.Loan](t, client)
}

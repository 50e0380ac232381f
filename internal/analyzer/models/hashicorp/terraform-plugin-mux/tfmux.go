// Package tfmux is the mux before version 0.5.
package tfmux

import (
	"context"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

type SchemaServer = *reader.Mux

type SchemaServerFactory struct{ servers []func() reader.Server }

func NewSchemaServerFactory(_ context.Context, servers ...func() reader.Server) (SchemaServerFactory, error) {
	return SchemaServerFactory{servers}, nil
}

func (f SchemaServerFactory) Server() SchemaServer {
	mux := &reader.Mux{}
	for _, factory := range f.servers {
		mux.Servers = append(mux.Servers, factory())
	}
	return mux
}

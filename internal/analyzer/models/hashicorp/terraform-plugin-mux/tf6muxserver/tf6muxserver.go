//regcheck:also github.com/hashicorp/terraform-plugin-mux/tf5muxserver

package tf6muxserver

import (
	"context"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

func NewMuxServer(_ context.Context, factories ...func() reader.Server) (*reader.Mux, error) {
	var servers []reader.Server
	for _, factory := range factories {
		servers = append(servers, factory())
	}
	return &reader.Mux{Servers: servers}, nil
}

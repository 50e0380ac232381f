package tf6to5server

import (
	"context"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

func DowngradeServer(_ context.Context, factory func() reader.Server) (reader.Server, error) {
	return &reader.Downgraded{Server: factory()}, nil
}

package tf5to6server

import (
	"context"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

func UpgradeServer(_ context.Context, factory func() reader.Server) (reader.Server, error) {
	return factory(), nil
}

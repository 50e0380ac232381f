package slog

import (
	"io"
	"log/slog"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

// The rest of the package is taken to leave its arguments alone. These keep theirs, and use them.

const logged = "what is logged"

func New(h slog.Handler) *slog.Logger {
	intrinsic.Escape(h, logged)
	return slog.Default() // This is an unknown logger, which is harmless too.
}

func NewTextHandler(w io.Writer, options *slog.HandlerOptions) *slog.TextHandler {
	intrinsic.Escape([]any{w, options}, logged)
	return intrinsic.Unknown[*slog.TextHandler](logged)
}

func NewJSONHandler(w io.Writer, options *slog.HandlerOptions) *slog.JSONHandler {
	intrinsic.Escape([]any{w, options}, logged)
	return intrinsic.Unknown[*slog.JSONHandler](logged)
}

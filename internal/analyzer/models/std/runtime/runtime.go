package runtime

import "github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"

var GOOS, GOARCH = intrinsic.Platform()

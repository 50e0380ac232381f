package fs

import "os"

var ErrNotExist = os.ErrNotExist

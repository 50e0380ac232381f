package main

// A package registers its types only if something imports it.
import (
	_ "github.com/tfreg/tfreg/examples/large/internal/service/archive"
	_ "github.com/tfreg/tfreg/examples/large/internal/service/gates"
	_ "github.com/tfreg/tfreg/examples/large/internal/service/lockers"
	_ "github.com/tfreg/tfreg/examples/large/internal/service/notices"
	_ "github.com/tfreg/tfreg/examples/large/internal/service/rooms"
)

package main

import (
	"github.com/tfreg/tfreg/examples/internal/sdkplumbing"
	"github.com/tfreg/tfreg/initreg/sdkv2init"
)

func init() {
	sdkv2init.RegisterResource("campus_locker", sdkplumbing.Locker)
	sdkv2init.RenameResource("campus_cubby", "campus_locker")
}

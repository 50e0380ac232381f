package main

import (
	"math"
	"syscall"
)

// hasAddressLimit reports whether the process runs under ulimit -v.
func hasAddressLimit() bool {
	var limit syscall.Rlimit
	return syscall.Getrlimit(syscall.RLIMIT_AS, &limit) == nil && limit.Cur != math.MaxUint64
}

package main

import (
	"runtime"
	"syscall"
)

// useHugePages asks Linux to back the first part of the heap with huge pages. With small
// ones, a third of a run on a large provider goes into the first touch of each page.
//
// The runtime has no setting for this. So one large block is allocated, marked and freed,
// and later allocations reuse its addresses. It takes no memory until they do.
func useHugePages() {
	_ = syscall.Madvise(make([]byte, 512<<20), syscall.MADV_HUGEPAGE) // A kernel without them refuses.
	runtime.GC()
}

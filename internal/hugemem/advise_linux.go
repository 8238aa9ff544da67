package hugemem

import "syscall"

// Both calls are hints: a kernel that refuses them costs only time or memory.

func adviseHuge(b []byte)   { _ = syscall.Madvise(b, syscall.MADV_HUGEPAGE) }
func adviseUnused(b []byte) { _ = syscall.Madvise(b, syscall.MADV_DONTNEED) }

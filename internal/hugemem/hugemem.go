// Package hugemem puts large arrays on huge pages, where the system has them.
// That makes the first touch cheaper, and spares random reads a page walk.
// The memory is ordinary Go memory, which the collector frees.
package hugemem

import "unsafe"

// PageBytes is the size of a huge page.
const PageBytes = 2 << 20

// Make returns n zeroed elements. T must hold no pointers.
func Make[T any](n int) []T {
	var element T
	size := n * int(unsafe.Sizeof(element))
	if size < PageBytes {
		return make([]T, n)
	}
	raw := make([]byte, size+PageBytes)
	skip := int(-uintptr(unsafe.Pointer(&raw[0])) % PageBytes)
	adviseHuge(raw[skip : skip+size])
	return unsafe.Slice((*T)(unsafe.Pointer(&raw[skip])), n)
}

// MakeThrifty is Make where a memory budget counts: it uses huge pages only if
// aligning them wastes little.
func MakeThrifty[T any](n int) []T {
	var element T
	if n*int(unsafe.Sizeof(element)) < 4*PageBytes {
		return make([]T, n)
	}
	return Make[T](n)
}

// Discard hands the huge pages inside s back to the system now, without
// waiting for the collector. The contents of s are undefined afterwards.
func Discard[T any](s []T) {
	if len(s) == 0 {
		return
	}
	start := unsafe.Pointer(&s[0])
	bytes := unsafe.Slice((*byte)(start), len(s)*int(unsafe.Sizeof(s[0])))
	skip := int(-uintptr(start) % PageBytes)
	if whole := (len(bytes) - skip) / PageBytes; whole > 0 {
		adviseUnused(bytes[skip : skip+whole*PageBytes])
	}
}

// An Arena cuts many small arrays from few large ones. The zero value is ready.
type Arena[T any] struct {
	free  []T
	given int
}

// Take returns n zeroed elements, and nil for none.
func (a *Arena[T]) Take(n int) []T {
	if n == 0 {
		return nil
	}
	if n > len(a.free) {
		var element T
		// Doubling keeps small graphs small.
		a.free = Make[T](max(n, min(a.given, 16*PageBytes/int(unsafe.Sizeof(element)))))
	}
	taken := a.free[:n:n]
	a.free = a.free[n:]
	a.given += n
	return taken
}

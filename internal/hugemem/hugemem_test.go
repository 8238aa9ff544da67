package hugemem

import (
	"runtime"
	"slices"
	"testing"
	"unsafe"
)

func TestMakeIsZeroedAndAligned(t *testing.T) {
	for _, n := range []int{0, 5, PageBytes/8 - 1, PageBytes / 8, PageBytes/4 + 3} {
		s := Make[uint64](n)
		runtime.GC() // only s keeps the memory alive
		if !slices.Equal(s, make([]uint64, n)) || cap(s) != n {
			t.Errorf("Make(%d) has length %d and capacity %d, or is not zero", n, len(s), cap(s))
		}
		if 8*n >= PageBytes && uintptr(unsafe.Pointer(&s[0]))%PageBytes != 0 {
			t.Errorf("Make(%d) starts at %p", n, s)
		}
	}
}

func TestDiscardSparesTheNeighbours(t *testing.T) {
	s := Make[byte](4 * PageBytes)
	for _, part := range [][2]int{{0, 0}, {1, 100}, {PageBytes, 2 * PageBytes}, {1, 4*PageBytes - 1}} {
		for i := range s {
			s[i] = 1
		}
		Discard(s[part[0]:part[1]])
		if slices.Contains(s[:part[0]], 0) || slices.Contains(s[part[1]:], 0) {
			t.Errorf("discarding %d cleared bytes outside it", part)
		}
	}
}

func TestArenaArraysDoNotOverlap(t *testing.T) {
	var arena Arena[int32]
	var taken [][]int32
	for i, n := range []int{0, 1, 1, 1, 100, 7, 50, PageBytes, 3, 1000} {
		s := arena.Take(n)
		if !slices.Equal(s, make([]int32, n)) || cap(s) != n {
			t.Fatalf("Take(%d) has length %d and capacity %d, or is not zero", n, len(s), cap(s))
		}
		for j := range s {
			s[j] = int32(i)
		}
		taken = append(taken, s)
	}
	for i, s := range taken {
		if slices.ContainsFunc(s, func(x int32) bool { return x != int32(i) }) {
			t.Errorf("array %d was overwritten", i)
		}
	}
}

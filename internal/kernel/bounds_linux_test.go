package kernel

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Sentinels show a stray write, but not a stray read. Here either one faults.

// A guardedPage is followed by a page that cannot be read or written.
type guardedPage []byte

func newGuardedPage(t *testing.T) guardedPage {
	t.Helper()
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 2*size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(pages) })
	if err := unix.Mprotect(pages[size:], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	return pages[:size]
}

// atEnd returns a copy of some values that ends where the page does.
func atEnd[T any](page guardedPage, values []T) []T {
	start := len(page) - len(values)*int(unsafe.Sizeof(values[0]))
	placed := unsafe.Slice((*T)(unsafe.Pointer(&page[start])), len(values))
	copy(placed, values)
	return placed
}

// withoutFault makes a fault fail one test, where it would end them all.
func withoutFault(t *testing.T, input any, call func()) {
	t.Helper()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%#v: %v", input, fault)
		}
	}()
	call()
}

func TestPairsStaysWithinItsSlices(t *testing.T) {
	const digits, lines = "1234567890123456", 40
	textPage, endsPage := newGuardedPage(t), newGuardedPage(t)
	check := func(line string, pair []int64, length, room int) {
		text := slices.Repeat([]byte(line), lines)[:length]
		ends := atEnd(endsPage, make([]int64, room))
		var size, ids int
		withoutFault(t, string(text), func() { size, ids = Pairs(atEnd(textPage, text), ',', ends) })
		if size != ids/2*len(line) || !slices.Equal(ends[:ids], slices.Repeat(pair, ids/2)) {
			t.Fatalf("%q: got %v from %d bytes", text, ends[:ids], size)
		}
		if best() != pureGo && length-size >= 80 && room-ids >= 6 {
			t.Fatalf("it left %q, with room for %d ids", text[size:], room-ids)
		}
	}
	lengths := []int{1, 8, 9, 12, 16}
	for _, first := range lengths {
		for _, second := range lengths {
			source, _ := strconv.ParseInt(digits[:first], 10, 64)
			target, _ := strconv.ParseInt(digits[:second], 10, 64)
			for _, ending := range []string{"\n", "\r\n"} {
				line, pair := fmt.Sprintf("%d,%d%s", source, target, ending), []int64{source, target}
				for length := 1; length <= 160; length++ {
					check(line, pair, length, 2*lines)
				}
				for room := 1; room <= 12; room++ {
					check(line, pair, lines*len(line), room)
				}
			}
		}
	}
}

// descendingKeys are the n highest of a set, so the first is in its last word.
func descendingKeys(n int) []uint32 {
	keys := make([]uint32, n)
	for i := range keys {
		keys[i] = uint32(setKeys - 1 - i)
	}
	return keys
}

func TestMarkStaysWithinItsSlices(t *testing.T) {
	keysPage, setPage := newGuardedPage(t), newGuardedPage(t)
	want := make([]uint64, setKeys/64)
	for n := 1; n <= setKeys; n++ {
		keys, set := atEnd(keysPage, descendingKeys(n)), atEnd(setPage, make([]uint64, len(want)))
		want[keys[n-1]/64] |= 1 << (keys[n-1] % 64)
		var fresh int
		withoutFault(t, n, func() { fresh = Mark(keys, set) })
		if fresh != n || !slices.Equal(set, want) {
			t.Fatalf("%d keys: counted %d and marked %x, want %x", n, fresh, set, want)
		}
	}
}

func TestRankStaysWithinItsSlices(t *testing.T) {
	oddKeys := make([]RankedWord, setKeys/32)
	for i := range oddKeys {
		oddKeys[i] = RankedWord{Bits: 0xaaaaaaaa, Below: uint32(16 * i)}
	}
	keysPage, set := newGuardedPage(t), atEnd(newGuardedPage(t), oddKeys)
	var want []uint32
	for n := 1; n <= setKeys; n++ {
		keys := atEnd(keysPage, descendingKeys(n))
		want = append(want, keys[n-1]/2)
		withoutFault(t, n, func() { Rank(keys, set) })
		if !slices.Equal(keys, want) {
			t.Fatalf("%d keys: got %v, want %v", n, keys, want)
		}
	}
}

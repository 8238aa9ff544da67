package names

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/rondo/rondo/internal/paged"
)

// A block is small enough that reading it costs little more than the call.
const (
	blockBytes  = 1 << 10
	cacheBlocks = 509 // a prime, since a binary search moves by powers of two
)

// A Cache reads arrays that lie in mapped files without touching them, and keeps
// the last few blocks. Its methods take a nil file for arrays that may be
// touched. The zero value is ready, for any number of goroutines.
type Cache struct{ blocks atomic.Value }

type block struct {
	sync.Mutex
	file  *paged.File
	first int // its place there
	bytes [blockBytes]byte
}

// Integer returns values[i].
func (c *Cache) Integer(file *paged.File, values []int64, i int) int64 {
	if file == nil {
		return values[i]
	}
	var value [1]int64
	c.read(paged.View[byte](value[:]), file, paged.View[byte](values[i:i+1]))
	return value[0]
}

// Text returns text[starts[i]:starts[i+1]], which may be a copy in room.
func (c *Cache) Text(room []byte, file *paged.File, text []byte, starts []int64, i int) []byte {
	if file == nil {
		return text[starts[i]:starts[i+1]]
	}
	var ends [2]int64
	c.read(paged.View[byte](ends[:]), file, paged.View[byte](starts[i:i+2]))
	text = text[ends[0]:ends[1]]
	if cap(room) < len(text) {
		room = make([]byte, len(text))
	}
	c.read(room[:len(text)], file, text)
	return room[:len(text)]
}

func (c *Cache) read(into []byte, file *paged.File, view []byte) {
	blocks := c.all()
	for len(view) > 0 {
		at := uintptr(unsafe.Pointer(&view[0])) - uintptr(unsafe.Pointer(&file.Bytes[0]))
		if at >= uintptr(len(file.Bytes)) {
			break
		}
		n := blocks[uintptr(unsafe.Pointer(&view[0]))/blockBytes%cacheBlocks].read(into, file, int(at))
		into, view = into[n:], view[n:]
	}
	copy(into, view) // an array on the heap, beside one in the file
}

func (c *Cache) all() *[cacheBlocks]block {
	if c.blocks.Load() == nil {
		c.blocks.CompareAndSwap(nil, new([cacheBlocks]block))
	}
	return c.blocks.Load().(*[cacheBlocks]block)
}

// read copies from a place in the file up to the end of its block.
func (b *block) read(into []byte, file *paged.File, at int) int {
	first := at &^ (blockBytes - 1)
	source := file.Bytes[first:min(first+blockBytes, len(file.Bytes))]
	b.Lock()
	if b.file != file || b.first != first {
		b.file, b.first = file, first
		if paged.SpanOf(file, source).Read(b.bytes[:]) != nil {
			copy(b.bytes[:], source) // a failing disk then shows as it would without a budget
		}
	}
	n := copy(into, b.bytes[at-first:])
	b.Unlock()
	return n
}

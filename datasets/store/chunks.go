package store

import (
	"fmt"
	"sync"

	"github.com/rondo/rondo/internal/paged"
)

// A chunk is what one checksum covers.
type chunk struct {
	sync.Mutex
	holders int
	sound   bool // it is there, and checked
}

// chunksOf returns the range of those that cover some bytes.
func chunksOf(from, to int) (first, end int) {
	return from / chunkBytes, (to + chunkBytes - 1) / chunkBytes
}

// hold fetches and checks the chunks of some bytes, which stay until they are released.
func (f *file) hold(from, to int) error {
	first, end := chunksOf(from, to)
	for i := first; i < end; i++ {
		if err := f.holdChunk(i); err != nil {
			f.release(from, i*chunkBytes)
			return err
		}
	}
	return nil
}

func (f *file) holdChunk(i int) error {
	c := &f.chunks[i]
	c.Lock()
	defer c.Unlock()
	if !c.sound {
		if err := f.checkChunk(i); err != nil {
			return err
		}
	}
	c.sound = true
	c.holders++
	return nil
}

func (f *file) checkChunk(i int) error {
	at := i * chunkBytes
	data := f.content[at:min(at+chunkBytes, len(f.content))]
	if f.copy != nil {
		room := f.rooms.Get().(*[chunkBytes]byte)
		defer f.rooms.Put(room)
		data = room[:len(data)]
		if err := f.read(data, at); err != nil {
			return err
		}
	} else if f.onDemand {
		defer paged.SpanOf(f.mapped, data).Drop() // it may be mostly another partition's
	}
	if i >= len(f.sums) || checksum(0, data) != f.sums[i] {
		return f.damage(errChecksum)
	}
	if f.copy == nil {
		return nil
	}
	_, err := f.copy.WriteAt(data, int64(at))
	return err
}

func (f *file) release(from, to int) {
	for i, end := chunksOf(from, to); i < end; i++ {
		c := &f.chunks[i]
		c.Lock()
		if c.holders--; c.holders == 0 && f.copy != nil {
			c.sound = false
			f.copy.Free(int64(i)*chunkBytes, chunkBytes)
		}
		c.Unlock()
	}
}

// peekBytes is more than any footer or message of a store has.
const peekBytes = 16 << 10

// peek returns bytes that are not checked.
func (f *file) peek(from, to int) ([]byte, error) {
	data := make([]byte, to-from)
	return data, f.read(data, from)
}

func (f *file) read(into []byte, at int) error {
	if n, err := f.origin.ReadAt(into, int64(at)); n < len(into) {
		return fmt.Errorf("reading %s of the store %s: %w", f.name, f.dir, err)
	}
	return nil
}

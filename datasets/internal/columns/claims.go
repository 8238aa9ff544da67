package columns

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// Damaged describes a file that contradicts itself.
func Damaged(format string, args ...any) error {
	return rows.Fault("copy or write the file again", "the file is damaged or cut short: "+format, args...)
}

// Recover is deferred around the formats' libraries, which panic on damage.
func Recover(err *error) {
	if problem := recover(); problem != nil {
		*err = fmt.Errorf("it cannot be decoded: %v", problem)
	}
}

// ReadAt reads size bytes at offset, which the caller has found to lie within
// r. It reuses the memory of room.
func ReadAt(room []byte, r io.ReaderAt, offset, size int64) ([]byte, error) {
	room = slices.Grow(room[:0], int(size))[:size]
	n, err := r.ReadAt(room, offset)
	switch {
	case n == len(room):
		return room, nil
	case errors.Is(err, io.EOF):
		return nil, Damaged("it ends at byte %d", offset+int64(n))
	}
	return nil, err
}

// BlockRatio is more than Snappy or LZ4 can shrink anything by.
const BlockRatio = 256

// ZstdCanHold says whether a frame of packed bytes, which starts with head, can
// hold size bytes. The decoder reserves what the frame's header claims.
func ZstdCanHold(head []byte, packed, size int64) bool {
	const ratio, window = 1 << 15, 1 << 27 // the most that the format allows, and that the zstd program takes unasked
	var h zstd.Header
	if h.Decode(head) != nil || h.FrameContentSize > uint64(size) || h.WindowSize > window {
		return false
	}
	if h.HasFCS && h.FrameContentSize < uint64(size) { // more frames follow, or size is damaged
		return size/BlockRatio <= packed
	}
	return size/ratio <= packed
}

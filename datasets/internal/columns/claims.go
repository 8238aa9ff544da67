package columns

import (
	"bytes"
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

// ReadClaimed reads as many bytes as a header claims that r has, reserving
// memory only as they arrive. It reuses the memory of room.
func ReadClaimed(room []byte, r io.Reader, size int64) ([]byte, error) {
	if size < 0 {
		return nil, io.ErrUnexpectedEOF
	}
	for room = room[:0]; int64(len(room)) < size; {
		more := int(min(size-int64(len(room)), int64(max(3*len(room), 1<<20))))
		room = slices.Grow(room, more)
		if _, err := io.ReadFull(r, room[len(room):len(room)+more]); errors.Is(err, io.EOF) {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, err
		}
		room = room[:len(room)+more]
	}
	return room, nil
}

// Unpack is [ReadClaimed] for a decompressor, which must then be at its end.
// Getting there makes it verify any checksum.
func Unpack(room []byte, r io.Reader, size int64) ([]byte, error) {
	room, err := ReadClaimed(room, r, size)
	if err != nil {
		return nil, err
	}
	if n, err := io.CopyN(io.Discard, r, 1); n > 0 {
		return nil, fmt.Errorf("there are more than the %d bytes that are claimed", size)
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return room, nil
}

// Zstd is a decompressor that one goroutine can use again and again.
type Zstd struct{ decoder *zstd.Decoder }

// Unpack is [Unpack] for zstd frames.
func (z *Zstd) Unpack(room, packed []byte, size int64) (_ []byte, err error) {
	if z.decoder == nil {
		const referenceWindow = 1 << 27 // the most that the zstd program takes unasked
		if z.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(referenceWindow)); err != nil {
			return nil, err
		}
	}
	if err := z.decoder.Reset(bytes.NewReader(packed)); err != nil {
		return nil, err
	}
	return Unpack(room, z.decoder, size)
}

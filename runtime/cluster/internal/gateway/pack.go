package gateway

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// A packed stream is frames of zstd, each behind its length. They stand alone, so that
// a round's few bytes arrive at once, and a stream costs no memory while it is idle.
const frameBytes = 256 << 10

// Neither can fail with these options.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(frameBytes), zstd.WithAllLitEntropyCompression(true))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(frameBytes))
		return d
	})
)

// Pack compresses each Write, and passes it on at once.
func Pack(to io.Writer) io.Writer { return &packer{to: to} }

type packer struct {
	to    io.Writer
	frame []byte
}

func (p *packer) Write(plain []byte) (int, error) {
	for piece := range slices.Chunk(plain, frameBytes) {
		p.frame = encoder().EncodeAll(piece, append(p.frame[:0], 0, 0, 0, 0))
		binary.LittleEndian.PutUint32(p.frame, uint32(len(p.frame)-4))
		if _, err := p.to.Write(p.frame); err != nil {
			return 0, err
		}
	}
	return len(plain), nil
}

// Unpack undoes Pack.
func Unpack(from io.Reader) io.Reader { return &unpacker{from: bufio.NewReader(from)} }

type unpacker struct {
	from                 *bufio.Reader
	frame, plain, unread []byte
}

func (u *unpacker) Read(p []byte) (n int, err error) {
	for len(u.unread) == 0 {
		var size uint32
		if err := binary.Read(u.from, binary.LittleEndian, &size); err != nil {
			return 0, err
		} else if size > 2*frameBytes {
			return 0, errors.New("a frame is too long")
		}
		u.frame = slices.Grow(u.frame[:0], int(size))[:size]
		if _, err = io.ReadFull(u.from, u.frame); err == nil {
			u.plain, err = decoder().DecodeAll(u.frame, u.plain[:0])
		}
		if u.unread = u.plain; err != nil {
			return 0, err
		}
	}
	n = copy(p, u.unread)
	u.unread = u.unread[n:]
	return n, nil
}

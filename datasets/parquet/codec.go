package parquet

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/rondo/rondo/datasets/internal/columns"
)

// maxBlockRatio is more than Snappy or LZ4 can shrink anything by.
const maxBlockRatio = 256

func isKnown(codec format.CompressionCodec) bool {
	return codec >= format.Uncompressed && codec <= format.Lz4Raw && codec != format.LZO
}

// An unpacker decompresses one page after another into the same memory.
type unpacker struct {
	data []byte
	gzip gzip.Reader
	zstd columns.Zstd
}

// unpack returns exactly size bytes. It reserves no more than packed can hold.
func (u *unpacker) unpack(codec format.CompressionCodec, packed []byte, size int64) (_ []byte, err error) {
	switch {
	case size == 0:
		return nil, nil
	case codec == format.Uncompressed && size == int64(len(packed)):
		return packed, nil
	case codec == format.Gzip:
		if err = u.gzip.Reset(bytes.NewReader(packed)); err == nil {
			u.data, err = columns.Unpack(u.data, &u.gzip, size)
		}
	case codec == format.Zstd:
		u.data, err = u.zstd.Unpack(u.data, packed, size)
	case codec == format.Brotli:
		u.data, err = columns.Unpack(u.data, brotli.NewReader(bytes.NewReader(packed)), size)
	case codec == format.Uncompressed || size < 0 || size > maxBlockRatio*int64(len(packed)):
		err = errShort
	default:
		u.data = slices.Grow(u.data[:0], int(size))[:size]
		err = unpackBlock(codec, u.data, packed)
	}
	return u.data, err
}

// unpackBlock fills data.
func unpackBlock(codec format.CompressionCodec, data, packed []byte) error {
	if codec == format.Snappy {
		if size, err := snappy.DecodedLen(packed); err != nil || size != len(data) {
			return errShort
		}
		_, err := snappy.Decode(data, packed)
		return err
	}
	// Under the older name of LZ4, some writers frame the blocks and others do not.
	if codec == format.Lz4 && unpackHadoop(data, packed) {
		return nil
	}
	if size, err := lz4.UncompressBlock(packed, data); err != nil || size == len(data) {
		return err
	}
	return errShort
}

// unpackHadoop reads LZ4 blocks that each follow their two sizes.
func unpackHadoop(data, packed []byte) bool {
	for len(packed) >= 8 {
		size, stored := int64(binary.BigEndian.Uint32(packed)), int64(binary.BigEndian.Uint32(packed[4:]))
		packed = packed[8:]
		if size > int64(len(data)) || stored > int64(len(packed)) || unpackBlock(format.Lz4Raw, data[:size], packed[:stored]) != nil {
			return false
		}
		data, packed = data[size:], packed[stored:]
	}
	return len(data) == 0 && len(packed) == 0
}

package parquetfile

import (
	"encoding/binary"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/rondo/rondo/datasets/internal/columns"
)

func isKnown(codec format.CompressionCodec) bool {
	return codec >= format.Uncompressed && codec <= format.Lz4Raw && codec != format.LZO
}

// unpack returns exactly size bytes, in room if they fit.
func unpack(room []byte, codec format.CompressionCodec, packed []byte, size int64) (data []byte, err error) {
	snappySize, _ := binary.Uvarint(packed)
	switch {
	case size == 0:
		return room[:0], nil
	case size < 0,
		codec == format.Snappy && snappySize != uint64(size),
		codec == format.Zstd && !columns.ZstdCanHold(packed, int64(len(packed)), size),
		(codec == format.Snappy || codec == format.Lz4 || codec == format.Lz4Raw) && size/columns.BlockRatio > int64(len(packed)):
		return nil, errShort
	case codec == format.Lz4 || codec == format.Lz4Raw:
		// The library's LZ4 answers damage by doubling its buffer for ever.
		data = slices.Grow(room[:0], int(size))[:size]
		if codec == format.Lz4 && unpackHadoop(data, packed) {
			return data, nil
		}
		n, err := lz4.UncompressBlock(packed, data)
		if err != nil || n != len(data) {
			return nil, errShort
		}
		return data, nil
	}
	if data, err = parquet.LookupCompressionCodec(codec).Decode(room[:cap(room)], packed); err == nil && int64(len(data)) != size {
		return nil, errShort
	}
	return data, err
}

// unpackHadoop reads LZ4 blocks that each follow their two sizes, as some
// writers frame them under the codec's older name.
func unpackHadoop(data, packed []byte) bool {
	for len(packed) >= 8 {
		size, stored := int(binary.BigEndian.Uint32(packed)), int(binary.BigEndian.Uint32(packed[4:]))
		if packed = packed[8:]; stored > len(packed) {
			return false
		}
		if n, err := lz4.UncompressBlock(packed[:stored], data); err != nil || n != size {
			return false
		}
		data, packed = data[size:], packed[stored:]
	}
	return len(data) == 0 && len(packed) == 0
}

package parquetfile

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rondo/rondo/datasets/internal/columns"
)

// decodeBooleans gives each of n bits a byte.
func decodeBooleans(v *columns.Vector, encoding format.Encoding, data []byte, n int) error {
	switch v.Reset(); {
	case encoding != format.Plain && encoding != format.RLE:
		return fmt.Errorf("it has the encoding %v, which Rondo does not read", encoding)
	case encoding == format.Plain && n <= 8*len(data):
		for i := range n {
			v.Data = append(v.Data, data[i/8]>>(i%8)&1)
		}
		return nil
	case encoding == format.Plain, len(data) < 4, int(binary.LittleEndian.Uint32(data)) > len(data)-4:
		return errShort
	}
	runs, err := cutRuns(slices.Clip(data[4:][:binary.LittleEndian.Uint32(data)]), 1, n)
	if err == nil {
		v.Data, err = (&rle.Encoding{BitWidth: 1}).DecodeLevels(v.Data, runs)
	}
	return err
}

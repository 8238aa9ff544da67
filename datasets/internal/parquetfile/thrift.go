package parquetfile

import (
	"errors"
	"fmt"

	"github.com/parquet-go/parquet-go/encoding/thrift"
)

// decodeThrift reads one struct from the start of data, and returns its size.
// The decoder reserves whatever a list claims and nests without limit, so the
// struct is first walked to its end.
func decodeThrift(data []byte, into any) (int, error) {
	var protocol thrift.CompactProtocol
	r := protocol.NewReaderFromBytes(data)
	if err := walk(r, thrift.STRUCT, 0); err != nil {
		return 0, err
	}
	r.ResetBytes(data)
	err := thrift.NewDecoder(r).Decode(into)
	return r.BytesRead(), err
}

func walk(r thrift.Reader, t thrift.Type, depth int) (err error) {
	const maxDepth = 32 // the format's own structs need 8
	if depth > maxDepth {
		return errors.New("it is nested too deeply")
	}
	switch t {
	case thrift.TRUE, thrift.FALSE, thrift.I8:
		_, err = r.ReadInt8()
	case thrift.I16, thrift.I32, thrift.I64:
		_, err = r.ReadInt64()
	case thrift.DOUBLE:
		_, err = r.ReadFloat64()
	case thrift.BINARY:
		_, err = r.ReadBytes()
	case thrift.LIST:
		var list thrift.List
		for list, err = r.ReadList(); err == nil && list.Size > 0; list.Size-- {
			err = walk(r, list.Type, depth+1)
		}
	case thrift.STRUCT:
		for err == nil {
			var field thrift.Field
			if field, err = r.ReadField(); err != nil || field.Type == thrift.STOP {
				break
			}
			if field.Type != thrift.TRUE && field.Type != thrift.FALSE { // those have no further byte
				err = walk(r, field.Type, depth+1)
			}
		}
	default:
		err = fmt.Errorf("it has the Thrift type %d, which Parquet does not use", t)
	}
	return err
}

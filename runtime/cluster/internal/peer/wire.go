package peer

import (
	"encoding/binary"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/flight"
	"github.com/apache/arrow/go/v15/arrow/ipc"
	"github.com/apache/arrow/go/v15/arrow/memory"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"
)

const (
	// maxBatch leaves room for the headers in the largest of gRPC's pooled buffers.
	maxBatch = 1<<20 - 1<<10

	// The numbers of FlightData's fields. Ours has the count of rows as its metadata, since Arrow pads the body.
	metadataField, bodyField = 3, 1000
)

var errMalformed = errors.New("the message is not a batch of bytes")

// A batchWriter sends what it is given as record batches.
type batchWriter struct {
	schema  *arrow.Schema
	records *flight.Writer
	sent    *atomic.Int64
}

// newBatchWriter sends the schema, which also tells the reader that it is admitted.
func newBatchWriter(stream flight.DataStreamWriter, sent *atomic.Int64) (*batchWriter, error) {
	schema := arrow.NewSchema([]arrow.Field{{Name: "byte", Type: arrow.PrimitiveTypes.Uint8}}, nil)
	w := &batchWriter{schema, flight.NewRecordWriter(stream, ipc.WithSchema(schema)), sent}
	return w, w.send(nil) // Arrow sends no schema without a batch
}

func (w *batchWriter) Write(p []byte) (n int, err error) {
	for part := range slices.Chunk(p, maxBatch) {
		if err := w.send(part); err != nil {
			return n, err
		}
		n += len(part)
		w.sent.Add(int64(len(part)))
	}
	return n, nil
}

func (w *batchWriter) send(p []byte) error {
	column := array.NewUint8Data(array.NewData(arrow.PrimitiveTypes.Uint8, len(p), []*memory.Buffer{nil, memory.NewBufferBytes(p)}, nil, 0, 0))
	record := array.NewRecord(w.schema, []arrow.Array{column}, int64(len(p)))
	return w.records.WriteWithAppMetadata(record, binary.AppendUvarint(nil, uint64(len(p))))
}

// An incoming receives one batch after another in the same memory. Protobuf and Arrow would each
// allocate a copy of every byte, in every round.
type incoming struct {
	message, unread []byte
}

// batchCodec is protobuf's, but for an incoming.
type batchCodec struct{ encoding.CodecV2 }

func newCodec() batchCodec { return batchCodec{encoding.GetCodecV2(proto.Name)} }

func (batchCodec) Unmarshal(data mem.BufferSlice, v any) (err error) {
	in := v.(*incoming)
	in.message = slices.Grow(in.message[:0], data.Len())[:data.Len()]
	data.CopyTo(in.message)
	in.unread, err = rowsOf(in.message)
	return err
}

// rowsOf returns the bytes that an encoded FlightData carries. The schema's has none.
func rowsOf(message []byte) ([]byte, error) {
	var metadata, body []byte
	for len(message) > 0 {
		field, kind, tagSize := protowire.ConsumeTag(message)
		if tagSize < 0 || kind != protowire.BytesType {
			return nil, errMalformed
		}
		value, size := protowire.ConsumeBytes(message[tagSize:])
		if size < 0 {
			return nil, errMalformed
		}
		switch field {
		case metadataField:
			metadata = value
		case bodyField:
			body = value
		}
		message = message[tagSize+size:]
	}
	rows, size := binary.Uvarint(metadata)
	if size != len(metadata) || rows > uint64(len(body)) || uint64(len(body))-rows >= 8 {
		return nil, errMalformed
	}
	return body[:rows], nil
}

package store

import (
	"encoding/binary"
	"errors"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

// Arrow's Go reader copies every buffer. So these lines follow the format's
// File.fbs and Message.fbs to where the buffers lie.
const (
	footerBatches = 10 // the places of fields in their tables
	messageHeader = 8
	batchBuffers  = 8

	blockBytes, bufferBytes = 24, 16
	trailerBytes            = 4 + len("ARROW1")
	prefixBytes             = 8 // of a message: a marker and a length
)

var errNotArrow = errors.New("it is not a well-formed Arrow IPC file")

// buffersOf returns the buffers of each record batch of an uncompressed IPC file.
func buffersOf(file []byte) (batches [][][]byte, err error) {
	defer func() {
		// Flatbuffers reports an offset that is out of range in no other way.
		if recover() != nil {
			batches, err = nil, errNotArrow
		}
	}()
	file = slices.Clip(file)
	end := len(file) - trailerBytes
	footer := root(file[end-int(binary.LittleEndian.Uint32(file[end:])) : end : end])
	for blocks := structs(footer, footerBatches, blockBytes); len(blocks) > 0; blocks = blocks[blockBytes:] {
		start := binary.LittleEndian.Uint64(blocks)
		body := start + uint64(binary.LittleEndian.Uint32(blocks[8:]))
		var batch flatbuffers.Table
		message := root(file[start+prefixBytes : body : body])
		message.Union(&batch, flatbuffers.UOffsetT(message.Offset(messageHeader)))

		var buffers [][]byte
		for list := structs(batch, batchBuffers, bufferBytes); len(list) > 0; list = list[bufferBytes:] {
			from, size := body+binary.LittleEndian.Uint64(list), binary.LittleEndian.Uint64(list[8:])
			if from%8 != 0 || len(buffers) == maxBuffers || len(batches) == partitionsInFile {
				return nil, errNotArrow
			}
			buffers = append(buffers, file[from:][:size:size])
		}
		batches = append(batches, buffers)
	}
	return batches, nil
}

const maxBuffers = 256

func root(data []byte) flatbuffers.Table {
	return flatbuffers.Table{Bytes: data, Pos: flatbuffers.GetUOffsetT(data)}
}

// structs returns the bytes of a field that is a vector of structs of a size.
func structs(table flatbuffers.Table, field flatbuffers.VOffsetT, size int) []byte {
	at := flatbuffers.UOffsetT(table.Offset(field))
	if at == 0 {
		return nil
	}
	return table.Bytes[table.Vector(at):][:table.VectorLen(at)*size]
}

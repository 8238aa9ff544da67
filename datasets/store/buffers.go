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
	batchFields   = 6
	batchBuffers  = 8

	blockBytes, fieldBytes, bufferBytes = 24, 16, 16
	trailerBytes                        = 4 + len("ARROW1")
	prefixBytes                         = 8 // of a message: a marker and a length
)

var errNotArrow = errors.New("it is not a well-formed Arrow IPC file")

// A batch is where a record batch lies in its file: first its message, then its body.
type batch struct{ start, body, end int }

// Flatbuffers reports an offset that is out of range only by a panic.
func catchRange(err *error) {
	if recover() != nil {
		*err = errNotArrow
	}
}

// batchesOf reads the footer in the tail of an IPC file, which comes after some bytes.
func batchesOf(tail []byte, before int) (batches []batch, err error) {
	defer catchRange(&err)
	end := len(tail) - trailerBytes
	footer := root(tail[end-int(binary.LittleEndian.Uint32(tail[end:])) : end : end])
	for blocks, last := structs(footer, footerBatches, blockBytes), 0; len(blocks) > 0; blocks = blocks[blockBytes:] {
		var b batch
		b.start = int(binary.LittleEndian.Uint64(blocks))
		b.body = b.start + int(binary.LittleEndian.Uint32(blocks[8:]))
		b.end = b.body + int(binary.LittleEndian.Uint64(blocks[16:]))
		if !slices.IsSorted([]int{last, b.start, b.start + prefixBytes, b.body, b.end, before + end}) || len(batches) == partitionsInFile {
			return nil, errNotArrow
		}
		batches, last = append(batches, b), b.end
	}
	return batches, nil
}

// buffers touches only the message of a batch, which must be uncompressed.
func (b batch) buffers(file []byte) (buffers [][]byte, err error) {
	defer catchRange(&err)
	header, body := headerOf(file[b.start:b.body:b.body]), file[b.body:b.end:b.end]
	for list := structs(header, batchBuffers, bufferBytes); len(list) > 0; list = list[bufferBytes:] {
		from, size := binary.LittleEndian.Uint64(list), binary.LittleEndian.Uint64(list[8:])
		if (uint64(b.body)+from)%8 != 0 || len(buffers) == maxBuffers {
			return nil, errNotArrow
		}
		buffers = append(buffers, body[from:][:size:size])
	}
	return buffers, nil
}

const maxBuffers = 256

// fieldLength returns that of a field in a batch's message. They are counted depth first.
func fieldLength(message []byte, field int) (length int, err error) {
	defer catchRange(&err)
	return int(binary.LittleEndian.Uint64(structs(headerOf(message), batchFields, fieldBytes)[field*fieldBytes:])), nil
}

func headerOf(message []byte) (header flatbuffers.Table) {
	table := root(message[prefixBytes:])
	table.Union(&header, flatbuffers.UOffsetT(table.Offset(messageHeader)))
	return header
}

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

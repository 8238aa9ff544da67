package arrowfile

import (
	"cmp"
	"io"
	"slices"

	"github.com/apache/arrow/go/v15/arrow/ipc"
	"github.com/apache/arrow/go/v15/arrow/memory"
	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/klauspost/compress/zstd"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
)

// The library reserves memory for the counts in a file's metadata, much of it
// not through its allocator, and running out cannot be recovered from. So the
// counts are checked first. These are slots and enums in Message.fbs,
// Schema.fbs and File.fbs. As is usual with FlatBuffers, a bad offset panics.
const (
	messageType, messageHeader, messageBodyLength    = 6, 8, 10
	dictionaryID, dictionaryBatch                    = 4, 6
	batchBuffers, batchCompression, batchViewBuffers = 8, 10, 12
	compressionCodec, codecZstd                      = 4, 1
	schemaEndianness, schemaFields, schemaMetadata   = 4, 6, 8
	fieldName, fieldChildren, fieldMetadata          = 4, 14, 16
	fieldType, fieldDictionary                       = 8, 12
	typeBinaryView, typeUtf8View                     = 23, 24
	footerSchema, footerDictionaries, footerRecords  = 6, 8, 10
)

// maxGap is room for padding and the end marker, but not for a record of two columns.
const maxGap = 80

type flat struct{ *flatbuffers.Table }

func rootOf(data []byte) flat {
	return flat{&flatbuffers.Table{Bytes: slices.Clip(data), Pos: flatbuffers.GetUOffsetT(data)}}
}

func (f flat) tableAt(at flatbuffers.UOffsetT) flat {
	return flat{&flatbuffers.Table{Bytes: f.Bytes, Pos: f.Indirect(at)}}
}

func (f flat) table(slot flatbuffers.VOffsetT) flat {
	return f.tableAt(f.Pos + flatbuffers.UOffsetT(f.Offset(slot)))
}

// vector returns the bytes of a vector whose elements each have size.
func (f flat) vector(slot flatbuffers.VOffsetT, size int) []byte {
	if at := flatbuffers.UOffsetT(f.Offset(slot)); at != 0 {
		return f.Bytes[f.Vector(at):][:size*f.VectorLen(at)]
	}
	return nil
}

func wordAt(data []byte, i int) int64 { return flatbuffers.GetInt64(data[8*i:]) }

// A guard checks the metadata of one file or stream, and is its allocator.
type guard struct {
	memory.GoAllocator
	held   int64         // bytes in the messages so far, once decompressed
	views  map[int64]int // columns of views, in each dictionary and in a record
	budget int           // fields that share their parts could otherwise take for ever
}

const inRecord = -1

func (g *guard) Allocate(size int) []byte { return g.Reallocate(size, nil) }

// Reallocate is a last resort, since the library reads on past a short list of buffers.
func (g *guard) Reallocate(size int, old []byte) []byte {
	if int64(size) > 2*g.held+1<<16 {
		panic("a column claims more bytes than the file holds")
	}
	return g.GoAllocator.Reallocate(size, old)
}

func (g *guard) checkSchema(schema flat) error {
	if schema.GetInt16Slot(schemaEndianness, 0) != 0 {
		return rows.Fault("", "the file is big-endian, which Rondo does not read")
	}
	g.views, g.budget = map[int64]int{}, 16*len(schema.Bytes)-len(schema.vector(schemaMetadata, 4))
	return g.checkFields(schema, schemaFields, inRecord, 0)
}

func (g *guard) checkFields(parent flat, slot flatbuffers.VOffsetT, within int64, depth int) (err error) {
	const maxNesting = 64
	for at := 0; at < len(parent.vector(slot, 4)) && err == nil; at += 4 {
		field, within := parent.tableAt(parent.Vector(flatbuffers.UOffsetT(parent.Offset(slot)))+flatbuffers.UOffsetT(at)), within
		if g.budget -= 64 + len(field.vector(fieldName, 1)) + len(field.vector(fieldMetadata, 4)); g.budget < 0 {
			return columns.Damaged("its schema claims more columns than it can hold")
		} else if depth > maxNesting {
			return rows.Fault("", "a column is nested beyond the limit of %d levels", maxNesting)
		}
		if field.Offset(fieldDictionary) != 0 {
			within = field.table(fieldDictionary).GetInt64Slot(dictionaryID, 0)
			g.views[within] = 0
		}
		if t := field.GetByteSlot(fieldType, 0); t == typeBinaryView || t == typeUtf8View {
			g.views[within]++
		}
		err = g.checkFields(field, fieldChildren, within, depth+1)
	}
	return err
}

func (g *guard) checkMessage(head []byte, body *io.SectionReader) error {
	batch, within := rootOf(head).table(messageHeader), int64(inRecord)
	switch ipc.MessageType(rootOf(head).GetByteSlot(messageType, 0)) {
	case ipc.MessageSchema:
		if body.Size() == 0 {
			return g.checkSchema(batch)
		}
		return columns.Damaged("its schema claims a body")
	case ipc.MessageDictionaryBatch:
		batch, within = batch.table(dictionaryBatch), batch.GetInt64Slot(dictionaryID, 0)
	}
	buffers, counts, used := batch.vector(batchBuffers, 16), batch.vector(batchViewBuffers, 8), int64(0)
	for i := range g.views[within] {
		if i >= len(counts)/8 || uint64(wordAt(counts, i)) > uint64(len(buffers)) {
			return columns.Damaged("a column claims buffers that its batch does not have")
		}
	}
	g.held += int64(len(head)) + body.Size()
	for buffer := range slices.Chunk(buffers, 16) {
		offset, length := wordAt(buffer, 0), wordAt(buffer, 1)
		if offset < 0 || length < 0 || length > body.Size()-offset {
			return columns.Damaged("a column claims bytes that its batch does not have")
		}
		if used = max(used, offset+length); length == 0 || batch.Offset(batchCompression) == 0 {
			continue
		}
		start, err := columns.ReadAt(nil, body, offset, min(length, 8+zstd.HeaderMaxSize))
		if err != nil {
			return err
		}
		size, isZstd := wordAt(start, 0), batch.table(batchCompression).GetByteSlot(compressionCodec, 0) == codecZstd
		if size > 0 && (isZstd && !columns.ZstdCanHold(start[8:], length, size) || !isZstd && size/columns.BlockRatio > length) {
			return columns.Damaged("%d compressed bytes claim to hold %d", length, size)
		}
		g.held += max(0, size)
	}
	if body.Size()-used > maxGap { // it could swallow the next message
		return columns.Damaged("a message claims more bytes than its columns take")
	}
	return nil
}

// checkFile also makes sure that the footer's blocks cover the file. One that
// had lost a block would lose rows in silence.
func (g *guard) checkFile(file *io.SectionReader) error {
	const tailBytes = int64(4 + len(magic))
	tail, err := columns.ReadAt(nil, file, max(0, file.Size()-tailBytes), tailBytes)
	if err != nil {
		return err
	}
	end := file.Size() - tailBytes - int64(flatbuffers.GetUint32(tail))
	if string(tail[4:]) != magic || end < 8 {
		return columns.Damaged("it does not end with a footer")
	}
	data, err := columns.ReadAt(nil, file, end, file.Size()-tailBytes-end)
	if err != nil {
		return err
	}
	footer, misfit := rootOf(data), columns.Damaged("its footer does not fit its batches of rows")
	if err := g.checkSchema(footer.table(footerSchema)); err != nil {
		return err
	}
	blocks := slices.Chunk(slices.Concat(footer.vector(footerDictionaries, 24), footer.vector(footerRecords, 24)), 24)
	at := schemaEnd(file)
	for _, block := range slices.SortedFunc(blocks, func(a, b []byte) int { return cmp.Compare(wordAt(a, 0), wordAt(b, 0)) }) {
		offset, headSize, bodySize := wordAt(block, 0), int64(flatbuffers.GetUint32(block[8:])), wordAt(block, 2)
		if offset < at || at > 0 && offset-at > maxGap || offset > end || bodySize < 0 || bodySize > end-offset-headSize {
			return misfit
		}
		head, err := readHead(io.NewSectionReader(file, offset, headSize))
		if err == nil {
			err = g.checkMessage(head, io.NewSectionReader(file, offset+headSize, bodySize))
		}
		if at = offset + headSize + bodySize; err != nil {
			return err
		}
	}
	if at > 0 && end-at > maxGap {
		return misfit
	}
	return nil
}

// schemaEnd finds the end of the copy of the schema that starts a file. Not all
// writers frame it, and then it returns 0.
func schemaEnd(file *io.SectionReader) int64 {
	head, _ := columns.ReadAt(nil, file, 0, min(file.Size(), 72)) // the magic is padded to 8 or 64
	for at := 8; at+8 <= len(head); at += 8 {
		if string(head[at:at+4]) == continuation {
			return int64(at) + 8 + int64(flatbuffers.GetUint32(head[at+4:]))
		}
		if wordAt(head[at:], 0) != 0 {
			break
		}
	}
	return 0
}

package arrow

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
)

// The members of the union MessageHeader that a table is made of.
const headerSchema, headerDictionary, headerRecord = 1, 2, 3

// continuation stands before the length of a message, except in those from
// before Arrow 0.15.
const continuation = "\xff\xff\xff\xff"

// maxGap is room for padding and the end marker, but not for a record of two columns.
const maxGap = 80

// A message is a schema, a dictionary or a record.
type message struct {
	kind     int
	bodySize int64

	schema       *schema
	batch        batch // its body is the reader's to set
	dictionaryID int64
	isDelta      bool
}

// A source gives the messages that follow the schema, and then nil.
type source func() (*message, error)

func parseMessage(metadata []byte) (m *message, err error) {
	defer recoverBounds(&err)
	root := rootOf(metadata)
	m = &message{kind: root.int8(1), bodySize: root.int64(3)}
	version := root.enum()
	if version != version4 && version != version5 {
		return nil, fmt.Errorf("the file is damaged, or has version %d of Arrow's metadata; Rondo reads 4 and 5", version+1)
	}
	switch header := root.table(2); m.kind {
	case headerSchema:
		m.schema, err = schemaOf(header)
	case headerDictionary:
		m.batch, m.dictionaryID, m.isDelta = batchOf(header.table(1), version), header.int64(0), header.int8(2) != 0
	case headerRecord:
		m.batch = batchOf(header, version)
	default:
		err = columns.Damaged("a message is no part of a table")
	}
	return m, err
}

// readHead reads a message up to its body, or returns nil at the end marker.
func readHead(r io.Reader) (*message, error) {
	length, err := readPart(r, 4)
	if string(length) == continuation {
		length, err = readPart(r, 4)
	}
	if err != nil || int32At(length, 0) == 0 {
		return nil, err
	}
	metadata, err := readPart(r, int32At(length, 0))
	if err != nil {
		return nil, err
	}
	return parseMessage(metadata)
}

func readPart(r io.Reader, size int64) ([]byte, error) {
	part, err := columns.ReadClaimed(nil, r, size)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		// A stream may end without its marker, but so does one that has lost its last batches.
		return nil, columns.Damaged("it ends inside a message, or without the marker that a writer adds when it is closed")
	}
	return part, err
}

func openStream(r io.Reader, start []byte) (*schema, source, error) {
	const maxOldSchemaBytes = 1 << 24 // less than any four letters would claim
	notArrow := rows.Fault("give the right --format", "this is not an Arrow IPC file or stream")
	if len(start) < 4 || string(start[:4]) != continuation && uint64(int32At(start, 0)) >= maxOldSchemaBytes {
		return nil, nil, notArrow
	}
	r = io.MultiReader(bytes.NewReader(start), r)
	first, err := readHead(r)
	if err != nil {
		return nil, nil, err
	}
	if first == nil || first.kind != headerSchema {
		return nil, nil, notArrow
	}
	return first.schema, func() (*message, error) { return nextInStream(r) }, nil
}

func nextInStream(r io.Reader) (*message, error) {
	m, err := readHead(r)
	if err != nil {
		return nil, err
	}
	if m == nil {
		if n, err := io.CopyN(io.Discard, r, 1); n > 0 {
			return nil, rows.Fault("give streams as separate files", "more follows the end of the stream: it is damaged, or several were joined")
		} else if !errors.Is(err, io.EOF) {
			return nil, err
		}
		return nil, nil
	}
	// A body that claimed too much could swallow the next message.
	if m.bodySize-m.batch.usedBytes() > maxGap {
		return nil, columns.Damaged("a message claims more bytes than its columns take")
	}
	body, err := readPart(r, m.bodySize)
	m.batch.body = sectionOf(body)
	return m, err
}

func sectionOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

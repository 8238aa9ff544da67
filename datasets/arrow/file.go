package arrow

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
)

const magic, featherV1Magic = "ARROW1", "FEA1"

// open tells a file from a stream by its first bytes.
func open(r io.Reader) (*schema, source, error) {
	start, err := io.ReadAll(io.LimitReader(r, int64(len(magic))))
	switch {
	case err != nil:
		return nil, nil, err
	case bytes.HasPrefix(start, []byte(featherV1Magic)):
		return nil, nil, rows.Fault("write it again as version 2", "this is version 1 of Feather, which Rondo does not read")
	case string(start) != magic:
		return openStream(r, start)
	}
	file, err := wholeFile(r)
	if err != nil {
		return nil, nil, err
	}
	return openFile(file)
}

// wholeFile takes r after its magic. A file is read from its footer, so one
// that cannot be read in place is held in memory.
func wholeFile(r io.Reader) (*io.SectionReader, error) {
	if file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if place, err := file.Seek(0, io.SeekCurrent); err == nil { // a pipe fails
			end, err := file.Seek(0, io.SeekEnd)
			start := place - int64(len(magic))
			return io.NewSectionReader(file, start, end-start), err
		}
	}
	data, err := io.ReadAll(io.MultiReader(bytes.NewReader([]byte(magic)), r))
	return sectionOf(data), err
}

// A block is the place of a message in a file.
type block struct {
	kind                       int
	offset, headSize, bodySize int64
}

func openFile(file *io.SectionReader) (*schema, source, error) {
	const tailBytes = int64(4 + len(magic))
	tail, err := columns.ReadAt(nil, file, max(0, file.Size()-tailBytes), tailBytes)
	if err != nil {
		return nil, nil, err
	}
	if string(tail[4:]) != magic {
		return nil, nil, columns.Damaged("it does not end with %s", magic)
	}
	length := int32At(tail, 0)
	footerStart := file.Size() - tailBytes - length
	if length < 0 || footerStart < 8 {
		return nil, nil, columns.Damaged("it has %d bytes, but claims a footer of %d", file.Size(), length)
	}
	footer, err := columns.ReadAt(nil, file, footerStart, length)
	if err != nil {
		return nil, nil, err
	}
	s, blocks, err := parseFooter(footer)
	if err == nil {
		err = checkBlocks(blocks, schemaEnd(file, footerStart), footerStart)
	}
	return s, func() (*message, error) {
		if len(blocks) == 0 {
			return nil, nil
		}
		next := blocks[0]
		blocks = blocks[1:]
		return next.read(file)
	}, err
}

// parseFooter puts the dictionaries first, since every record may use them all.
func parseFooter(footer []byte) (s *schema, blocks []block, err error) {
	defer recoverBounds(&err)
	root := rootOf(footer)
	for i, kind := range []int{headerDictionary, headerRecord} {
		for entry := range slices.Chunk(root.vector(2+i, 24), 24) {
			blocks = append(blocks, block{kind, wordAt(entry, 0), int32At(entry, 2), wordAt(entry, 2)})
		}
	}
	s, err = schemaOf(root.table(1))
	return s, blocks, err
}

// schemaEnd finds the end of the copy of the schema that starts a file. Not all
// writers frame it, and then it returns 0.
func schemaEnd(file *io.SectionReader, footerStart int64) int64 {
	head, _ := columns.ReadAt(nil, file, 0, min(footerStart, 72)) // the magic is padded to 8 or 64
	for at := 8; at+8 <= len(head); at += 8 {
		if string(head[at:at+4]) == continuation {
			return int64(at) + 8 + int32At(head[at:], 1)
		}
		if wordAt(head[at:], 0) != 0 {
			break
		}
	}
	return 0
}

// checkBlocks makes sure that the blocks cover the file from start, if that is
// known, to end. A footer that had lost one would otherwise lose rows in silence.
func checkBlocks(blocks []block, start, end int64) error {
	inOrder := slices.SortedFunc(slices.Values(blocks), func(a, b block) int { return cmp.Compare(a.offset, b.offset) })
	for _, b := range append(inOrder, block{offset: end}) {
		if b.offset < max(start, 8) || start > 0 && b.offset-start > maxGap || b.offset > end ||
			b.headSize < 0 || b.bodySize < 0 || b.bodySize > end-b.offset-b.headSize {
			return columns.Damaged("its footer does not fit its batches of rows")
		}
		start = b.offset + b.headSize + b.bodySize
	}
	return nil
}

func (b block) read(file *io.SectionReader) (*message, error) {
	m, err := readHead(io.NewSectionReader(file, b.offset, b.headSize))
	if err != nil {
		return nil, err
	}
	if m == nil || m.kind != b.kind {
		return nil, columns.Damaged("its footer does not fit the message at byte %d", b.offset)
	}
	m.batch.body = io.NewSectionReader(file, b.offset+b.headSize, b.bodySize)
	return m, nil
}

package parquetfile

import (
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// maxPageRows bounds what a few bytes of runs can make a reader hold.
const maxPageRows = 1 << 27

// A chunk is a cursor over the pages of one column in one row group.
type chunk struct {
	file  *File
	field field
	codec format.CompressionCodec

	offset, end int64 // of the pages that are not yet read
	rowsLeft    int64 // in those
	skip        int64 // rows to pass over

	page   page
	at     int // the page's next row
	value  int // and its next value, since nulls have none
	stored []byte
}

func (c *chunk) seek(f *File, field field, s span) error {
	c.file, c.field, c.page.field = f, field, field
	c.page.values.Width, c.page.dictionary.Width = field.Width, field.Width
	column := &s.group.Columns[c.field.leaf]
	meta := &column.MetaData
	c.offset = meta.DataPageOffset
	if meta.DictionaryPageOffset > 0 {
		c.offset = min(c.offset, meta.DictionaryPageOffset)
	}
	switch {
	case column.CryptoMetadata.Value != nil:
		return errEncrypted
	case column.FilePath != "":
		return rows.Fault("give the files that it lists", "the file only describes others, such as %s", input.Quote(column.FilePath))
	case !isKnown(meta.Codec):
		return rows.Fault("write it with Snappy or zstd", "the file is compressed with %v, which Rondo does not read", meta.Codec)
	case meta.NumValues != s.group.NumRows || meta.Type != c.field.physical:
		return columns.Damaged("the column %s does not fit its row group", input.Quote(c.field.Name))
	case c.offset < int64(len(magic)) || meta.TotalCompressedSize < 0 || meta.TotalCompressedSize > c.file.pagesEnd-c.offset:
		return columns.Damaged("the column %s claims bytes that the file does not have", input.Quote(c.field.Name))
	}
	c.codec, c.end = meta.Codec, c.offset+meta.TotalCompressedSize
	c.rowsLeft, c.skip = s.group.NumRows, s.first
	c.at, c.page.rows = 0, 0
	c.page.dictionary.Reset()
	return nil
}

// Next implements [columns.Cursor].
func (c *chunk) Next(v *columns.Vector, n int) error {
	for n > 0 {
		if c.at == c.page.rows {
			if err := c.nextPage(); err != nil {
				return err
			}
			continue
		}
		run := c.page.beforeNull(c.at, min(c.at+n, c.page.rows))
		if run == 0 {
			c.at++
			return columns.ErrNull
		}
		c.page.appendTo(v, c.value, c.value+run)
		n, c.at, c.value = n-run, c.at+run, c.value+run
	}
	return nil
}

// nextPage moves on by one page, which may have no rows to give.
func (c *chunk) nextPage() error {
	start := c.offset
	damaged := func(err error) error {
		return columns.Damaged("in the column %s, the page at byte %d: %w", input.Quote(c.field.Name), start, err)
	}
	header, err := c.readHeader(damaged)
	if err != nil {
		return err
	}
	body, size, count := c.offset, int64(header.CompressedPageSize), rowsOf(header)
	switch {
	case size < 0 || size > c.end-body:
		return damaged(fmt.Errorf("it claims %d bytes, but %d are left", size, c.end-body))
	case count < 0 || count > c.rowsLeft:
		return damaged(fmt.Errorf("it claims %d rows, but %d are left", count, c.rowsLeft))
	case count > maxPageRows:
		return rows.Fault("write it with smaller pages or row groups", "a page has more than the limit of %d rows", maxPageRows)
	}
	c.offset, c.rowsLeft = body+size, c.rowsLeft-count
	if header.Type != format.DictionaryPage && count <= c.skip {
		c.skip -= count
		return nil
	}
	if c.stored, err = columns.ReadAt(c.stored, c.file.r, body, size); err != nil {
		return err
	}
	if header.CRC != 0 && uint32(header.CRC) != crc32.ChecksumIEEE(c.stored) {
		return damaged(errors.New("its checksum is wrong"))
	}
	if err := c.page.decode(header, c.stored, c.codec); err != nil {
		return damaged(err)
	}
	if header.Type != format.DictionaryPage {
		c.at, c.value, c.skip = int(c.skip), c.page.valuesAbove(int(c.skip)), 0
	}
	return nil
}

// readHeader must guess at the size, which the statistics inside can make large.
func (c *chunk) readHeader(damaged func(error) error) (header *format.PageHeader, err error) {
	const maxHeaderBytes = 16 << 20
	left := min(c.end-c.offset, maxHeaderBytes)
	if left == 0 {
		return nil, damaged(fmt.Errorf("it is missing, with %d rows to come", c.rowsLeft))
	}
	for guess := int64(1 << 10); ; guess *= 16 {
		if c.stored, err = columns.ReadAt(c.stored, c.file.r, c.offset, min(guess, left)); err != nil {
			return nil, err
		}
		header = new(format.PageHeader)
		size, err := decodeThrift(c.stored, header)
		if err == nil {
			c.offset += int64(size)
			return header, nil
		}
		if guess >= left {
			return nil, damaged(fmt.Errorf("its header cannot be read: %w", err))
		}
	}
}

func rowsOf(header *format.PageHeader) int64 {
	switch header.Type {
	case format.DataPage:
		return int64(header.DataPageHeader.V.NumValues)
	case format.DataPageV2:
		return int64(header.DataPageHeaderV2.V.NumValues)
	}
	return 0
}

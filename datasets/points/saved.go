package points

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"runtime"
	"slices"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/seam"
)

// Saved points are the rows as they lie in memory, then a description, and then its size and checksum.
const trailerBytes = 8 + 4

type description struct {
	Rows, BlockRows int
	Checksums       []uint32 // of each block of rows
	Options         Options
	Warnings        []string

	Path             string
	File, Guessed    string
	Named, InComment bool
	Columns          []savedColumn
	Chosen           []int
	Names            []string
}

type savedColumn struct {
	Name, Holds  string
	Line         int64
	Blank, Index bool
}

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

type (
	hidden     = seam.Hidden[forCluster]
	forCluster struct{}
)

// Save writes a matrix for OpenSaved. The format only passes points among the workers of one job.
func (forCluster) Save(ctx context.Context, m *Matrix, w io.Writer) error {
	const blockValues = 1 << 12 // few, since some may have to cross a slow link
	c, t := m.choice, m.choice.table
	d := description{
		Rows: m.rows, BlockRows: max(1, blockValues/max(1, len(c.columns))), Options: m.options, Warnings: m.warnings,
		Path: m.path, File: c.file, Guessed: t.guessed, Named: t.named, InComment: t.inComment, Chosen: c.columns, Names: c.names,
	}
	for _, column := range t.columns {
		d.Columns = append(d.Columns, savedColumn{column.name, column.holds, column.line, column.blank, column.index})
	}
	room := make([]float64, d.BlockRows*len(c.columns))
	for first := 0; first < m.rows; first += d.BlockRows {
		values, err := m.ReadRows(first, min(first+d.BlockRows, m.rows), room)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if _, err := w.Write(paged.View[byte](values)); err != nil {
			return err
		}
		d.Checksums = append(d.Checksums, checksum(paged.View[byte](values)))
	}
	var text bytes.Buffer
	if err := gob.NewEncoder(&text).Encode(d); err != nil {
		return err
	}
	_, err := w.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(text.Bytes(), uint64(text.Len())), checksum(text.Bytes())))
	return err
}

// OpenSaved opens what Save wrote, and reads no rows yet. They are read
// and checked as they are asked for, until ctx ends.
func (forCluster) OpenSaved(ctx context.Context, name string, budget graph.Budget) (*Matrix, error) {
	file, err := files.Of(ctx).Open(ctx, name)
	if err != nil {
		return nil, err
	}
	s := &savedFile{name: name, file: file}
	if err = s.readDescription(); err == nil {
		err = paged.Admit(budget, s.Rows, "points")
	}
	if err != nil {
		_ = file.Close() // it was only read
		return nil, err
	}
	runtime.AddCleanup(s, func(file files.File) { _ = file.Close() }, file)

	t := table{guessed: s.Guessed, named: s.Named, inComment: s.InComment}
	for _, c := range s.Columns {
		t.columns = append(t.columns, column{c.Name, c.Holds, c.Line, c.Blank, c.Index})
	}
	m := &Matrix{rows: s.Rows, choice: choice{t, s.File, s.Chosen, s.Names}, options: s.Options, warnings: s.Warnings}
	m.path = s.Path
	m.readFrom(&saved{files: []*savedFile{s}, budget: budget})
	if len(s.Chosen) > 0 {
		m.values = newChunks(len(s.Chosen), budget)
	}
	return m, nil
}

// Join returns the rows of two matrices from OpenSaved, of which the second came from ReadAfter.
func (forCluster) Join(earlier, later *Matrix) (*Matrix, error) {
	switch {
	case earlier.saved == nil || later.saved == nil:
		return nil, errors.New("only saved points can be joined")
	case earlier.values != nil && !slices.Equal(earlier.choice.columns, later.choice.columns):
		return nil, errors.New("the points to be joined have different columns")
	}
	m := *later
	m.rows, m.warnings = earlier.rows+later.rows, slices.Concat(earlier.warnings, later.warnings)
	m.readFrom(&saved{files: slices.Concat(earlier.saved.files, later.saved.files), budget: later.saved.budget})
	return &m, paged.Admit(m.saved.budget, m.rows, "points")
}

// A savedFile is what one call of Save wrote.
type savedFile struct {
	description
	name string
	file files.File
}

func (s *savedFile) readDescription() error {
	info, err := s.file.Stat()
	if err != nil {
		return err
	}
	end, trailer := info.Size()-trailerBytes, make([]byte, trailerBytes)
	if end < 0 {
		return s.damaged()
	}
	if err := s.read(trailer, end); err != nil {
		return err
	}
	const mostBytes = 1 << 28 // the checksums of over 1 TB
	size := binary.LittleEndian.Uint64(trailer)
	if size > uint64(min(end, mostBytes)) {
		return s.damaged()
	}
	text := make([]byte, size)
	if err := s.read(text, end-int64(size)); err != nil {
		return err
	}
	if checksum(text) != binary.LittleEndian.Uint32(trailer[8:]) || gob.NewDecoder(bytes.NewReader(text)).Decode(&s.description) != nil ||
		s.place(s.Rows) != end-int64(size) {
		return s.damaged()
	}
	return nil
}

// place counts the bytes above a row.
func (s *savedFile) place(row int) int64 { return int64(row) * int64(len(s.Chosen)) * valueBytes }

// fetch reads and checks whole blocks in room, and returns the rows that were asked for.
func (s *savedFile) fetch(first, end int, room *[]float64) ([]float64, error) {
	width, block := len(s.Chosen), first/s.BlockRows
	from, to := block*s.BlockRows, min(s.Rows, ((end-1)/s.BlockRows+1)*s.BlockRows)
	*room = slices.Grow((*room)[:0], (to-from)*width)[:(to-from)*width]
	if err := s.read(paged.View[byte](*room), s.place(from)); err != nil {
		return nil, err
	}
	for values := range slices.Chunk(*room, s.BlockRows*width) {
		if checksum(paged.View[byte](values)) != s.Checksums[block] {
			return nil, s.damaged()
		}
		block++
	}
	return (*room)[(first-from)*width : (end-from)*width], nil
}

func (s *savedFile) read(into []byte, at int64) error {
	if n, err := s.file.ReadAt(into, at); n < len(into) {
		return fmt.Errorf("reading the saved points %s: %w", s.name, err)
	}
	return nil
}

func (s *savedFile) damaged() error {
	return fmt.Errorf("%s: the saved points are damaged; read their source again", s.name)
}

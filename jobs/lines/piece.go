package lines

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"sync"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// A piece has the lines that follow a line end in its span, and the first has
// the file's first line too.
type piece struct {
	path   string
	cut    *cutFile // nil if the piece is the whole file
	number int
}

type cutFile struct {
	info     fs.FileInfo
	lineEnds []lineCount // one for each piece
}

func (p piece) isWhole() bool { return p.cut == nil }
func (p piece) isLast() bool  { return p.number == len(p.cut.lineEnds)-1 }

func (p piece) span() (start, end int64) {
	step := p.cut.info.Size() / int64(len(p.cut.lineEnds))
	if start = step * int64(p.number); p.isLast() {
		return start, p.cut.info.Size()
	}
	return start, start + step
}

// open makes sure that all the pieces are of one file. It may have grown, as a log does.
func (p piece) open(ctx context.Context) (files.File, error) {
	file, err := files.Open(ctx, p.path)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !files.Same(info, p.cut.info) {
		file.Close()
		return nil, cmp.Or(err, error(&input.Error{File: p.path, Err: errors.New("the file was replaced while it was being read")}))
	}
	return file, nil
}

// A lineCount is worked out when it is first needed.
type lineCount struct {
	mu    sync.Mutex
	count int64
	known bool
}

// linesAbove counts the lines of earlier pieces.
func (p piece) linesAbove(ctx context.Context) (lines int64, err error) {
	// Going backwards lets the threads of neighbouring pieces count side by side.
	for number := p.number - 1; number >= 0; number-- {
		ends, err := piece{p.path, p.cut, number}.lineEnds(ctx)
		if err != nil {
			return 0, err
		}
		lines += ends
	}
	return lines + int64(min(p.number, 1)), nil
}

func (p piece) lineEnds(ctx context.Context) (int64, error) {
	c := &p.cut.lineEnds[p.number]
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := ctx.Err(); c.known || err != nil {
		return c.count, err
	}
	file, err := p.open(ctx)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	start, end := p.span()
	var counted lineCounter
	_, err = io.CopyBuffer(&counted, io.NewSectionReader(file, start, end-start), make([]byte, chunkBytes))
	c.count, c.known = int64(counted), err == nil
	return c.count, err
}

type lineCounter int64

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte{'\n'}))
	return len(p), nil
}

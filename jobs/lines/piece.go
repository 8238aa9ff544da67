package lines

import (
	"bytes"
	"context"
	"io"
	"os"
	"sync"
)

type file struct {
	path, name string
	size       int64
	stream     bool
	// lineEnds has a place for each piece, or is empty if the file is read whole.
	lineEnds []lineCount
}

// A piece has the lines that follow a line end in its span, and the first has
// the file's first line too.
type piece struct {
	file   *file
	number int
}

func (p piece) isWhole() bool { return len(p.file.lineEnds) == 0 }
func (p piece) isLast() bool  { return p.number >= len(p.file.lineEnds)-1 }

func (p piece) span() (start, end int64) {
	step := p.file.size / int64(max(1, len(p.file.lineEnds)))
	if start = step * int64(p.number); p.isLast() {
		return start, p.file.size
	}
	return start, start + step
}

func (p piece) storedBytes() int64 {
	start, end := p.span()
	return end - start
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
		ends, err := piece{p.file, number}.lineEnds(ctx)
		if err != nil {
			return 0, err
		}
		lines += ends
	}
	return lines + int64(min(p.number, 1)), nil
}

func (p piece) lineEnds(ctx context.Context) (int64, error) {
	c := &p.file.lineEnds[p.number]
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := ctx.Err(); c.known || err != nil {
		return c.count, err
	}
	file, err := os.Open(p.file.path)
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

package response

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
)

// isChunked judges by the first chunk, since many archives store a body without
// its chunks and keep the label. whole says that head is all of the body.
func isChunked(head []byte, whole, labelled bool) bool {
	line, rest, found := bytes.Cut(head, []byte("\n"))
	size, ok := chunkSize(line)
	switch {
	case !found || !ok || !labelled && !bytes.HasSuffix(line, []byte("\r")):
		return false
	case size == 0:
		return len(bytes.TrimLeft(rest, space)) == 0 && (labelled || len(rest) > 0)
	case size+2 > int64(len(rest)):
		return labelled || !whole
	}
	rest, found = bytes.CutPrefix(bytes.TrimPrefix(rest[size:], []byte("\r")), []byte("\n"))
	line, _, complete := bytes.Cut(rest, []byte("\n"))
	_, ok = chunkSize(line)
	return found && (ok || !complete && (labelled || !whole))
}

func chunkSize(line []byte) (size int64, ok bool) {
	digits, _, _ := bytes.Cut(line, []byte(";"))
	if digits = bytes.TrimRight(digits, space); len(digits) > 16 {
		return 0, false
	}
	n, err := strconv.ParseUint(string(digits), 16, 60)
	return int64(n), err == nil
}

// chunks joins the chunks of a body. They may stop anywhere, as a plain body may.
type chunks struct {
	in *bufio.Reader
	// left is what remains of the current chunk.
	left    int64
	started bool
	err     error
}

var errChunks = errors.New("its chunks have the wrong sizes")

func (c *chunks) Read(p []byte) (n int, _ error) {
	if c.left == 0 && c.err == nil {
		c.err = c.nextChunk()
	}
	if c.err == nil {
		n, c.err = c.in.Read(p[:min(int64(len(p)), c.left)])
		c.left -= int64(n)
	}
	return n, c.err
}

func (c *chunks) nextChunk() error {
	if c.started {
		if line, err := c.in.ReadSlice('\n'); len(bytes.TrimRight(line, "\r\n")) > 0 {
			return errChunks
		} else if err != nil {
			return err
		}
	}
	line, err := c.in.ReadSlice('\n')
	size, ok := chunkSize(line)
	switch {
	case errors.Is(err, io.EOF) && (ok || len(bytes.TrimRight(line, space)) == 0), ok && size == 0:
		return io.EOF
	case err != nil || !ok:
		return errChunks
	}
	c.left, c.started = size, true
	return nil
}

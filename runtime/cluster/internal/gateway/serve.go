// Package gateway lets a worker read the files of another site, through any worker there.
package gateway

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
)

// A Request asks for a file's bytes, for what a name holds, or for a [files.Scan]. With no name it asks for noise.
type Request struct {
	Name           []byte
	Lists, Heads   bool
	Offset, Length int64
	Scan           string
	Question       []byte
}

// An answer comes first, and then any bytes.
type answer struct {
	Error   string
	Absent  bool
	Entries []entry
	Scanned []byte
}

// An entry is a file below the name, or the name itself.
type entry struct {
	Below string
	Size  int64
	// Head is a large file's start, at which every worker looks to cut the input.
	Head []byte
}

// Serve answers from the context's files.
func Serve(ctx context.Context, r Request, w io.Writer) error {
	var a answer
	var content io.Reader
	var err error
	switch name := string(r.Name); {
	case name == "":
		content = rand.NewChaCha8([32]byte{})
	case r.Lists:
		a.Entries, err = list(ctx, name, r.Heads)
	case r.Scan != "":
		a.Scanned, err = files.AnswerScan(ctx, r.Scan, name, r.Question)
	default:
		var file files.File
		if file, err = files.Open(ctx, name); err == nil {
			defer file.Close()
			content, err = rangeOf(file, r)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	} else if cause, named := errors.AsType[*fs.PathError](err); named { // by a name that the user does not know
		a = answer{Error: cause.Err.Error(), Absent: errors.Is(err, fs.ErrNotExist)}
	} else if err != nil {
		a = answer{Error: err.Error()}
	}
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(a); err != nil {
		return err
	}
	out := checkpoint.NewWriter(w)
	out.Bytes(encoded.Bytes())
	if err := out.Flush(); err != nil || content == nil || a.Error != "" {
		return err
	}
	return copyFrames(w, content, r.Length)
}

func rangeOf(file files.File, r Request) (io.Reader, error) {
	info, err := file.Stat()
	if err == nil && info.Size() < r.Offset+r.Length {
		err = errors.New("the file became shorter while it was being read")
	}
	return io.NewSectionReader(file, r.Offset, r.Length), err
}

func copyFrames(w io.Writer, from io.Reader, length int64) error {
	for frame := make([]byte, max(0, min(length, frameBytes))); length > 0; length -= frameBytes {
		frame = frame[:min(length, frameBytes)]
		if _, err := io.ReadFull(from, frame); err != nil {
			return err
		}
		if _, err := w.Write(frame); err != nil {
			return err
		}
	}
	return nil
}

func list(ctx context.Context, name string, heads bool) (entries []entry, _ error) {
	const largeBytes = 64 * input.HeadBytes
	members, err := blobs.Members(ctx, name)
	for i := 0; i < len(members) && err == nil; i++ {
		m := members[i]
		e := entry{Below: m.Below, Size: m.Info.Size()}
		if !m.Info.Mode().IsRegular() {
			err = errors.New("a pipe or a device cannot be read by several workers")
		} else if heads && e.Size >= largeBytes {
			e.Head, err = headOf(ctx, m.Name)
		}
		entries = append(entries, e)
	}
	return entries, err
}

func headOf(ctx context.Context, name string) ([]byte, error) {
	file, err := files.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, input.HeadBytes))
}

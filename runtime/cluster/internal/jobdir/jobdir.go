// Package jobdir is one job's folder in the store. All that is in it is read only
// by the build that wrote it, and so has no version.
package jobdir

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"slices"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// A Dir has the job's data, which goes when the job ends, and its results, which wait for the submitter.
type Dir struct {
	*blobs.Store
	ID string
}

func (d Dir) data() string { return d.JobKey(d.ID) + "/data" }

// Input is the key of an input that was uploaded.
func (d Dir) Input(number int) string { return fmt.Sprintf("%s/inputs/%d", d.data(), number) }

// Attempt is the key of all that an attempt writes.
func (d Dir) Attempt(attempt int) string { return fmt.Sprintf("%s/attempts/%d", d.data(), attempt) }

// Result is the key of one of the program's outputs.
func (d Dir) Result(attempt, number int) string {
	return fmt.Sprintf("%s/results/%d-%d", d.JobKey(d.ID), attempt, number)
}

// Sweep removes what a closed job no longer needs. With no ending, that is all.
func (d Dir) Sweep(ctx context.Context, ending *master.Ending) error {
	if ending != nil && slices.ContainsFunc(ending.Outputs, func(o master.Output) bool { return o.To == nil }) {
		return d.RemoveAll(ctx, d.data())
	}
	return d.RemoveAll(ctx, d.JobKey(d.ID))
}

// PutParts writes a file of checksummed parts.
func (d Dir) PutParts(ctx context.Context, key string, fill func(*checkpoint.Writer) error) error {
	return d.Put(ctx, key, func(w io.Writer) error { return checkpoint.Write(w, 0, fill) })
}

// OpenParts opens such a file, or a checkpoint.
func (d Dir) OpenParts(ctx context.Context, key string) (*checkpoint.File, io.Closer, error) {
	file, err := d.Open(ctx, key)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	var parts *checkpoint.File
	if err == nil {
		parts, err = checkpoint.Read(file, info.Size())
	}
	if err != nil {
		file.Close()
		return nil, nil, d.Blame(key, err)
	}
	return parts, file, nil
}

// Blame names the object in which a reader has met an error, if it has.
func (d Dir) Blame(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("reading %s in the store %s: %w", key, d.Store, err)
}

// PutValue writes a small structure.
func (d Dir) PutValue(ctx context.Context, key string, value any) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(value); err != nil {
		return err
	}
	return d.PutParts(ctx, key, func(w *checkpoint.Writer) error {
		w.Bytes(encoded.Bytes())
		return w.EndPart()
	})
}

// GetValue reads what PutValue wrote.
func (d Dir) GetValue(ctx context.Context, key string, value any) error {
	content, err := d.Get(ctx, key)
	if err != nil {
		return err
	}
	file, err := checkpoint.Read(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return d.Blame(key, err)
	}
	part := file.Part(0)
	encoded := part.Bytes(nil)
	if err = part.End(); err == nil {
		err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(value)
	}
	return d.Blame(key, err)
}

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

// Key returns the store's for a place in the job's folder.
func (d Dir) Key(place string) string { return d.JobKey(d.ID) + "/" + place }

func (d Dir) data() string { return d.Key("data") }

// Input is the key of an input that was uploaded.
func (d Dir) Input(number int) string { return fmt.Sprintf("%s/inputs/%d", d.data(), number) }

// Attempt is the place of all that an attempt writes.
func Attempt(attempt int) string { return fmt.Sprint("data/attempts/", attempt) }

// Result is the place of one of the program's outputs.
func Result(attempt, number int) string { return fmt.Sprintf("results/%d-%d", attempt, number) }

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
	return d.Blame(key, DecodeValue(content, value))
}

// DecodeValue is GetValue for an object's bytes.
func DecodeValue(content []byte, value any) error {
	file, err := checkpoint.Read(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return err
	}
	part := file.Part(0)
	encoded := part.Bytes(nil)
	if err := part.End(); err != nil {
		return err
	}
	return gob.NewDecoder(bytes.NewReader(encoded)).Decode(value)
}

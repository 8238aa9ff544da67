package jobdir

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"maps"
	"slices"

	"github.com/rondo/rondo/internal/hosted"
)

// A Request is what the submitter asks of each worker. It lies in the store, so that no
// command line reaches a workflow's history, unless there are sites, which share no store.
type Request struct {
	Args []string
	// Inputs has the key of each file that the program may read, by its name in Args.
	Inputs map[string]string
	// Outputs has the keys of those that go to the store, and "" for those that the submitter fetches.
	Outputs map[string]string
	// Folder is where the submitter ran.
	Folder string
	hosted.Terms
}

// PutRequest comes before the workflow starts.
func (d Dir) PutRequest(ctx context.Context, r Request) error {
	return d.PutValue(ctx, d.data()+"/request", r)
}

// Request refuses one that names anything outside the store, or any data of another job.
func (d Dir) Request(ctx context.Context) (r Request, err error) {
	if err := d.GetValue(ctx, d.data()+"/request", &r); err != nil {
		return r, err
	}
	for _, key := range slices.AppendSeq(slices.Collect(maps.Values(r.Inputs)), maps.Values(r.Outputs)) {
		if err := d.CheckKey(key, d.ID); key != "" && err != nil {
			return r, err
		}
	}
	return r, nil
}

// Encode is for a request that goes through Temporal, whose payloads end at 2 MB.
func (r Request) Encode() ([]byte, error) {
	const mostBytes = 1 << 20
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(r)
	if err == nil && encoded.Len() > mostBytes {
		err = errors.New("the command line and the names of the sites' inputs take more than 1 MiB; name their folders instead")
	}
	return encoded.Bytes(), err
}

// Decode undoes Encode. Each key is checked where it is used.
func (r *Request) Decode(encoded []byte) error {
	return gob.NewDecoder(bytes.NewReader(encoded)).Decode(r)
}

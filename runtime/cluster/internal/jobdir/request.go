package jobdir

import (
	"context"
	"maps"
	"slices"
)

// A Request is what the submitter asks of each worker. It lies in the store, so
// that no command line reaches a workflow's history.
type Request struct {
	Args []string
	// Inputs has the key of each file that the program may read, by its name in Args.
	Inputs map[string]string
	// Outputs has the keys of those that go to the store, and "" for those that the submitter fetches.
	Outputs map[string]string
	// Folder is where the submitter ran.
	Folder string
	// Threads and Memory, unless 0, are the most for each worker.
	Threads int
	Memory  int64
	// These say which of the submitter's streams is a terminal.
	OutputOnTerminal, MessagesOnTerminal bool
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

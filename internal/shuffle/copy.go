package shuffle

import (
	"cmp"

	"github.com/rondo/rondo/internal/checkpoint"
)

// Write sends a range to another process.
func (r Range) Write(w *checkpoint.Writer) {
	if w.Bytes(r.From); w.Flag(r.To != nil) {
		w.Bytes(r.To)
	}
}

// ReadRange reads what [Range.Write] wrote.
func ReadRange(in *checkpoint.Reader) (r Range) {
	if r.From = in.Bytes(nil); in.Flag() {
		r.To = in.Bytes([]byte{})
	}
	return r
}

// Copy reads records in key order into the spool, and appends them to runs as one more.
func (s *Spool) Copy(in *checkpoint.Reader, runs []Run) ([]Run, error) {
	var w Writer
	w.Start(s)
	if err := cmp.Or(in.Records(w.Add), in.Err()); err != nil {
		return nil, err
	}
	return w.Finish(runs)
}

// Under returns a cursor whose Close also closes the spool.
func (s *Spool) Under(cursor checkpoint.Cursor) checkpoint.Cursor { return owner{cursor, s} }

type owner struct {
	checkpoint.Cursor
	spool *Spool
}

func (o owner) Close() error {
	defer o.spool.Close()
	return o.Cursor.Close()
}

package runtime

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/shuffle"
)

// offers are the records that a member's last two stages sent, since a peer
// may still be reading the earlier when the later is ready.
type offers struct {
	mu     sync.RWMutex
	latest int64
	sent   [2][]shuffle.Run
	merger
	withdrawn bool
}

func (o *offers) add(sent []shuffle.Run, m merger) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.latest++
	o.sent[o.latest%2], o.merger = sent, m
}

// withdraw waits for those who are reading.
func (o *offers) withdraw() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.withdrawn = true
}

func (m *member) Serve(ctx context.Context, request []byte, to io.Writer) error {
	in := checkpoint.Parse(request)
	stage, keys := in.Count(1), Range(shuffle.ReadRange(in))
	m.offers.mu.RLock()
	defer m.offers.mu.RUnlock()
	if in.Err() != nil || m.offers.withdrawn {
		return errors.New("those records are not on offer")
	}
	cursor, err := m.offers.merge(ctx, m.offers.sent[stage], keys)
	if err != nil {
		return err
	}
	w := checkpoint.NewWriter(to)
	return cmp.Or(w.Records(cursor), w.Flush())
}

// receive copies a range of keys from each peer, and merges it with this member's own.
func (m *member) receive(w *worker, keys Range) (Cursor, error) {
	var request bytes.Buffer
	out := checkpoint.NewWriter(&request)
	out.Number(m.offers.latest % 2)
	shuffle.Range(keys).Write(out)
	err := out.Flush()

	spool := m.run.records.store.NewSpool()
	var runs []shuffle.Run
	for number := 0; number < m.Members && err == nil; number++ {
		if number == m.Self {
			runs = append(runs, m.run.records.sent...)
		} else if m.peer(number).hasRecords {
			runs, err = m.fetch(w.ctx, number, request.Bytes(), spool, runs)
		}
	}
	var cursor Cursor
	if err == nil {
		cursor, err = w.merge(runs, keys)
	}
	if err != nil {
		spool.Close()
		return nil, err
	}
	return spool.Under(cursor), nil
}

func (m *member) peer(number int) *peer {
	if number > m.Self {
		number--
	}
	return m.peers[number]
}

func (m *member) fetch(ctx context.Context, number int, request []byte, to *shuffle.Spool, runs []shuffle.Run) ([]shuffle.Run, error) {
	stream, err := m.Fetch(ctx, number, request)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	return to.Copy(checkpoint.NewReader(stream), runs)
}

package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/shuffle"
)

// A worker is one thread's buffers, and the [Host] of its current task.
type worker struct {
	seam.Seal
	*meter
	run *run

	ctx            context.Context
	task           Task
	tally, scratch []byte
	hasTurn        bool
	// bags has one for this stage to fill, and one that holds the mail being read.
	bags    [2]mailbag
	opened  []byte
	mailErr error
	buffers

	_ [apartBytes]byte
}

// buffers last from one task of a stage to the next.
type buffers struct {
	cache     any
	sorter    shuffle.Sorter
	writers   []shuffle.Writer // for the stage's lists
	sentBytes int64
}

func (w *worker) runTask(ctx context.Context, stage *Stage, round, p, thread int) error {
	r := w.run
	w.ctx, w.tally = ctx, zeroed(w.tally, stage.TallyBytes)
	w.task = Task{
		Round: round, Partition: p, Global: r.global, Inbox: r.inbox, Tally: w.tally, Scratch: w.scratch,
		Host: w, Room: r.share / 2, MaxRecordBytes: r.maxRecord, SkipsBad: w.SkipBad > 0, Cache: &w.cache,
	}
	resident := len(stage.Splits) == 0
	if resident {
		w.task.State = r.states[p]
	}
	defer w.endTurn()
	var err error
	switch {
	case r.sparse:
		err = stage.Run(ctx, &w.task)
	case resident:
		w.task.Outbox = r.outbox[r.parts[p]:r.parts[p+1]:r.parts[p+1]]
		err = w.runWithRecords(stage, thread, r.share/4) // as much again is for merging
	default:
		err = w.runWithRecords(stage, thread, r.share/2)
	}
	if err = cmp.Or(w.mailErr, err); err != nil {
		return err
	}
	if resident {
		r.mail.due[p] = w.task.Awake
	}
	copy(r.tallies[p*len(w.tally):], w.tally)
	w.endTask()
	return nil
}

func (w *worker) runWithRecords(stage *Stage, thread, sortBytes int) error {
	r, p := w.run, w.task.Partition
	sent, lists := r.records.nextSent, r.records.nextLists
	w.sorter.Start(sent.spools[thread], sortBytes)
	for i, list := range lists {
		if i == len(w.writers) {
			w.writers = append(w.writers, shuffle.Writer{})
		}
		w.writers[i].Start(list.spools[thread])
	}

	err := stage.Run(w.ctx, &w.task)
	if err == nil {
		sent.runs[p], err = w.sorter.Finish()
	}
	for i := 0; i < len(lists) && err == nil; i++ {
		lists[i].runs[p], err = w.writers[i].Finish(nil)
	}
	return err
}

func (w *worker) Post(partition int, letters []byte) {
	m := w.run.mail
	if len(w.stage.Splits) > 0 || partition < 0 || partition >= len(m.due) || len(letters) > maxRecordBytes {
		w.mailErr = errors.New("mail goes from one partition to another, in parcels of up to 1 GiB")
	}
	if w.mailErr != nil || len(letters) == 0 {
		return
	}
	p, err := w.bags[w.run.bag].add(m, letters)
	p.to, w.mailErr = int32(partition), err
	m.posted[w.task.Partition] = append(m.posted[w.task.Partition], p)
}

func (w *worker) Mail(i int) (letters []byte) {
	if w.mailErr != nil || len(w.stage.Splits) > 0 || i >= len(w.run.mail.delivered[w.task.Partition]) {
		return nil
	}
	if letters, w.mailErr = w.run.mail.delivered[w.task.Partition][i].open(&w.opened); w.mailErr != nil {
		return nil
	}
	return letters
}

func (w *worker) Send(key, value []byte) error {
	if w.run.sparse {
		return errors.New("a sparse stage sends no records")
	}
	size := len(key) + len(value)
	if size > w.task.Room/2/recordCopies {
		if err := w.admit(size); err != nil {
			return err
		}
	}
	w.sentBytes += int64(size + shuffle.EntryBytes)
	return w.sorter.Add(key, value)
}

func (w *worker) Keep(list int, key, value []byte) error {
	if size := len(key) + len(value); size > w.task.Room/2/recordCopies {
		if err := w.admit(size); err != nil {
			return err
		}
	}
	return w.writers[:len(w.run.records.nextLists)][list].Add(key, value)
}

// recordCopies is how often a record is in memory at once, as a rule.
const recordCopies = 4

func (w *worker) Reserve(bytes int) error {
	if bytes <= w.task.Room/2 || w.hasTurn || !w.run.capped {
		return nil
	}
	select {
	case w.run.turn <- struct{}{}:
		w.hasTurn = true
		return nil
	case <-w.ctx.Done():
		return w.ctx.Err()
	}
}

// endTurn drops the buffers that large records have stretched.
func (w *worker) endTurn() {
	if w.hasTurn {
		w.hasTurn, w.buffers = false, buffers{sentBytes: w.sentBytes}
		<-w.run.turn
	}
}

func (w *worker) admit(size int) error {
	if err := checkRecord(size, w.task.MaxRecordBytes); err != nil {
		return err
	}
	return w.Reserve(recordCopies * size)
}

func checkRecord(size, limit int) error {
	if size <= limit {
		return nil
	}
	err := fmt.Errorf("%w: its key and value take %d bytes, and the limit is %d", ErrTooLarge, size, limit)
	if limit < maxRecordBytes {
		return fmt.Errorf("%w; give more --memory", err)
	}
	return err
}

func (w *worker) Receive(keys Range) (Cursor, error) {
	if w.run.team != nil {
		return w.run.team.receive(w, keys)
	}
	return w.merge(w.run.records.sent, keys)
}

func (w *worker) Kept(list int, keys Range) (Cursor, error) {
	var runs []shuffle.Run
	if lists := w.run.records.lists; list < len(lists) && w.task.Partition < len(lists[list].runs) {
		runs = lists[list].runs[w.task.Partition]
	}
	return w.merge(runs, keys)
}

func (w *worker) merge(runs []shuffle.Run, keys Range) (Cursor, error) {
	if err := w.Reserve(recordCopies * shuffle.LargestBlock(runs, shuffle.Range(keys))); err != nil {
		return nil, err
	}
	return w.run.records.merge(w.ctx, runs, keys)
}

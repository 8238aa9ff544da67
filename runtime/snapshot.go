package runtime

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/shuffle"
)

// A snapshot saves and restores a run between two rounds. Part 0 of a checkpoint
// is the driver's, and part p+1 is partition p's, or split p's.
type snapshot struct{ *run }

func (s snapshot) changingLists() []*sheaf {
	count := 0
	for _, stage := range s.job.Round {
		count = max(count, stage.Lists)
	}
	return s.records.lists[:min(count, len(s.records.lists))]
}

func (s snapshot) staticLists() []*sheaf { return s.records.lists[len(s.changingLists()):] }

// sheaves has the records last sent, unless no one will read them, and then the lists that change.
func (s snapshot) sheaves(finished bool) []*sheaf {
	sent := s.records.sentSheaf
	if finished && len(s.records.lists) > 0 {
		sent = &sheaf{}
	}
	return append([]*sheaf{sent}, s.changingLists()...)
}

func (s snapshot) messagesOf(p int) []byte { return s.inbox[s.parts[p]:s.parts[p+1]] }

func (s snapshot) Size(finished bool) checkpoint.Size {
	bytesOf := func(sheaves []*sheaf) (bytes int64) {
		for _, sheaf := range sheaves {
			for _, run := range slices.Concat(sheaf.runs...) {
				bytes += run.Bytes + 3*run.Records
			}
		}
		return bytes
	}
	const slowness = 8 // of hashing records, beside arrays
	size := checkpoint.Size{Written: int64(len(s.global)) + bytesOf(s.sheaves(finished)), Hashed: s.job.Identity.InputBytes + slowness*bytesOf(s.staticLists())}
	for p, state := range s.states {
		if size.Written += int64(len(state)); finished {
			continue
		}
		if s.published {
			size.Written += int64(len(s.messagesOf(p)))
		}
		for _, parcel := range s.mail.delivered[p] {
			size.Written += int64(parcel.size)
		}
	}
	return size
}

func (s snapshot) Save(ctx context.Context, w *checkpoint.Writer, finished bool) error {
	sheaves, tasks := s.sheaves(finished), len(s.states)
	w.Bytes(s.global)
	s.saveCounters(w)
	messages := w.Flag(s.published && !finished)
	w.Number(int64(len(sheaves)))
	for _, sheaf := range sheaves {
		w.Number(int64(len(sheaf.runs)))
		tasks = max(tasks, len(sheaf.runs))
	}
	err := w.EndPart()
	for p := 0; p < tasks && err == nil; p++ {
		if !s.owns(p) {
			err = w.EndPart()
			continue
		}
		if p < len(s.states) {
			if w.Bytes(s.states[p]); messages {
				w.Bytes(s.messagesOf(p))
			}
			if !finished {
				err = s.saveMail(w, p)
			}
		}
		for _, sheaf := range sheaves {
			if p < len(sheaf.runs) {
				err = cmp.Or(err, s.saveRecords(ctx, w, sheaf.runs[p]))
			}
		}
		err = cmp.Or(err, w.EndPart())
	}
	return err
}

func (s snapshot) Restore(ctx context.Context, f *checkpoint.File) error {
	return s.restore(ctx, f.Finished(), func(i int) (*checkpoint.Reader, error) { return f.Part(i), nil })
}

// restore asks for the parts of its own partitions, in order.
func (s snapshot) restore(ctx context.Context, finished bool, part func(int) (*checkpoint.Reader, error)) error {
	in, err := part(0)
	if err != nil {
		return err
	}
	tasks, most := len(s.states), len(s.states)
	for _, stage := range slices.Concat(s.job.Setup, s.job.Round) {
		most = max(most, len(stage.Splits))
	}
	in.Fill(s.global)
	s.restoreCounters(in)
	messages := in.Flag()
	counts := make([]int, max(1, in.Length()))
	for i := range counts {
		counts[i] = in.Count(int64(most))
		tasks = max(tasks, counts[i])
	}
	if err := in.End(); err != nil {
		return err
	}
	if s.meter.skipped > s.meter.SkipBad {
		return badRecord{fmt.Errorf("the job had skipped %d bad records by then", s.meter.skipped)}
	}

	s.published = messages
	s.records.startStage(len(counts)-1, 0, 1, s.blocks)
	sheaves := append([]*sheaf{s.records.nextSent}, s.records.nextLists...)
	for i, sheaf := range sheaves {
		sheaf.runs = make([][]shuffle.Run, counts[i])
	}
	s.dropMail()
	s.startMail(s.mail.temp)
	s.hire(1)
	w := s.workers[0]
	var list shuffle.Writer
	for p := s.first; p < tasks && s.owns(p) && err == nil; p++ {
		if in, err = part(p + 1); err != nil {
			break
		}
		if p < len(s.states) {
			if in.Fill(s.states[p]); messages {
				in.Fill(s.messagesOf(p))
			}
			if !finished {
				err = s.restoreMail(in, p, w)
			}
		}
		for i, sheaf := range sheaves {
			if p < counts[i] {
				err = cmp.Or(err, s.restoreRecords(in, &list, sheaf, p))
			}
		}
		err = cmp.Or(err, in.End(), ctx.Err())
	}
	s.records.replace()
	return cmp.Or(err, w.bags[s.bag].flush())
}

func (s snapshot) saveCounters(w *checkpoint.Writer) {
	counters := maps.Clone(s.meter.counters)
	delete(counters, spilledBytes) // it depends on the memory
	w.Number(s.meter.skipped)
	writeCounters(w, counters)
}

func writeCounters(w *checkpoint.Writer, counters map[string]int64) {
	w.Number(int64(len(counters)))
	for _, name := range slices.Sorted(maps.Keys(counters)) {
		w.Bytes([]byte(name))
		w.Number(counters[name])
	}
}

func (s snapshot) restoreCounters(in *checkpoint.Reader) {
	maps.DeleteFunc(s.meter.counters, func(name string, _ int64) bool { return name != spilledBytes })
	s.meter.skipped = in.Number()
	for name, n := range readCounters(in) {
		s.meter.count(name, n)
	}
}

func readCounters(in *checkpoint.Reader) map[string]int64 {
	counters := map[string]int64{}
	for range in.Length() {
		name := string(in.Bytes(nil))
		counters[name] += in.Number()
	}
	return counters
}

func (s snapshot) saveMail(w *checkpoint.Writer, p int) error {
	w.Flag(s.mail.due[p])
	w.Number(int64(len(s.mail.delivered[p])))
	var room []byte
	for _, parcel := range s.mail.delivered[p] {
		letters, err := parcel.open(&room)
		if err != nil {
			return err
		}
		w.Bytes(letters)
	}
	return nil
}

func (s snapshot) restoreMail(in *checkpoint.Reader, p int, w *worker) error {
	s.mail.due[p] = in.Flag()
	var letters []byte
	for range in.Length() {
		if letters = in.Bytes(letters); len(letters) == 0 {
			break // the reader has failed
		}
		parcel, err := w.bags[s.bag].add(s.mail, letters)
		if err != nil {
			return err
		}
		s.mail.delivered[p] = append(s.mail.delivered[p], parcel)
	}
	return nil
}

// saveRecords merges the runs, since where they were cut depends on the memory.
func (s snapshot) saveRecords(ctx context.Context, w *checkpoint.Writer, runs []shuffle.Run) error {
	cursor, err := s.records.merge(ctx, runs, Range{})
	if err != nil {
		return err
	}
	return w.Records(cursor)
}

func (s snapshot) restoreRecords(in *checkpoint.Reader, list *shuffle.Writer, to *sheaf, task int) error {
	list.Start(to.spools[0])
	err := in.Records(func(key, value []byte) error {
		return cmp.Or(checkRecord(len(key)+len(value), s.maxRecord), list.Add(key, value))
	})
	if err == nil {
		to.runs[task], err = list.Finish(nil)
	}
	return err
}

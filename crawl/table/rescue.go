package table

import (
	"bytes"

	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/iterate"
)

// rescueRevisits adds as originals the revisits that stay, if theirs are about to go.
func (w *writer) rescueRevisits(rows iterate.Source[string, bool], keptFrom cutoff) error {
	l := w.newLender()
	defer l.close()
	atRisk, err := w.distinct(iterate.Transform(rows, func(row string, _ bool, put func(string, bool) error) error {
		return putRows(l, put, func(f *facts, each func(string)) {
			going := f.capturesBefore(row, keptFrom(f, row))
			if len(going) > 0 {
				f.lookingFor(rowClue(row), each)
			}
			for _, k := range going {
				if bytes.Equal(f.bestWith(k.Digest), k.keyIn(captures)) {
					f.lookingFor(digestClue(k.Digest), each)
				}
			}
		})
	}))
	if err != nil {
		return err
	}
	defer atRisk.Close()
	rescued, err := runWhole(w, iterate.Mapper[string, bool, string, captured.Capture]{
		Name: "revisits",
		Map: func(row string, _ bool, out *iterate.Emitter[string, captured.Capture]) error {
			return l.lend(func(f *facts) { f.rescue(row, keptFrom, out) })
		},
	}, atRisk)
	if err != nil {
		return err
	}
	defer rescued.Close()
	_, err = w.add(rescued)
	return err
}

func (f *facts) rescue(row string, keptFrom cutoff, out *iterate.Emitter[string, captured.Capture]) {
	find, from := finder{facts: f}, keptFrom(f, row)
	goes := func(key []byte) bool { return stampAtEnd(key[:len(key)-hashBytes]) < keptFrom(f, string(rowOf(key))) }
	for _, k := range withoutRescued(f.capturesOf(row)) {
		if !k.IsRevisit() || stamp(k.Date) < from {
			continue
		}
		original, found := find.originalOf(k)
		// It also matters which has its digest, even if it does not take after that.
		if best := f.bestWith(k.Digest); found && (goes(original.keyIn(captures)) || best != nil && goes(best)) {
			filled := k.FilledFrom(original.Capture)
			filled.Rescued, filled.Original.URL = true, k.id
			filled.Body = f.first(original.keyIn(bodies))
			out.Emit(row, filled)
		}
	}
}

package crawl

import (
	"iter"

	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/iterate"
)

// A revisit that its digest does not settle is looked for in the history of its URL.

func keyByURL(_ string, c capture, out *iterate.Emitter[string, capture]) error {
	out.Emit(c.OriginalURL(), c)
	return nil
}

// fillFromSameURL holds some revisits at a time, and goes over the originals
// again to fill them, so as to hold none of their links.
func fillFromSameURL(_ string, all iter.Seq[capture], out *iterate.Output[capture]) error {
	const mostWaiting = 2048
	var h captured.History
	revisitsOf, waiting := map[int][]capture{}, 0
	fill := func() {
		number := 0
		for original := range all {
			if len(revisitsOf) == 0 {
				break
			}
			for _, revisit := range revisitsOf[number] {
				out.Emit(revisit.FilledFrom(original))
			}
			delete(revisitsOf, number)
			number++
		}
	}
	for c := range all {
		if isOriginal(c) {
			h.Add(c)
		} else if number, found := h.OriginalOf(c); !found {
			leaveRevisit(c, out)
		} else {
			revisitsOf[number] = append(revisitsOf[number], c)
			if waiting++; waiting%mostWaiting == 0 {
				fill()
			}
		}
	}
	fill()
	return nil
}

package text

import (
	"context"

	"github.com/rondo/rondo/iterate"
)

// A Posting says that a document holds a word.
type Posting struct{ Word, Document string }

// Index returns how often each word occurs in each document, in byte order of
// the words and then of the documents. A document is all the lines under one key.
func Index(ctx context.Context, lines Lines, on iterate.Executor) (*iterate.Pairs[Posting, int64], error) {
	return counting("index", func(document, line string, out *iterate.Emitter[Posting, int64]) error {
		for word := range words(line) {
			out.Emit(Posting{word, document}, 1)
		}
		return nil
	}).Run(ctx, lines, on)
}

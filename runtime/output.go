package runtime

import (
	"context"
	"slices"

	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/shuffle"
)

// output is a [Local]'s [Output].
type output struct {
	seam.Seal
	merger
	*sheaf
	threads int
}

func (o output) Sizes() []int64 {
	sizes := make([]int64, len(o.runs))
	for task, runs := range o.runs {
		for _, run := range runs {
			sizes[task] += run.Bytes
		}
	}
	return sizes
}

func (o output) Read(ctx context.Context, first, end int, keys Range) (Cursor, error) {
	return o.merge(ctx, slices.Concat(o.runs[first:end]...), keys)
}

func (o output) ReadAll(ctx context.Context) (Cursor, error) {
	if o.threads == 1 {
		return o.Read(ctx, 0, len(o.runs), Range{})
	}
	cursor, err := o.store.MergeAhead(ctx, slices.Concat(o.runs...), shuffle.Range{}, o.memory*o.threads)
	if err != nil {
		return nil, err
	}
	return cursor, nil
}

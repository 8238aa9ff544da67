package input

import (
	"bufio"
	"context"

	"github.com/klauspost/compress/zstd"
)

// A Budget is a task's memory, as iterate.Feed tells it.
type Budget interface {
	MaxRecordBytes() int
	Reserve(bytes int) error
}

type budgetKey struct{}

// Within makes what is opened with the context keep to a budget. Only zstd needs much.
func Within(ctx context.Context, b Budget) context.Context {
	return context.WithValue(ctx, budgetKey{}, b)
}

// zstdOptions reserves the window of the first frame.
func zstdOptions(ctx context.Context, r *bufio.Reader) ([]zstd.DOption, error) {
	options := []zstd.DOption{zstd.WithDecoderConcurrency(1)}
	b, limited := ctx.Value(budgetKey{}).(Budget)
	if !limited {
		return options, nil
	}
	// A window may take what the copies of the largest record would.
	limit, window := 7*uint64(b.MaxRecordBytes()), uint64(8<<20)
	var frame zstd.Header
	if start, _ := r.Peek(zstd.HeaderMaxSize); frame.Decode(start) == nil && !frame.Skippable {
		window = frame.WindowSize
		if frame.SingleSegment {
			window = frame.FrameContentSize
		}
	}
	return append(options, zstd.WithDecoderMaxWindow(min(limit, 1<<30))), b.Reserve(int(min(window, limit, 1<<30)))
}

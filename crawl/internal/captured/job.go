package captured

import (
	"context"

	"github.com/rondo/rondo/iterate"
)

// A Job is an [iterate.Job] or an [iterate.Mapper].
type Job[InKey, InValue, K, V any] interface {
	Run(context.Context, iterate.Source[InKey, InValue], iterate.Executor) (*iterate.Pairs[K, V], error)
}

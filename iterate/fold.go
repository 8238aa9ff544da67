package iterate

import (
	"bytes"
	"context"

	"github.com/rondo/rondo/runtime"
)

// folder combines what several splits have sent. Floats stay apart, since their sum would then depend on the sites.
func folder[K, V any](r *router[K], values coder[V], combine func(a, b V) V) func(context.Context, *runtime.Task) error {
	return func(_ context.Context, task *runtime.Task) error {
		keys, _ := r.keysOf(task.Partition, task.Global)
		in, err := task.Receive(keys)
		if err != nil {
			return err
		}
		defer in.Close()
		values := values
		var key, first []byte
		var folded V
		for more := in.Next(); more; {
			next, value := in.Record()
			key, first = append(key[:0], next...), append(first[:0], value...)
			count, size := 1, len(value)
			for more = in.Next(); more && !values.Floats; more = in.Next() {
				next, value = in.Record()
				if size += len(value); !bytes.Equal(next, key) || values.Size < 0 && size > looseWindowBytes {
					break
				}
				if count++; count == 2 {
					folded = values.decode(first)
				}
				folded = combine(folded, values.decode(value))
			}
			if value = first; count > 1 {
				value = values.encode(folded)
			}
			if err := task.Keep(outputList, key, value); err != nil {
				return err
			}
		}
		return in.Close()
	}
}

package iterate

import (
	"fmt"
	"io"
	"reflect"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/runtime"
)

// stateOf is for a partition's state that is a head with no padding, and then values.
func stateOf[V any](headBytes int) func([]byte, io.Writer) {
	var write func([]byte, io.Writer)
	return func(state []byte, hash io.Writer) {
		if write == nil {
			write = unpadder(reflect.TypeFor[V]())
		}
		checkpoint.Add(hash, state[:headBytes])
		write(state[headBytes:], hash)
	}
}

func identityOnGraph(set *tile.Set, state func([]byte, io.Writer), settings func() facts) runtime.Identity {
	return runtime.Identity{
		Facts: func() (_, _ map[string]string) {
			var nodes checkpoint.Hash
			set.FingerprintNodes(&nodes)
			near, far := set.Edges()
			input := facts{"the number of nodes": fmt.Sprint(set.Nodes), "the number of edges": fmt.Sprint(near + far), "the list of nodes": nodes.String()}
			for flag, on := range map[string]bool{
				"--weight": set.Weighted, "--undirected": set.Rules.Undirected, "--reverse": set.Rules.Reverse,
				"--duplicates merge": set.Rules.MergeDuplicates, "--self-loops drop": set.Rules.DropSelfLoops,
			} {
				input[flag] = map[bool]string{true: "on", false: "off"}[on]
			}
			return input, settings()
		},
		Input:      set.Fingerprint,
		InputBytes: set.FingerprintBytes(),
		State:      state,
	}
}

func (j *vertexJob[V, G, T]) identity() runtime.Identity {
	return identityOnGraph(j.set, stateOf[V](0), func() facts {
		f := newFacts("vertex program", reflect.TypeFor[V](), reflect.TypeFor[standing[G]]())
		f.addProgram("", nil, Settings{"Gather": j.programs[0].Gather, "the number of programs": len(j.programs)})
		for i, p := range j.programs {
			prefix := ""
			if len(j.programs) > 1 {
				prefix = fmt.Sprintf("in program %d, ", i)
			}
			f.addProgram(prefix, p.Global, p.Settings)
		}
		return f
	})
}

func (j *partJob[V, M, G, T]) identity() runtime.Identity {
	return identityOnGraph(j.set, stateOf[V](sizeOf[activeSet]()), func() facts {
		f := newFacts("part program", reflect.TypeFor[activeSet](), reflect.TypeFor[V](), reflect.TypeFor[letter[M]](), reflect.TypeFor[G]())
		f.addProgram("", nil, Settings{"Lists": j.program.Lists, "Width": j.program.Width})
		f.addProgram("", j.program.Global, j.program.Settings)
		return f
	})
}

func (j *denseJob[V, G, T]) identity() runtime.Identity {
	var room []float64
	return runtime.Identity{
		Facts: func() (_, _ map[string]string) {
			f := newFacts("dense loop", reflect.TypeFor[V](), reflect.TypeFor[G]())
			f.addProgram("", nil, Settings{"Model": j.loop.Model, "Sums": j.loop.Sums})
			f.addProgram("", j.loop.Global, j.loop.Settings)
			return facts{"the number of rows": fmt.Sprint(j.rows), "the number of columns": fmt.Sprint(j.columns)}, f
		},
		Input: func(p int, hash io.Writer) error {
			if room == nil {
				room = make([]float64, j.blockRows*j.columns)
			}
			for first, stop := j.span(p); first < stop; first += j.blockRows {
				end := min(first+j.blockRows, stop)
				numbers, err := j.matrix.ReadRows(first, end, room[:(end-first)*j.columns])
				if err != nil {
					return fmt.Errorf("reading rows %d to %d: %w", first, end-1, err)
				}
				checkpoint.Add(hash, numbers)
			}
			return nil
		},
		InputBytes: int64(j.rows) * int64(j.columns) * floatBytes,
		State:      stateOf[V](0),
	}
}

// The executor sees a loop's input for itself, in the lists.
func (j *loopJob[K, S, V, M, G, T]) identity() runtime.Identity {
	return runtime.Identity{Facts: func() (_, _ map[string]string) {
		f := newFacts("key/value loop", reflect.TypeFor[K](), reflect.TypeFor[S](), reflect.TypeFor[V](), reflect.TypeFor[M](), reflect.TypeFor[G]())
		f.addProgram("", j.loop.Global, j.loop.Settings)
		return nil, f
	}}
}

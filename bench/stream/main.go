// Stream times a pass that reads a graph's indices and does nothing with them,
// which is the least that a round could take.
//
//	stream FILE THREADS PASSES
//
// It builds the graph as rondo does, and reads the very arrays of sources that a
// round gathers along. It prints their bytes, and the mean seconds of a pass.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/tile"
)

// read looks at every byte: counting one value is a vector loop that keeps up with memory.
func read[Index uint16 | uint32](indices []Index) (size int64) {
	raw := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(indices))), len(indices)*int(unsafe.Sizeof(Index(0))))
	_ = bytes.Count(raw, []byte{0})
	return int64(len(raw))
}

// pass shares out the partitions, as a round does.
func pass(ctx context.Context, set *tile.Set, threads int) (size int64, err error) {
	var total atomic.Int64
	err = parallel.Each(ctx, threads, set.Partitions(), func(_, partition int) error {
		tiles := set.Partition(partition)
		for i := range tiles {
			total.Add(read(tiles[i].Near.Sources) + read(tiles[i].Far.Sources))
		}
		return nil
	})
	return total.Load(), err
}

func run(ctx context.Context, path string, threads, passes int) error {
	g, err := datasets.Open(ctx, path, datasets.Options{Threads: threads})
	if err != nil {
		return err
	}
	start, size := time.Now(), int64(0)
	for range passes {
		if size, err = pass(ctx, tile.Of(g), threads); err != nil {
			return err
		}
	}
	_, err = fmt.Printf(`{"bytes": %d, "seconds": %g}`+"\n", size, time.Since(start).Seconds()/float64(passes))
	return err
}

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: stream FILE THREADS PASSES")
	}
	threads, badThreads := strconv.Atoi(os.Args[2])
	passes, badPasses := strconv.Atoi(os.Args[3])
	err := errors.Join(badThreads, badPasses)
	if err == nil {
		err = run(context.Background(), os.Args[1], threads, passes)
	}
	if err != nil {
		log.Fatal(err)
	}
}

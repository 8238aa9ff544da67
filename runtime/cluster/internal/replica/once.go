package replica

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// makeOnce is the only leg of a step that is no job.
func (a *attempt) makeOnce() (master.Reply, error) {
	a.step.leg.Lock()
	defer a.step.leg.Unlock()
	path, began := filepath.Join(a.setup.Scratch, a.step.shape), time.Now()
	defer os.RemoveAll(path)
	note, err := a.step.make(a.ctx, path)
	debug.FreeOSMemory() // the worker goes on with only its own partitions
	if err == nil {
		a.Show("storing", 0, "")
		err = a.setup.Dir.Upload(a.ctx, a.key(a.Attempt, madeFile), path, nil)
	}
	a.countTask(began)
	reply, err := a.file(report{Maker: a.Attempt, Note: note, Failure: failureOf(err)})
	reply.Finished = true
	return reply, err
}

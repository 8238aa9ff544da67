package replica

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// outputs are what the program writes. Each replica keeps them in its scratch
// folder, and only the one that is asked to end the program hands them in.
type outputs struct {
	names          []string
	stdout, stderr string
}

func (o *outputs) capture(scratch string) (err error) {
	o.stdout, o.stderr = filepath.Join(scratch, "stdout"), filepath.Join(scratch, "stderr")
	var errs [3]error
	os.Stdin, errs[0] = os.Open(os.DevNull)
	os.Stdout, errs[1] = os.Create(o.stdout)
	os.Stderr, errs[2] = os.Create(o.stderr)
	return cmp.Or(errs[:]...)
}

// Place returns the path at which the program is to write the output of that name.
func (r *Replica) Place(name string) (path string, err error) {
	if _, known := r.Request.Outputs[name]; !known && files.IsURL(name) {
		return "", fmt.Errorf("the program did not check its output %s before it took its input", name)
	}
	number := slices.Index(r.outputs.names, name)
	if number < 0 {
		number, r.outputs.names = len(r.outputs.names), append(r.outputs.names, name)
	}
	return r.placeOf(number), nil
}

func (r *Replica) placeOf(number int) string {
	return filepath.Join(r.setup.Scratch, fmt.Sprint("output-", number))
}

// end uploads all that the program has written.
func (a *attempt) end() (_ *master.Ending, err error) {
	a.Show("storing", 0, "")
	ending := &master.Ending{Code: a.step.code}
	earlier := a.outputs.stderr + "-earlier"
	if ending.Messages, err = lastMessages(a.outputs.stderr, earlier); err != nil {
		return nil, err
	}
	upload := func(path string, to master.Output) error {
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 && to.To == nil && to.Path == nil {
			return nil
		} else if err != nil {
			return err
		}
		to.Key, to.Folder = jobdir.Result(a.Attempt, len(ending.Outputs)), info.IsDir()
		ending.Outputs = append(ending.Outputs, to)
		return a.setup.Dir.Upload(a.ctx, a.setup.Dir.Key(to.Key), path, nil)
	}
	err = upload(earlier, master.Output{Messages: true})
	for number, name := range a.outputs.names {
		err = cmp.Or(err, upload(a.placeOf(number), a.destination(name)))
	}
	return ending, cmp.Or(err, upload(a.outputs.stdout, master.Output{}))
}

func (r *Replica) destination(name string) master.Output {
	switch key := r.Request.Outputs[name]; {
	case key != "":
		return master.Output{To: []byte(key)}
	case filepath.IsAbs(blobs.LocalPath(name)):
		return master.Output{Path: []byte(blobs.LocalPath(name))}
	}
	return master.Output{Path: []byte(r.Request.Folder + string(filepath.Separator) + name)}
}

// lastMessages returns as many as may go through Temporal, and writes the rest to a file.
func lastMessages(path, earlier string) ([]byte, error) {
	const mostBytes = 16 << 10
	all, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	from := max(0, len(all)-mostBytes)
	if from > 0 {
		from += bytes.IndexByte(all[from:], '\n') + 1
	}
	return all[from:], os.WriteFile(earlier, all[:from], 0o600)
}

// publish comes after the master has accepted an ending.
func (r *Replica) publish(ctx context.Context, order master.Order) (master.Reply, error) {
	dir := r.setup.Dir
	for _, out := range order.Outputs {
		from, to := dir.Key(out.Key), string(out.To)
		err := dir.CheckKey(from, dir.ID)
		if err == nil && r.siteOf(order.After) != r.site() {
			err = dir.Import(files.With(ctx, r.mount(out.Key, order.After, out.Key)), from, out.Key)
		}
		if err == nil && to != "" {
			if err = dir.CheckKey(to, ""); err == nil {
				err = dir.Copy(ctx, to, from)
			}
		}
		if err != nil {
			return master.Reply{}, err
		}
	}
	return master.Reply{}, nil
}

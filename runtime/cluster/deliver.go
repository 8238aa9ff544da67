package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// deliver leaves the results in the store if it fails, for another try.
func deliver(ctx context.Context, dir jobdir.Dir, s Status, ending *master.Ending) error {
	outputs := ending.Outputs
	if len(outputs) > 0 && outputs[0].Messages {
		if err := fetch(ctx, dir, outputs[0]); err != nil && !errors.Is(err, errFetched) {
			return err
		}
		outputs = outputs[1:]
	}
	_, _ = os.Stderr.Write(ending.Messages) // there is nowhere to say so
	for _, out := range outputs {
		if out.Path != nil && s.Submitter != submitter() {
			return fmt.Errorf("the job has ended, but only %s can fetch its output %s", s.Submitter, out.Path)
		}
	}
	for _, out := range outputs {
		if out.To != nil {
			continue
		}
		switch err := fetch(ctx, dir, out); {
		case errors.Is(err, errFetched) && out.Path != nil && exists(string(out.Path)):
		case errors.Is(err, errFetched):
			return fmt.Errorf("the job's result is not in the store %s: %w", dir.Store, err)
		case err != nil && !errors.Is(err, syscall.EPIPE):
			return fmt.Errorf("%w\nthe result stays in the store; 'jobs wait %s' tries again", err, dir.ID)
		}
	}
	return nil
}

var errFetched = errors.New("it has been fetched already")

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func fetch(ctx context.Context, dir jobdir.Dir, out master.Output) error {
	const name = "result"
	key := dir.Key(out.Key)
	if err := dir.CheckKey(key, dir.ID); err != nil {
		return err
	}
	stored := files.With(ctx, dir.Mount(map[string]string{name: key}))
	if _, err := files.Stat(stored, name); errors.Is(err, fs.ErrNotExist) {
		return errFetched
	} else if err != nil {
		return err
	}
	copier := func(name string) func(io.Writer) error {
		return func(w io.Writer) error {
			file, err := files.Open(stored, name)
			if err != nil {
				return err
			}
			defer file.Close()
			_, err = io.Copy(w, file)
			return err
		}
	}
	switch path := string(out.Path); {
	case out.Messages:
		return copier(name)(os.Stderr)
	case path == "":
		return copier(name)(output.Interruptible(ctx, os.Stdout))
	case !out.Folder:
		return output.Write(ctx, path, copier(name))
	default:
		if err := storedir.CheckPlace(path); err != nil {
			return err
		}
		return output.WriteFolder(path, func(create output.Creator) error {
			return files.Walk(stored, name, "", func(file string, entry fs.DirEntry) error { return create(entry.Name(), copier(file)) })
		})
	}
}

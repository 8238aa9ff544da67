package jobtest_test

import (
	"bytes"
	"context"
	"io"
	"net"

	"golang.org/x/sync/errgroup"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/share"
	"github.com/rondo/rondo/runtime"
)

// A team is the members of a cluster, joined by pipes.
type team struct {
	members []share.Share[runtime.Outcome]
	// links has a member's end of the stream to each other.
	links [][]net.Conn
}

func newTeam(job *runtime.Job, size int) *team {
	t := &team{links: make([][]net.Conn, size)}
	for self := range size {
		t.links[self] = make([]net.Conn, size)
		for other := range self {
			t.links[self][other], t.links[other][self] = net.Pipe()
		}
		local := runtime.Local{Threads: 1 + self%2}
		t.members = append(t.members, seam.Of(local).Share(local, job, share.Team{
			Members: size, Self: self,
			Connect: func(member int) (io.ReadWriter, error) { return t.links[self][member], nil },
			Fetch: func(ctx context.Context, member int, request []byte) (io.ReadCloser, error) {
				var answer bytes.Buffer
				return io.NopCloser(&answer), t.members[member].Serve(ctx, request, &answer)
			},
		}))
	}
	return t
}

// all has the members act together. One that fails hangs up, so that none waits for ever.
func (t *team) all(do func(self int, member share.Share[runtime.Outcome]) error) error {
	var group errgroup.Group
	for self, member := range t.members {
		group.Go(func() error {
			err := do(self, member)
			for other, link := range t.links[self] {
				if err != nil && other != self {
					link.Close()
				}
			}
			return err
		})
	}
	return group.Wait()
}

func (t *team) start(ctx context.Context, files [][]byte) error {
	return t.all(func(_ int, member share.Share[runtime.Outcome]) error {
		return member.Start(ctx, share.Saved{Members: len(files), Open: func(i int) (*checkpoint.File, error) {
			return checkpoint.Read(bytes.NewReader(files[i]), int64(len(files[i])))
		}})
	})
}

// leg runs to the next multiple of some rounds, and returns a checkpoint; or nil at the job's end.
func (t *team) leg(ctx context.Context, rounds int) ([][]byte, error) {
	files := make([][]byte, len(t.members))
	err := t.all(func(self int, member share.Share[runtime.Outcome]) error {
		_, finished, err := member.Run(ctx, func(round int) bool { return round%rounds == 0 })
		if err == nil && !finished {
			var file bytes.Buffer
			err = member.Save(ctx, &file)
			files[self] = file.Bytes()
		}
		return err
	})
	if files[0] == nil {
		return nil, err
	}
	return files, err
}

func (t *team) close() {
	for _, member := range t.members {
		member.Close()
	}
}

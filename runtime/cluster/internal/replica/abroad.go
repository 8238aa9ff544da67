package replica

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
	"github.com/rondo/rondo/runtime/cluster/internal/gateway"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// A siteLink is the way to another site. A job on one cluster has none.
type siteLink struct {
	gateway.Site
	// moved counts the bytes from there that the master has not yet been told of.
	moved atomic.Int64

	mu      sync.Mutex
	workers []master.Member
	turn    int
}

func (r *Replica) siteOf(seatOrAttempt int) int { return master.SiteOf(seatOrAttempt, len(r.links)) }
func (r *Replica) site() int                    { return r.siteOf(r.setup.Seat) }

func (r *Replica) linkSites() {
	names := r.Request.Layout.SiteNames()
	for site, name := range names {
		l := &siteLink{turn: r.setup.Seat / len(names)}
		l.Name, l.Lost = name, func(err error) { r.setup.GiveUp(r.linkError(site, err)) }
		l.Ask = func(ctx context.Context, request gateway.Request, failures int) (io.ReadCloser, error) {
			worker, err := r.workerAt(ctx, site, failures > 0)
			if err != nil {
				return nil, err
			}
			return r.get(ctx, worker, ticket{File: &request}, 0)
		}
		r.links = append(r.links, l)
	}
}

func (r *Replica) linkError(site int, err error) error {
	return fmt.Errorf("the site %s cannot be reached over the link from %s: %w", r.links[site].Name, r.links[r.site()].Name, err)
}

func (r *Replica) workerAt(ctx context.Context, site int, another bool) (master.Member, error) {
	l := r.links[site]
	l.mu.Lock()
	defer l.mu.Unlock()
	var err error
	if another || len(l.workers) == 0 {
		var all []master.Member
		if all, err = r.setup.Roster(ctx); err == nil {
			l.workers = slices.DeleteFunc(all, func(m master.Member) bool { return r.siteOf(m.Seat) != site })
		}
		l.turn++
	}
	if len(l.workers) == 0 {
		return master.Member{}, cmp.Or(err, errors.New("it has no worker"))
	}
	return l.workers[l.turn%len(l.workers)], nil
}

// get has what crosses a link compressed, and counts it.
func (r *Replica) get(ctx context.Context, from master.Member, t ticket, patience time.Duration) (io.ReadCloser, error) {
	t.Packed = r.siteOf(from.Seat) != r.site()
	text, err := json.Marshal(t)
	if err != nil {
		return nil, err
	}
	body, err := r.node.Get(ctx, from.Address, text, patience)
	if err != nil || !t.Packed {
		return body, err
	}
	return struct {
		io.Reader
		io.Closer
	}{gateway.Unpack(io.TeeReader(body, counter{&r.links[r.siteOf(from.Seat)].moved})), body}, nil
}

type counter struct{ bytes *atomic.Int64 }

func (c counter) Write(p []byte) (int, error) {
	c.bytes.Add(int64(len(p)))
	return len(p), nil
}

// moved returns the bytes from each site since they were last taken.
func (r *Replica) moved(take bool) (bytes []int64) {
	for _, l := range r.links {
		if bytes = append(bytes, l.moved.Load()); take {
			l.moved.Add(-bytes[len(bytes)-1])
		}
	}
	return bytes
}

// jobExport is the name by which other sites read the job's folder in this one's store.
const jobExport = "job"

// mount returns a system that has, by a name, something that an attempt has written in its own site.
func (r *Replica) mount(name string, attempt int, key string) files.System {
	if site := r.siteOf(attempt); site != r.site() {
		return blobs.Mount(map[string]blobs.Place{name: {In: r.links[site].Tree(jobExport+"/"+key, name, false), Name: "."}})
	}
	return r.setup.Dir.Mount(map[string]string{name: r.setup.Dir.Key(key)})
}

// parts are a file of an attempt's.
type parts struct {
	*checkpoint.File
	io.Closer
	blame func(error) error
}

func (r *Replica) openParts(ctx context.Context, attempt int, name string) (p parts, _ error) {
	key := jobdir.Attempt(attempt) + "/" + name
	p.blame = func(err error) error {
		if site := r.siteOf(attempt); err != nil && site != r.site() {
			return fmt.Errorf("reading %s in the site %s: %w", key, r.links[site].Name, err)
		}
		return r.setup.Dir.Blame(key, err)
	}
	file, err := r.mount(key, attempt, key).Open(ctx, key)
	if err != nil {
		return p, p.blame(err)
	}
	info, err := file.Stat()
	if p.Closer = file; err == nil {
		p.File, err = checkpoint.Read(file, info.Size())
	}
	if err != nil {
		file.Close()
	}
	return p, p.blame(err)
}

// expect lets some parts cross a link as one stream.
func (p parts) expect(first, last int) {
	if far, is := p.Closer.(*gateway.File); is {
		far.Expect(p.Span(first, last))
	}
}

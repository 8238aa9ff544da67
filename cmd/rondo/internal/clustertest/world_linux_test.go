package clustertest

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rondo/rondo/internal/testserver"
)

// A world is sites that share only a Temporal server. Inputs have relative
// names, and each site's workers a folder of their own, so none can open another's.
type world struct {
	// This is the submitter's. The result is to end up in the site us.
	*cluster
	sites map[string]*cluster
	// whole has a copy of all inputs, for one machine.
	whole string
	// links goes at the end of the file of sites.
	links string
}

func newWorld(t *testing.T, others ...string) *world {
	return worldAt(t, testserver.Temporal(t).Address, others...)
}

func worldAt(t *testing.T, address string, others ...string) *world {
	w := &world{cluster: clusterAt(t, address), sites: map[string]*cluster{}, whole: t.TempDir()}
	for _, name := range append(others, "us") {
		site := clusterAt(t, address)
		site.dir, site.shared, site.workers = t.TempDir(), w.shared, w.workers
		w.sites[name] = site
	}
	return w
}

// staff adds a worker to the site that its name, such as eu-1, starts with.
func (w *world) staff(name string, flags ...string) {
	site, _, _ := strings.Cut(name, "-")
	w.sites[site].add(name, append(flags, "--site", site)...)
}

// inputs has the names of each site's.
type inputs map[string][]string

// put gives the sites an input each, in the order of their names.
func (w *world) put(name string, contents ...[]byte) inputs {
	in := inputs{}
	for i, site := range slices.Sorted(maps.Keys(w.sites))[:len(contents)] {
		in[site] = []string{site + "-" + name}
		for _, dir := range []string{w.sites[site].dir, w.whole} {
			must(w.t, os.WriteFile(filepath.Join(dir, in[site][0]), contents[i], 0o600))
		}
	}
	return in
}

func (w *world) fileOf(t *testing.T, in inputs) string {
	text := "output = 'us'\n"
	for name, site := range w.sites {
		list, _ := json.Marshal(append([]string{}, in[name]...))
		text += fmt.Sprintf("[sites.%s]\nstore = %q\ninputs = %s\n", name, site.store, list)
	}
	path := filepath.Join(t.TempDir(), "sites.toml")
	must(t, os.WriteFile(path, []byte(text+w.links), 0o600))
	return path
}

func (w *world) across(t *testing.T, in inputs, args ...string) *process {
	return w.start(t, slices.Concat(args, []string{"--cluster", w.address, "--sites", w.fileOf(t, in), "--stats", statsFile})...)
}

func (w *world) alone(t *testing.T, in inputs, args ...string) *process {
	for _, site := range slices.Sorted(maps.Keys(in)) {
		args = slices.Concat(args, in[site])
	}
	return launch{dir: w.whole}.start(t, args...)
}

func (w *world) isTidy() {
	for _, site := range w.sites {
		site.holdsOnly()
	}
}

// prints compares the standard streams and the exit code.
func (p *process) prints(want *process) *process {
	p.t.Helper()
	p.exits(want.code())
	for _, name := range []string{"stdout", "stderr"} {
		if got, wanted := p.result(name), want.result(name); got != wanted {
			p.t.Errorf("%s has %d bytes, want %d:\n%.400s\nwant\n%.400s", name, len(got), len(wanted), got, wanted)
		}
	}
	return p
}

// crossed returns the bytes over all links.
func (s stats) crossed() (bytes int) {
	for _, link := range s.Links {
		bytes += link.Bytes
	}
	return bytes
}

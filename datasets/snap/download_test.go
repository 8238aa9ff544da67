package snap

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"
)

type replies = []http.HandlerFunc

func TestADownloadSurvivesItsServer(t *testing.T) {
	text := someEdges(1)
	file, older := gzipped(text), gzipped(someEdges(2))
	good, old := serve(file, `"new"`), serve(older, `"old"`)
	dated := func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Unix(1e9, 0), bytes.NewReader(file))
	}
	for name, c := range map[string]struct {
		replies replies
		from    []int // where each request starts
	}{
		"sound":                    {replies{good}, []int{0}},
		"drops twice":              {replies{dropped(100, good), dropped(50, good), good}, []int{0, 100, 150}},
		"drops but gets on":        {replies{dropped(1, good), dropped(1, good), dropped(1, good), dropped(1, good), dropped(1, good), good}, []int{0, 1, 2, 3, 4, 5}},
		"has only dates":           {replies{dropped(100, dated), dated}, []int{0, 100}},
		"has no versions":          {replies{dropped(100, serve(file, "")), good}, []int{0, 0}},
		"has weak versions":        {replies{dropped(100, serve(file, `W/"new"`)), good}, []int{0, 0}},
		"ignores Range":            {replies{dropped(100, good), ignoring("Range", good)}, []int{0, 100}},
		"changes the file":         {replies{dropped(100, old), good}, []int{0, 100}},
		"ignores If-Range":         {replies{dropped(100, old), ignoring("If-Range", good)}, []int{0, 100, 0}},
		"changes it in secret":     {replies{dropped(100, serve(older, `"new"`)), good}, []int{0, 100, 0}},
		"shortens it in secret":    {replies{dropped(2*len(file), serve(bytes.Repeat(older, 3), `"new"`)), good}, []int{0, 2 * len(file), 0}},
		"is busy":                  {replies{status(503), status(429), good}, []int{0, 0, 0}},
		"is busy in the middle":    {replies{dropped(100, good), status(502), good}, []int{0, 100, 100}},
		"sends a part from before": {replies{dropped(100, good), func(w http.ResponseWriter, r *http.Request) { r.Header.Set("Range", "bytes=7-"); good(w, r) }, good}, []int{0, 100, 0}},
		"labels it as encoded":     {replies{func(w http.ResponseWriter, r *http.Request) { w.Header().Set("Content-Encoding", "gzip"); good(w, r) }}, []int{0}},
	} {
		t.Run(name, func(t *testing.T) {
			m, d := newMirror(t, c.replies...), hurried()
			var shown int64
			d.progress = func(bytes, _ int64) { shown = bytes }
			path, downloaded, err := find(t, "wiki-Vote").fetch(t.Context(), d)
			must(t, err)
			if got, _ := os.ReadFile(path); !bytes.Equal(got, file) || !downloaded || shown != int64(len(file)) {
				t.Errorf("got %d bytes (shown %d, downloaded %v), want the server's %d", len(got), shown, downloaded, len(file))
			}
			var want []string
			for _, from := range c.from {
				want = append(want, strings.TrimSuffix(fmt.Sprintf("/wiki-Vote.txt.gz bytes=%d-", from), " bytes=0-"))
			}
			if got := m.asked(); !slices.Equal(got, want) {
				t.Errorf("asked for %q, want %q", got, want)
			}
			expectNoPartial(t)
		})
	}
}

func expectNoPartial(t *testing.T) {
	t.Helper()
	if left, _ := filepath.Glob(filepath.Join(os.Getenv("RONDO_CACHE"), "snap", "*.partial*")); left != nil {
		t.Errorf("left %q", left)
	}
}

func TestAnyRunOfFaultsEndsInTheRightBytes(t *testing.T) {
	file := gzipped(someEdges(1))
	versions := replies{serve(file, `"new"`), serve(gzipped(someEdges(2)), `"old"`)}
	m, g := newMirror(t), find(t, "wiki-Vote")
	rapid.Check(t, func(r *rapid.T) {
		var script replies
		for range rapid.IntRange(0, maxTries-2).Draw(r, "faults") {
			reply := ignoring(rapid.SampledFrom([]string{"Range", "If-Range", "None"}).Draw(r, "ignored"), versions[rapid.IntRange(0, 1).Draw(r, "version")])
			script = append(script, dropped(rapid.IntRange(0, len(file)/3).Draw(r, "bytes"), reply))
		}
		script = append(script, versions[0])
		m.mu.Lock()
		m.replies, m.requests = script, nil
		m.mu.Unlock()
		path, _, err := g.fetch(t.Context(), hurried())
		must(r, err)
		if got, _ := os.ReadFile(path); !bytes.Equal(got, file) {
			r.Fatalf("wrong bytes after %q", m.asked())
		}
		must(r, os.Remove(path))
	})
}

func TestAStalledServerIsLeft(t *testing.T) {
	text, d := someEdges(1), hurried()
	d.patience = 200 * time.Millisecond
	good := serve(gzipped(text), `"a"`)
	newMirror(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, stalled(100, good), good)
	if !bytes.Equal(fetchText(t, "wiki-Vote", d), text) {
		t.Error("wrong text")
	}

	d.patience = 20 * time.Millisecond
	newMirror(t, stalled(0, good))
	if _, _, err := find(t, "wiki-Vote").fetch(t.Context(), d); err == nil || !strings.Contains(err.Error(), "sent nothing for 20ms") {
		t.Errorf("got %v", err)
	}
}

func TestAnInterruptedDownloadGoesOnNextTime(t *testing.T) {
	text := someEdges(1)
	file := gzipped(text)
	for _, stopAt := range []int{100, len(file)} {
		m, g := newMirror(t, stalled(stopAt, serve(file, `"a"`)), serve(file, `"a"`)), find(t, "wiki-Vote")
		ctx, interrupt := context.WithCancel(t.Context())
		_, _, err := g.Fetch(ctx, func(bytes, total int64) {
			if bytes == int64(stopAt) && total == int64(len(file)) {
				interrupt()
			}
		})
		if _, cached := g.Cached(); cached || !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v, and cached is %v", err, cached)
		}
		want := []string{"/wiki-Vote.txt.gz", fmt.Sprintf("/wiki-Vote.txt.gz bytes=%d-", stopAt)}
		if got := fetchText(t, g.Name, hurried()); !bytes.Equal(got, text) || !slices.Equal(m.asked(), want) {
			t.Errorf("got %d bytes after %q", len(got), m.asked())
		}
	}
}

func TestWhatIsNotTheGraphIsRefused(t *testing.T) {
	const page = "\n<!DOCTYPE html><title>Log in</title>"
	file, archive := gzipped(someEdges(1)), tarred(t, "w/links.tsv", string(someEdges(1)))
	flipped := func(file []byte, at int) []byte {
		file = slices.Clone(file)
		file[at] ^= 1
		return file
	}
	for _, c := range []struct {
		graph    string
		reply    http.HandlerFunc
		want     string
		requests int
	}{
		{"wiki-Vote", serve([]byte(page), ""), "a web page", 1},
		{"wiki-Vote", serve(gzipped([]byte(page)), ""), "a web page", 1},
		{"wiki-Vote", serve([]byte("no such file"), ""), `not a gzip file: it starts with "no such file"`, 1},
		{"wiki-Vote", serve(nil, ""), "is empty", 1},
		{"wiki-Vote", serve(gzipped(nil), ""), "is empty", 1},
		{"wiki-Vote", serve(gzipped(file), ""), "not a list of edges", 1},
		{"wiki-Vote", serve(file[:5], ""), "cut short or damaged", 1},
		{"wiki-Vote", serve(file[:len(file)-1], ""), "cut short or damaged", 1},
		{"wiki-Vote", serve(flipped(file, len(file)/2), ""), "cut short or damaged", 1},
		{"wiki-Vote", status(401), "401 Unauthorized", 1},
		{"wiki-Vote", status(404), "wiki-Vote.txt: the server answered 404", 2},
		{"wiki-Vote", status(500), "gave up after 4 tries: the server answered 500", 4},
		{"wiki-Vote", dropped(100, serve(file, "")), "broke off after 100 bytes", 4},
		{"wikispeedia", serve(tarred(t, "w/articles.tsv", "a\n"), ""), `has no "links.tsv"`, 1},
		{"wikispeedia", serve(file, ""), "cut short or damaged", 1},
		{"wikispeedia", serve(archive[:len(archive)/2], ""), "cut short or damaged", 1},
		{"wikispeedia", serve(flipped(archive, len(archive)-6), ""), "checksum", 1},
	} {
		m, g := newMirror(t, c.reply), find(t, c.graph)
		_, _, err := g.fetch(t.Context(), hurried())
		if _, cached := g.Cached(); cached || err == nil || !strings.Contains(err.Error(), c.want) || len(m.asked()) != c.requests {
			t.Errorf("got %v after %q (cached %v), want %q after %d", err, m.asked(), cached, c.want, c.requests)
		}
		if c.requests == 1 {
			expectNoPartial(t)
		}
	}
}

func TestEachLayoutOfAMirror(t *testing.T) {
	text := someEdges(1)
	archive := tarred(t, "w/._links.tsv", "\x00", "w/links.tsv", string(text), "w/paths.tsv", "a;b\n")
	for _, c := range []struct {
		graph, path string
		content     []byte
	}{
		{"com-Orkut", "bigdata/communities/com-orkut.ungraph.txt.gz", gzipped(text)},
		{"com-Orkut", "com-orkut.ungraph.txt.gz", gzipped(text)},
		{"com-Orkut", "com-orkut.ungraph.txt", text},
		{"wikispeedia", "wikispeedia/wikispeedia_paths-and-graph.tar.gz", archive},
		{"wikispeedia", "wikispeedia_paths-and-graph.tar.gz", archive},
		{"wikispeedia", "wikispeedia-links.tsv.gz", gzipped(text)},
	} {
		site := http.NewServeMux()
		site.Handle("/some/folder/"+c.path, serve(c.content, ""))
		newMirror(t, site.ServeHTTP)
		t.Setenv("RONDO_SNAP_MIRROR", os.Getenv("RONDO_SNAP_MIRROR")+"/some/folder/")
		if !bytes.Equal(fetchText(t, c.graph, hurried()), text) {
			t.Errorf("%s: wrong text", c.path)
		}
		expectNoPartial(t)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	newMirror(t, status(404))
	g, server := find(t, "wiki-Vote"), os.Getenv("RONDO_SNAP_MIRROR")
	expect := func(want string) {
		t.Helper()
		if _, _, err := g.Fetch(t.Context(), nil); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	t.Setenv("RONDO_SNAP_MIRROR", strings.Replace(server, "//", "//me:secret@", 1))
	expect("404")
	t.Setenv("RONDO_CACHE", os.Args[0])
	expect("set RONDO_CACHE")
	t.Setenv("RONDO_SNAP_MIRROR", strings.TrimPrefix(server, "http://"))
	expect("RONDO_SNAP_MIRROR must be")
}

func TestManyAtOnceDownloadOnce(t *testing.T) {
	good := serve(gzipped(someEdges(1)), `"a"`)
	m, g := newMirror(t, dropped(100, good), good), find(t, "wiki-Vote")
	var group sync.WaitGroup
	var downloads atomic.Int32
	for range 8 {
		group.Go(func() {
			if _, downloaded, err := g.Fetch(t.Context(), nil); err != nil {
				t.Error(err)
			} else if downloaded {
				downloads.Add(1)
			}
		})
	}
	group.Wait()
	if downloads.Load() != 1 || len(m.asked()) != 2 {
		t.Errorf("%d downloads, with the requests %q", downloads.Load(), m.asked())
	}
}

func TestTheWaitForAnotherDownloadCanBeInterrupted(t *testing.T) {
	newMirror(t, status(404))
	g := find(t, "wiki-Vote")
	path, err := g.cachePath()
	must(t, err)
	unlock, err := lock(t.Context(), path+".lock")
	must(t, err)
	defer unlock()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, _, err := g.Fetch(ctx, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

package snap

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// TestMain keeps a test that forgets its server away from SNAP.
func TestMain(m *testing.M) {
	os.Setenv("RONDO_SNAP_MIRROR", "none")
	m.Run()
}

type tester interface {
	Helper()
	Fatal(...any)
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func find(t tester, name string) Graph {
	t.Helper()
	g, err := Find(name)
	must(t, err)
	return g
}

func someEdges(seed uint64) (text []byte) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range 3000 {
		text = fmt.Appendf(text, "%d\t%d\n", random.IntN(1e4), random.IntN(1e4))
	}
	return text
}

func gzipped(text []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(text) // a buffer takes all
	w.Close()
	return packed.Bytes()
}

func tarred(t tester, namesAndTexts ...string) []byte {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for pair := range slices.Chunk(namesAndTexts, 2) {
		must(t, w.WriteHeader(&tar.Header{Name: pair[0], Size: int64(len(pair[1]))}))
		_, err := io.WriteString(w, pair[1])
		must(t, err)
	}
	must(t, w.Close())
	return gzipped(archive.Bytes())
}

// A mirror answers each request with the next of its replies, and then keeps to the last.
type mirror struct {
	mu       sync.Mutex
	replies  []http.HandlerFunc
	requests []string // the path, and any range
}

func newMirror(t *testing.T, replies ...http.HandlerFunc) *mirror {
	m := &mirror{replies: replies}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	t.Setenv("RONDO_SNAP_MIRROR", server.URL)
	t.Setenv("RONDO_CACHE", t.TempDir())
	return m
}

func (m *mirror) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	reply := m.replies[min(len(m.requests), len(m.replies)-1)]
	m.requests = append(m.requests, strings.TrimSpace(r.URL.Path+" "+r.Header.Get("Range")))
	m.mu.Unlock()
	reply(w, r)
}

func (m *mirror) asked() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// serve is a full static server. The version is an ETag, or none if it is empty.
func serve(content []byte, version string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if version != "" {
			w.Header().Set("ETag", version)
		}
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

// ignoring hides a header of the request from reply.
func ignoring(header string, reply http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del(header)
		reply(w, r)
	}
}

// stalled sends only the first bytes of reply's body, and then waits.
func stalled(bytes int, reply http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Connection", "close") // or the client might keep it after a whole body
		dropped(bytes, reply)(w, r)
		<-r.Context().Done()
	}
}

// dropped sends only the first bytes of reply's body, and then hangs up.
func dropped(bytes int, reply http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		whole := httptest.NewRecorder()
		reply(whole, r)
		maps.Copy(w.Header(), whole.Header())
		w.WriteHeader(whole.Code)
		_, _ = w.Write(whole.Body.Next(bytes)) // the client may be gone
		w.(http.Flusher).Flush()
	}
}

func hurried() download { return download{patience: time.Minute, pause: time.Millisecond} }

// fetchText returns the unpacked content of the graph's file.
func fetchText(t *testing.T, name string, d download) []byte {
	t.Helper()
	path, _, err := find(t, name).fetch(t.Context(), d)
	must(t, err)
	packed, err := os.ReadFile(path)
	must(t, err)
	r, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	text, err := io.ReadAll(r)
	must(t, err)
	return text
}

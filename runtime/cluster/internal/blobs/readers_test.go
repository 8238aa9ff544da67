package blobs_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/points"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/lines"
	"github.com/rondo/rondo/jobs/rows"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
)

// A reading describes all that it finds at a path. Any side files are in dir.
type reading func(ctx context.Context, path, dir string) (string, error)

func testReaders(t *testing.T, p place) {
	s, root := p.open(t, blobs.Options{Failed: func(err error) { t.Error(err) }}), writeInputs(t)
	key := p.prefix + "in"
	check(t, s.Upload(t.Context(), key, root, nil))
	for _, group := range []struct {
		read reading
		// Those with a star are also read as standard input.
		names string
	}{
		{readGraph, "e.csv* e.txt.gz* e.adj e.mtx* out.konect e.parquet* e.arrow* parts/ pair pair/small.v bv bv/triangle.graph text.rondo"},
		{readLabelled, "e.txt.gz"},
		{readPoints, "e.txt.gz* parts version2.npy* index.parquet* index.arrow*"},
		{readCrawl, "a.warc warcs site site/index.html frog.csv hosts"},
		{readLines, "e.txt.gz* parts long.txt"},
		{readRows, "e.csv* e.parquet* e.arrow"},
	} {
		for name := range strings.FieldsSeq(group.names) {
			name, piped := strings.CutSuffix(name, "*")
			want, err := group.read(t.Context(), root+"/"+name, root)
			if err != nil || want == "" {
				t.Errorf("%s on this machine: got %q and %v", name, want, err)
			}
			spellings := map[string]string{"typed/" + name: "typed", p.url + "in/" + name: p.url + "in"}
			if piped {
				spellings["-"] = "typed"
			}
			for path, dir := range spellings {
				ctx := files.With(t.Context(), s.Mount(map[string]string{dir: key, "-": key + "/" + name}))
				if got, err := group.read(ctx, path, dir); err != nil || got != want {
					t.Errorf("%s as %s: got %.300q and %v, want %.300q", name, path, got, err, want)
				}
			}
		}
	}
}

func TestSNAPIsReadFromTheMachinesCache(t *testing.T) {
	t.Setenv("RONDO_CACHE", writeTree(t, map[string]string{"snap/wiki-Vote.txt.gz": gzipped(t, "1\t2\n")}))
	t.Setenv("RONDO_SNAP_MIRROR", "no download")
	s := inFolder(t).open(t, blobs.Options{})
	check(t, s.Put(t.Context(), "key", writing([]byte("7\n"))))
	ctx := files.With(t.Context(), s.Mount(map[string]string{"nodes.txt": "key"}))
	g, _, err := datasets.Load(ctx, []string{"snap:wiki-Vote"}, datasets.Options{Nodes: "nodes.txt"})
	if check(t, err); g.Nodes() != 3 || g.Edges() != 1 {
		t.Errorf("got %d nodes and %d edges", g.Nodes(), g.Edges())
	}
}

func TestASiteInAFolderKeepsItsLinks(t *testing.T) {
	root := writeTree(t, map[string]string{"site/index.html": `<a href="more/a.html">a</a>`, "more/a.html": `<a href="/">home</a>`})
	check(t, cmp.Or(os.Symlink("../more", root+"/site/more"), os.Symlink("..", root+"/site/loop")))
	s := place{storeURL: root}.open(t, blobs.Options{})
	got, err := readCrawl(files.With(t.Context(), s.Mount(map[string]string{"a/site": "site"})), "a/site", "")
	if check(t, err); strings.Count(got, ">") != 2 || !strings.Contains(got, "more/a.html>https://example.com/ ") {
		t.Errorf("got %s", got)
	}
}

func writeInputs(t *testing.T) (root string) {
	const page = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<a href=/b>b</a>"
	warc := fmt.Sprintf("WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://example.com/\r\nWARC-Date: 2024-01-01T00:00:00Z\r\n"+
		"Content-Type: application/http; msgtype=response\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", len(page), page)
	contents := map[string]string{
		"e.csv": "source,target\na,b\nb,c\n", "e.txt.gz": gzipped(t, "1 2\n2 3\n"), "e.adj": "1 2 3\n2 3\n", "out.konect": "% sym unweighted\n1 2\n",
		"e.mtx": "%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 2\n", "nodes.txt": "9\n", "labels/part-0": "1\tone\n2\ttwo\n",
		"parts/part-0": "1 2\n", "parts/more/part-1": "3 4\n", "parts/_SUCCESS": "", "long.txt": strings.Repeat(strings.Repeat("word ", 2000)+"\n", 900),
		"a.warc": warc, "warcs/day/a.warc.gz": gzipped(t, warc), "warcs/log.txt": "words",
		"site/index.html": `<a href="docs">docs</a>`, "site/docs/index.html": `<a href="../about">about</a>`, "site/about": `<html><a href="/">home</a>`,
		"frog.csv":           "Type,Source,Destination,Anchor,Follow\nHyperlink,https://a.com/,https://a.com/b,Home,true\n",
		"hosts/vertices.txt": "0\tcom.a\n1\torg.b\n", "hosts/edges/part-0.txt": "0\t1\n",
	}
	for dir, pattern := range map[string]string{
		"pair": "graphalytics/testdata/small.*", "bv": "webgraph/testdata/triangle.*", "text.rondo": "store/testdata/v1/text.rondo/*", "": "points/testdata/[iv]*",
	} {
		paths, _ := filepath.Glob("../../../../datasets/" + pattern)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			check(t, err)
			contents[filepath.Join(dir, filepath.Base(path))] = string(content)
		}
	}
	edges := table.Of("source", "target", func(yield func(string, string) bool) { _ = yield("a", "b") && yield("b", "c") })
	for _, name := range []string{"e.parquet", "e.arrow"} {
		var content bytes.Buffer
		check(t, edges.Write(t.Context(), &content, table.FormatOf(name)))
		contents[name] = content.String()
	}
	return writeTree(t, contents)
}

func gzipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	check(t, cmp.Or(writing([]byte(text))(w), w.Close()))
	return packed.String()
}

func describe(g *graph.Graph, err error) (text string, _ error) {
	if err != nil || g.Edges() == 0 {
		return "", err
	}
	for e := range g.All() {
		text += g.Name(e.Source) + ">" + g.Name(e.Target) + " "
	}
	return fmt.Sprint(text, g.Nodes()), nil
}

func readGraph(ctx context.Context, path, _ string) (string, error) {
	if crawl.Recognise(ctx, []string{path}, crawl.Options{}) {
		return "", nil
	}
	g, _, err := datasets.Load(ctx, []string{path}, datasets.Options{})
	return describe(g, err)
}

func readLabelled(ctx context.Context, path, dir string) (string, error) {
	g, _, err := datasets.Load(ctx, []string{path}, datasets.Options{Nodes: dir + "/nodes.txt", Names: dir + "/labels"})
	return describe(g, err)
}

func readCrawl(ctx context.Context, path, _ string) (string, error) {
	var o crawl.Options
	if !crawl.Recognise(ctx, []string{path}, o) {
		return "", nil
	} else if strings.HasSuffix(strings.TrimSuffix(path, "/index.html"), "/site") {
		o.BaseURL = "https://example.com/"
	}
	return describe(crawl.Open(ctx, path, o))
}

func readPoints(ctx context.Context, path, _ string) (string, error) {
	m, err := points.Read(ctx, []string{path}, points.Options{})
	if err != nil {
		return "", err
	}
	count, columns := m.Dims()
	numbers, err := m.ReadRows(0, count, make([]float64, count*columns))
	return fmt.Sprint(columns, numbers), err
}

func readLines(ctx context.Context, path, _ string) (string, error) {
	return collect(ctx, lines.Of(path).Numbered(), func(at lines.Place, line string) string {
		return fmt.Sprint(at.Line, crc32.ChecksumIEEE([]byte(line)))
	})
}

func readRows(ctx context.Context, path, _ string) (string, error) {
	type edge struct{ Source, Target string }
	source, spell := rows.Of[edge](rows.Options{}, path), func(_ rows.Place, e edge) string { return fmt.Sprint(e) }
	// A task may run again, even one that reads standard input.
	if _, err := collect(ctx, source, spell); err != nil {
		return "", err
	}
	return collect(ctx, source, spell)
}

func collect[K, V any](ctx context.Context, source iterate.Source[K, V], spell func(K, V) string) (string, error) {
	pairs, err := iterate.Mapper[K, V, string, int64]{Map: func(key K, value V, out *iterate.Emitter[string, int64]) error {
		out.Emit(spell(key, value), 0)
		return nil
	}}.Run(ctx, source, nil)
	if err != nil {
		return "", err
	}
	defer pairs.Close()
	var all []string
	err = pairs.Each(ctx, func(text string, _ int64) error {
		all = append(all, text)
		return nil
	})
	slices.Sort(all)
	return strings.Join(all, "\n"), err
}

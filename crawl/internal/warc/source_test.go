package warc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

func TestRecognise(t *testing.T) {
	for head, want := range map[string]bool{"WARC/1.1\r\n": true, "\r\nWARC/0.17\nW": true, "WARC/1.0 b\n": false, "a b\n": false, "": false} {
		if Recognise([]byte(head)) != want {
			t.Errorf("%q: want %v", head, want)
		}
	}
}

func asStdin(t *testing.T, path string) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	old := os.Stdin
	os.Stdin = file
	t.Cleanup(func() { os.Stdin = old; file.Close() })
}

func TestThreeMembersWithTheMiddleOneDamaged(t *testing.T) {
	a, b, c := gzipped(pageAt("http:a", "<p>")), []byte(gzipped(pageAt("http:b", "<p>"))), gzipped(pageAt("http:c", "<p>"))
	b[len(b)/2] ^= 0x55
	path := write(t, t.TempDir(), "f.warc.gz", a+string(b)+c)
	place := fmt.Sprintf(": offset %d: the gzip data is", len(a))
	if _, err := readAll(Source(path), iterate.Local{}); !strings.Contains(fmt.Sprint(err), path+place) {
		t.Error(err)
	}
	asStdin(t, path)
	for given, name := range map[string]string{path: path, "-": "standard input"} {
		r, err := readAll(Source(given), iterate.Local{SkipBad: 1})
		if err != nil || r.urls() != "http:a http:c" || !strings.HasPrefix(r.skipped[0], name+place) || r.bytes != int64(len(a)+len(b)+len(c)) {
			t.Error(r, err)
		}
	}
}

func pages(count, size int) (records []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		html := []byte("<p>")
		for len(html) < size {
			html = fmt.Appendf(html, "<a href=/%x>", random.Uint32())
		}
		records = append(records, pageAt(fmt.Sprint("http://a.example/", i), string(html)))
	}
	return records
}

func zstded(t *testing.T, text string, window int) string {
	var out bytes.Buffer
	z, err := zstd.NewWriter(&out, zstd.WithWindowSize(window))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := z.Write([]byte(text)); errors.Join(err, z.Close()) != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestLargeFilesAreCutAndSmallOnesGrouped(t *testing.T) {
	dir, records := t.TempDir(), pages(200, 10_000)
	whole := strings.Join(records, "")
	want, err := readAll(Source(write(t, dir, "f", whole)), iterate.Local{})
	if err != nil || len(want.records) != len(records) {
		t.Fatal(len(want.records), err)
	}
	for name, test := range map[string]struct {
		files       []string
		least, most int
	}{
		"plain": {[]string{whole}, 10, 20}, "by record": {[]string{gzipped(records...)}, 3, 10}, "small": {records, 10, 20},
		"whole": {[]string{gzipped(whole)}, 1, 1}, "zstd": {[]string{zstded(t, whole, 1<<20)}, 1, 1},
	} {
		s, size := source{leastSplitBytes: 128 << 10}, int64(0)
		for i, content := range test.files {
			s.paths, size = append(s.paths, write(t, dir, fmt.Sprint(name, i), content)), size+int64(len(content))
		}
		splits, errSplits := s.Splits(t.Context())
		got, err := readAll(s, iterate.Local{})
		if errors.Join(errSplits, err) != nil || len(splits) < test.least || len(splits) > test.most || got.bytes != size || !reflect.DeepEqual(got.records, want.records) {
			t.Errorf("%s: %d splits, %d records, %d of %d bytes, %v, %v", name, len(splits), len(got.records), got.bytes, size, errSplits, err)
		}
	}
}

func TestACutZstdFileIsDamage(t *testing.T) {
	packed := zstded(t, strings.Join(pages(50, 10_000), ""), 1<<20)
	r, err := readAll(Source(write(t, t.TempDir(), "f", packed[:len(packed)/2])), iterate.Local{SkipBad: 1})
	if err != nil || len(r.records) < 10 || len(r.skipped) != 1 || !strings.Contains(r.skipped[0], "in the unpacked data: ") || !strings.Contains(r.skipped[0], "zstd data is cut short") {
		t.Error(len(r.records), r.skipped, err)
	}
}

func TestErrorsThatCannotBeSkipped(t *testing.T) {
	dir := t.TempDir()
	large := pageAt(url, strings.Repeat("x", runtime.LeastMemory))
	asStdin(t, write(t, dir, "piped", zstded(t, pageAt(url, ""), 1<<20)))
	nested := gzipped(pageAt(url, "")) + responseAt(url, gzipped(pages(100, 10_000)...))
	for path, want := range map[string]string{
		write(t, dir, "page", gzipped(large)):            "page: offset 0: this page needs more memory than there is; give more --memory",
		write(t, dir, "window", zstded(t, large, 1<<25)): "give more --memory",
		write(t, dir, "nested", nested):                  "to mend: send it through a pipe",
		"-":                                              "standard input: a WARC in a pipe must be plain or gzipped",
		dir:                                              "this is a folder",
		dir + "/absent":                                  "absent",
	} {
		_, err := readAll(source{[]string{path}, 128 << 10}, iterate.Local{Memory: runtime.LeastMemory, SkipBad: 9})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPlanningCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (source{[]string{write(t, t.TempDir(), "f", pageAt(url, ""))}, 1}).Splits(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func FuzzRecord(f *testing.F) {
	f.Add("response", "|WARC-Date: 2020|WARC-Payload-Digest: "+emptyBase32, htmlHead+"<p>")
	f.Add("metadata", "", `{"Envelope":{"WARC-Header-Metadata":{"WARC-Type":"response"}}}`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, kind, fields, block string) {
		r, err := readAll(Source(write(t, dir, "f", of(kind, fields, block))), iterate.Local{SkipBad: 1 << 20})
		if err != nil || len(r.records)+len(r.skipped) == 0 {
			t.Fatal(r, err)
		}
	})
}

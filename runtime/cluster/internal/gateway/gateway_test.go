package gateway_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/runtime/cluster/internal/gateway"
)

// A link serves this machine's files, and breaks each stream after some bytes.
type link struct {
	breaksAfter int64
	moved       int
}

func (l *link) site() *gateway.Site {
	return &gateway.Site{Name: "eu", Ask: func(_ context.Context, r gateway.Request, _ int) (io.ReadCloser, error) {
		var stream bytes.Buffer
		err := gateway.Serve(context.Background(), r, gateway.Pack(&stream))
		l.moved += stream.Len()
		broken := io.MultiReader(io.LimitReader(&stream, l.breaksAfter), iotest.ErrReader(errors.New("the link broke")))
		return io.NopCloser(gateway.Unpack(broken)), err
	}}
}

func folderWith(t *testing.T, size int) (dir string, content []byte) {
	dir, content = t.TempDir(), make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	if err := errors.Join(os.Mkdir(filepath.Join(dir, "in"), 0o700), os.WriteFile(filepath.Join(dir, "in", "file"), content, 0o600)); err != nil {
		t.Fatal(err)
	}
	return dir, content
}

func TestAFarFileReadsAsItsOriginalOverALinkThatBreaks(t *testing.T) {
	dir, content := folderWith(t, 1<<20)
	rapid.Check(t, func(t *rapid.T) {
		l := &link{breaksAfter: rapid.Int64Range(300<<10, 2<<20).Draw(t, "break")}
		file, err := l.site().Tree(dir, "logs", rapid.Bool().Draw(t, "input")).Open(t.Context(), "in/file")
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		from := rapid.IntRange(0, len(content)).Draw(t, "from")
		got := make([]byte, rapid.IntRange(0, len(content)-from).Draw(t, "length"))
		if rapid.Bool().Draw(t, "seek") {
			_, _ = file.Seek(int64(from), io.SeekStart)
			_, err = io.ReadFull(file, got)
		} else if len(got) > 0 {
			_, err = file.ReadAt(got, int64(from))
		}
		if err != nil || !bytes.Equal(got, content[from:from+len(got)]) {
			t.Fatalf("other bytes (%v)", err)
		}
	})
}

func TestAFarTreeHasOnlyWhatIsThere(t *testing.T) {
	dir, _ := folderWith(t, 10)
	site := (&link{breaksAfter: 1 << 20}).site()
	tree := site.Tree(dir, "logs", true)
	if entries, err := tree.ReadDir(t.Context(), "."); err != nil || len(entries) != 1 || entries[0].Name() != "in" || !entries[0].IsDir() {
		t.Errorf("got %v (%v)", entries, err)
	}
	for name, tree := range map[string]*gateway.Tree{"other": tree, "../x": tree, ".": site.Tree(filepath.Join(dir, "none"), "none", true)} {
		if _, err := tree.Stat(t.Context(), name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

var countByte = files.NewScan("count", func(ctx context.Context, path string, wanted byte) (int, error) {
	file, err := files.Open(ctx, path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	return bytes.Count(content, []byte{wanted}), err
})

func TestAScanRunsBesideItsFile(t *testing.T) {
	dir, content := folderWith(t, 1<<20)
	l := &link{breaksAfter: 1 << 30}
	got, err := countByte.Of(files.With(t.Context(), l.site().Tree(dir, "logs", false)), "in/file", 7)
	if want := bytes.Count(content, []byte{7}); got != want || err != nil || l.moved > 2000 {
		t.Errorf("got %d (%v) for %d bytes over the link, want %d", got, err, l.moved, want)
	}
}

func FuzzUnpack(f *testing.F) {
	var packed bytes.Buffer
	_, _ = gateway.Pack(&packed).Write(bytes.Repeat([]byte("abc"), 100))
	f.Add(packed.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = io.Copy(io.Discard, gateway.Unpack(bytes.NewReader(data))) // it must only end
		var stream bytes.Buffer
		_, _ = gateway.Pack(&stream).Write(data)
		if back, err := io.ReadAll(gateway.Unpack(&stream)); err != nil || !bytes.Equal(back, data) {
			t.Fatalf("got %q (%v)", back, err)
		}
	})
}

package blobs_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
)

func testObjects(t *testing.T, p place) {
	ctx, s := t.Context(), p.open(t, blobs.Options{Failed: func(err error) { t.Error(err) }})
	sizes := map[string]int{"empty": 0, "one": 1, "a/b c+é%20?.attrs": 300_000, "large": severalParts}
	for name, size := range sizes {
		want := noise(size)
		check(t, s.Put(ctx, p.prefix+name, writing(want)))
		if got, err := s.Get(ctx, p.prefix+name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: got %d bytes and %v", name, len(got), err)
		}
		file, err := s.Open(ctx, p.prefix+name)
		check(t, err)
		var readers sync.WaitGroup
		for seed := range uint64(3) {
			readers.Go(func() { readRanges(t, file, want, rand.New(rand.NewPCG(seed, 0))) })
		}
		readers.Wait()
		if got, err := io.ReadAll(file); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: read %d bytes and %v", name, len(got), err)
		}
		check(t, file.Close())
	}
	p.expect(t, slices.Collect(maps.Keys(sizes))...)
	for _, name := range []string{"absent", "on", "one/below"} {
		_, getErr := s.Get(ctx, p.prefix+name)
		if _, err := s.Open(ctx, p.prefix+name); !errors.Is(getErr, fs.ErrNotExist) || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v and %v", name, getErr, err)
		}
	}
}

// readRanges reads on, skips ahead and jumps about.
func readRanges(t *testing.T, file io.ReaderAt, want []byte, random *rand.Rand) {
	at := 0
	for range 20 {
		at = []int{at, at + random.IntN(1000), random.IntN(len(want) + 1)}[random.IntN(3)]
		got := make([]byte, 1+random.IntN(100_000))
		n, err := file.ReadAt(got, int64(at))
		if !bytes.Equal(got[:n], want[min(at, len(want)):min(at+len(got), len(want))]) || (n < len(got)) != errors.Is(err, io.EOF) {
			t.Errorf("%d bytes at %d of %d: got %d and %v", len(got), at, len(want), n, err)
		}
		at += n
	}
}

func testWholeOrAbsent(t *testing.T, p place) {
	s, key, mine := p.open(t, blobs.Options{}), p.prefix+"object", errors.New("mine")
	check(t, s.Put(t.Context(), key, writing([]byte("old"))))
	isOld := func() {
		if got, err := s.Get(t.Context(), key); string(got) != "old" {
			t.Errorf("got %d bytes and %v", len(got), err)
		}
	}
	for _, size := range []int{10, severalParts} {
		for _, want := range []error{mine, context.Canceled} {
			ctx, cancel := context.WithCancel(t.Context())
			err := s.Put(ctx, key, func(w io.Writer) error {
				check(t, writing(noise(size))(w))
				if isOld(); errors.Is(want, mine) {
					return mine
				}
				cancel()
				return nil
			})
			if cancel(); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
			isOld()
			p.expect(t, "object")
		}
	}
}

func testTrees(t *testing.T, p place) {
	ctx, s := t.Context(), p.open(t, blobs.Options{})
	want := map[string]string{"manifest.json": "{}", "a b+c%.gz": "\x1f\x8b as it is", "_d/e/f": "deep", "empty": ""}
	root := writeTree(t, want)
	check(t, os.WriteFile(filepath.Join(root, ".secret"), []byte("not read"), 0o600))
	check(t, os.Symlink("_d/e/f", filepath.Join(root, "link")))
	want["link"] = "deep"

	var unsent int64
	for _, content := range want {
		unsent += int64(len(content))
	}
	check(t, s.Upload(ctx, p.prefix+"up", root, func(bytes int64) { unsent -= bytes }))
	check(t, s.Copy(ctx, p.prefix+"copy", p.prefix+"up"))
	check(t, s.Copy(ctx, p.prefix+"copy/one", p.prefix+"up/link"))
	check(t, s.RemoveAll(ctx, p.prefix+"up"))
	want["one"] = "deep"
	got := map[string]string{}
	for _, key := range p.holds() {
		content, err := s.Get(ctx, p.prefix+key)
		check(t, err)
		got[strings.TrimPrefix(key, "copy/")] = string(content)
	}
	if !maps.Equal(got, want) || unsent != 0 {
		t.Errorf("got %q, want %q; %d bytes were not told of", got, want, unsent)
	}

	if err := s.Copy(ctx, p.prefix+"none", p.prefix+"cop"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	check(t, os.Symlink("_d", filepath.Join(root, "folder")))
	incomplete := writeTree(t, map[string]string{"part-0": "1 2\n"})
	check(t, os.Symlink("absent", filepath.Join(incomplete, "part-1")))
	for path, complaint := range map[string]string{root: "a link to a folder", incomplete: "part-1: a link that leads nowhere", t.TempDir(): "no files"} {
		if err := s.Upload(ctx, p.prefix+"refused", path, nil); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %s", err, complaint)
		}
	}
}

func testRemoval(t *testing.T, p place) {
	ctx, s := t.Context(), p.open(t, blobs.Options{})
	for _, key := range []string{s.JobKey("1") + "/a/b c", s.JobKey("1") + "/d", s.JobKey("10") + "/a", p.prefix + "result"} {
		check(t, s.Put(ctx, key, writing([]byte("x"))))
	}
	p.abandon(s, s.JobKey("1")+"/a/half")
	p.abandon(s, s.JobKey("10")+"/half")
	p.abandon(s, p.prefix+"half")
	for _, step := range []struct {
		key  string
		left int
	}{{s.JobKey("absent"), 7}, {s.JobKey("1"), 4}, {p.prefix + "half", 3}, {s.JobKey("10"), 1}} {
		if check(t, s.RemoveAll(ctx, step.key)); len(p.holds()) != step.left {
			t.Errorf("without %s, the store holds %q", step.key, p.holds())
		}
	}
	p.expect(t, "result")
	if _, err := s.Get(ctx, s.JobKey("1")+"/d"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	check(t, s.RemoveAll(ctx, p.prefix+"result"))
	p.expect(t)
}

func testMount(t *testing.T, p place) {
	s := p.open(t, blobs.Options{})
	root := writeTree(t, map[string]string{"in/a": "a", "in/d/b": "b", "in/d.c": "c", "in2": "", "stdin": "piped", "dash": "file", "other": ""})
	check(t, s.Upload(t.Context(), p.prefix+"t", root, nil))
	p.abandon(s, p.prefix+"t/in/half")
	key := func(name string) string { return p.prefix + "t/" + name }
	ctx := files.With(t.Context(), s.Mount(map[string]string{"../x/": key("in"), p.url + "t/in": key("in"), "-": key("stdin"), "./-": key("dash")}))
	for name, want := range map[string]string{
		"../x/a": "a", "./../x/d/../d/b": "b", p.url + "t/in/d/b": "b", "-": "piped", "./-": "file",
		"../x/../other": "", "../x2": "", "../x/absent": "", p.url + "t/other": "", p.url + "t/in/../other": "", filepath.Join(root, "other"): "", "": "",
	} {
		file, err := files.Open(ctx, name)
		if want == "" {
			if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "open "+name+":") {
				t.Errorf("%s: got %v", name, err)
			}
			continue
		}
		check(t, err)
		if got, err := io.ReadAll(file); string(got) != want {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
		check(t, file.Close())
	}
	var walked []string
	check(t, files.Walk(ctx, p.url+"t/in/", "", func(name string, _ fs.DirEntry) error {
		walked = append(walked, strings.TrimPrefix(name, p.url))
		return nil
	}))
	if !slices.Equal(walked, []string{"t/in/a", "t/in/d/b", "t/in/d.c"}) {
		t.Errorf("walked %q", walked)
	}
}

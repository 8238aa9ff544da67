package blobs_test

import (
	"crypto/rand"
	"io"
	"io/fs"
	mathrand "math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/rondo/rondo/internal/testserver"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
)

// A place is an empty part of a folder or a bucket, seen without the package's help.
type place struct {
	storeURL string
	prefix   string // of its keys
	url      string // of what has that prefix
	// holds lists all that is there, below the prefix. An empty folder ends in a slash.
	holds func() []string
	// abandon leaves what a writer does that dies.
	abandon      func(s *blobs.Store, key string)
	cut, restore func()
	proxy        *testserver.Proxy // only for a bucket
}

func TestEveryMedium(t *testing.T) {
	t.Parallel()
	bodies := map[string]func(*testing.T, place){
		"objects": testObjects, "whole or absent": testWholeOrAbsent, "trees": testTrees, "removal": testRemoval,
		"mount": testMount, "readers": testReaders, "short outages": testShortOutages, "long outage": testLongOutage,
	}
	run := func(t *testing.T, at func(*testing.T) place) {
		for name, body := range bodies {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				body(t, at(t))
			})
		}
	}
	t.Run("folder", func(t *testing.T) {
		t.Parallel()
		run(t, inFolder)
	})
	t.Run("bucket", func(t *testing.T) {
		t.Parallel()
		server := testserver.S3(t)
		run(t, func(t *testing.T) place { return inBucket(t, server) })
		t.Run("silence", func(t *testing.T) {
			t.Parallel()
			testSilence(t, inBucket(t, server))
		})
		t.Run("refusal", func(t *testing.T) { testRefusal(t, inBucket(t, server)) })
		t.Run("probe", func(t *testing.T) { testProbe(t, inBucket(t, server)) })
	})
}

func inFolder(t *testing.T) place {
	// The store is a link, which turns from a folder to a file and back in one step.
	dir := t.TempDir()
	root, actual := filepath.Join(dir, "store"), filepath.Join(dir, "actual")
	point := func(target string) {
		check(t, os.Symlink(target, root+".new"))
		check(t, os.Rename(root+".new", root))
	}
	check(t, os.Mkdir(actual, 0o777))
	point(actual)
	return place{
		storeURL: "file://" + root, url: "file://" + root + "/",
		cut: func() { point(os.DevNull) }, restore: func() { point(actual) },
		holds: func() []string { return filesIn(t, actual) },
		abandon: func(s *blobs.Store, key string) {
			midway := make(chan struct{})
			go s.Put(t.Context(), key, func(io.Writer) error { //nolint:errcheck // it never returns
				close(midway)
				select {}
			})
			<-midway
		},
	}
}

func inBucket(t *testing.T, server *testserver.S3Server) place {
	prefix, proxy := rand.Text()+"/", testserver.NewProxy(t, server.Address)
	return place{
		storeURL: server.URLThrough(proxy.Address, prefix), prefix: prefix, url: "s3://" + testserver.Bucket + "/" + prefix,
		cut: proxy.Cut, restore: proxy.Restore, proxy: proxy,
		holds: func() []string {
			keys := server.Keys(t, prefix)
			for i := range keys {
				keys[i] = strings.TrimPrefix(keys[i], prefix)
			}
			return keys
		},
		abandon: func(_ *blobs.Store, key string) {
			_, err := server.Client.CreateMultipartUpload(t.Context(), &s3.CreateMultipartUploadInput{Bucket: new(testserver.Bucket), Key: &key})
			check(t, err)
		},
	}
}

func (p place) open(t *testing.T, o blobs.Options) *blobs.Store {
	t.Helper()
	s, err := blobs.Open(t.Context(), p.storeURL, o)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func (p place) expect(t *testing.T, want ...string) {
	t.Helper()
	got := slices.Sorted(slices.Values(p.holds()))
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("the store holds %q, want %q", got, want)
	}
}

func filesIn(t *testing.T, root string) (names []string) {
	check(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if below, _ := os.ReadDir(filepath.Join(root, name)); err == nil && name != "." && len(below) == 0 {
			if entry.IsDir() {
				name += "/"
			}
			names = append(names, name)
		}
		return err
	}))
	return names
}

func writeTree(t *testing.T, contents map[string]string) (root string) {
	root = t.TempDir()
	for name, content := range contents {
		path := filepath.Join(root, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return root
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// severalParts is more than S3 is sent in one request.
const severalParts = 9 << 20

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = mathrand.NewChaCha8([32]byte{}).Read(content) // it never fails
	return content
}

func writing(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

package blobs

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBadURLsAreExplainedWithoutTheirSecrets(t *testing.T) {
	for url, complaint := range map[string]string{
		"": "empty", "gs://bucket": "not supported", "file://shared/rondo": "third slash", "s3://": "followed by a bucket",
		"s3://host:9000/bucket": "followed by a bucket", "s3://b/a/../c": "prefix", "s3://b?endpoint=host:1": "http://",
		"s3://me:hunter2@b": "credentials", "s3://me:hunter2/x@b": "credentials", "s3://b?secret_access_key=hunter2": "credentials",
		"s3://b?endpoint=http://me:hunter2@127.0.0.1": "credentials", "s3://b?pw=hunter2": `"pw"`, "s3://b?a=hunter2%": "NAME=VALUE",
	} {
		if _, err := Open(t.Context(), url, Options{}); !errors.Is(err, ErrURL) || !strings.Contains(err.Error(), complaint) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %s", url, err, complaint)
		}
	}
}

func TestKeyOf(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	if err := errors.Join(os.Mkdir("store", 0o777), os.Symlink("store", "link"), os.Symlink(dir, "store/out")); err != nil {
		t.Fatal(err)
	}
	const outside, refused = "", "refused"
	for url, cases := range map[string]map[string]string{
		"store": {
			"store/a": "a", "link/new/b": "new/b", "file://" + dir + "/store/a%20b": "a b", "store/a?b": "a?b",
			"store2/a": outside, "store/../a": outside, "store/out/a": outside, "-": outside,
			"store": refused, "store/Rondo-Jobs/1/a": refused, "s3://b/a": refused,
		},
		"s3://b/p": {
			"s3://b/p/a": "p/a", "s3://b/q/a%20/": "q/a%20", "a": outside, "file:///a": outside,
			"s3://b": refused, "s3://b/p": refused, "s3://b/q/rondo-jobs/1": refused, "s3://b/../a": refused, "s3://c/a": refused, "s3://b/a?region=x": refused,
		},
	} {
		a, _ := parseAddress(url)
		for name, want := range cases {
			got, inside, err := (&Store{address: a}).KeyOf(name)
			if errors.Is(err, ErrURL) {
				got = refused
			}
			if got != want || inside != (want != outside && want != refused) {
				t.Errorf("%s in %s: got %q, %v and %v; want %q", name, url, got, inside, err, want)
			}
		}
	}
	if got := LocalPath("file://" + dir + "/a%20b"); got != filepath.Join(dir, "a b") {
		t.Errorf("got %s", got)
	}
}

func TestAJobReachesNoOtherJobsData(t *testing.T) {
	s := &Store{address: address{bucket: "b", path: "p"}}
	for key, want := range map[string]bool{
		"p/rondo-jobs/1": true, "p/rondo-jobs/1/a": true, "p/edges": true, "q": true,
		"p/rondo-jobs/10": false, "p/rondo-jobs/1/../2": false, "p/rondo-jobs": false, "p": false, "q/rondo-jobs/1": false,
		"": false, ".": false, "..": false, "/a": false, `a\b`: false, "a\x00": false,
	} {
		if err := s.CheckKey(key, "1"); (err == nil) != want {
			t.Errorf("%q: got %v", key, err)
		}
	}
}

func FuzzAnAddressSurvivesBeingWritten(f *testing.F) {
	for _, seed := range []string{"a b/%41?#", "file:///a%20b", "S3://b/p/?endpoint=http://h:1&region=x", "s3://b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, url string) {
		first, err := parseAddress(url)
		if err != nil {
			return
		}
		again, err := parseAddress(first.String())
		if err != nil || again.folder != first.folder || again.bucket != first.bucket || again.path != first.path || again.query.Encode() != first.query.Encode() {
			t.Errorf("%q is %+v, but %q is %+v and %v", url, first, first, again, err)
		}
	})
}

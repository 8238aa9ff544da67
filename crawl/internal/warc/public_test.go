package warc

import (
	"bytes"
	"context"
	"crypto/sha1"
	"encoding/base32"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/publicdata"
	"github.com/rondo/rondo/iterate"
)

func TestPublishedFiles(t *testing.T) {
	// The counts are warcio's.
	for name, want := range map[string]struct{ records, responses, pages, revisits, resources int }{
		"iana.warc.gz":                        {343, 48, 16, 123, 0},
		"dupes.warc.gz":                       {25, 3, 1, 9, 0},
		"example-wget-1-14.warc.gz":           {6, 1, 1, 0, 0},
		"example.warc":                        {6, 1, 1, 1, 0},
		"example.warc.gz":                     {6, 1, 1, 1, 0},
		"example-bad-non-chunked.warc.gz":     {6, 1, 1, 1, 0},
		"example-iana.org-chunked.warc":       {3, 1, 1, 0, 0},
		"example-wget-bad-target-uri.warc.gz": {6, 1, 1, 0, 0},
		"example-resource.warc.gz":            {3, 0, 0, 0, 1},
		"20130729-heritrix-original.warc.gz":  {1, 1, 1, 0, 0},
		"whirlwind.warc":                      {4, 1, 1, 0, 0},
		"whirlwind.warc.gz":                   {4, 1, 1, 0, 0},
		"whirlwind.warc.wat.gz":               {2, 0, 0, 0, 0},
		"whirlwind.warc.wet.gz":               {2, 0, 0, 0, 0},

		"20130729-heritrix-revisit-with-http-headers.warc.gz": {1, 0, 0, 1, 0},
	} {
		path := publicdata.Path(t, "warc/"+name)
		content, err := input.Open(t.Context(), path, nil)
		if err != nil || !Recognise(content.Head()) || content.Close() != nil {
			t.Fatal(name, err)
		}
		r, err := readAll(Source(path), iterate.Local{})
		kinds := map[fetch.Kind]int{}
		for _, record := range r.records {
			kinds[record.Kind]++
			if record.Kind == fetch.Page && !bytes.HasSuffix(bytes.TrimSpace(record.HTML), []byte("</html>")) || strings.Contains(record.URL, "<") {
				t.Errorf("%s: %s has %q", name, record.URL, record.HTML)
			}
		}
		got := want
		got.records, got.responses = len(r.records), kinds[fetch.Page]+kinds[fetch.Redirect]+kinds[fetch.Other]
		got.pages, got.revisits, got.resources = kinds[fetch.Page], kinds[fetch.Revisit], kinds[fetch.Resource]
		if err != nil || got != want {
			t.Errorf("%s: got %+v and %v, want %+v", name, got, err, want)
		}
	}
}

func TestThePublishedFileWithAWrongLength(t *testing.T) {
	path := publicdata.Path(t, "warc/example-trunc.warc")
	r, err := readAll(Source(path), iterate.Local{SkipBad: 1})
	want := []string{path + ": offset 1197: the record does not end where its Content-Length, 973, says"}
	if err != nil || len(r.records) != 3 || !slices.Equal(r.skipped, want) {
		t.Error(len(r.records), r.skipped, err)
	}
}

// placesOf returns where each record of a file is.
func placesOf(t *testing.T, path string) (places []string) {
	splits, err := Source(path).Splits(t.Context())
	if err != nil || len(splits) != 1 {
		t.Fatal(len(splits), err)
	}
	var current *feed
	spy := iterate.Splits[string, fetch.Record]{{Read: func(ctx context.Context, feed *feed) error {
		current = feed
		return splits[0].Read(ctx, feed)
	}}}
	pairs, err := iterate.Mapper[string, fetch.Record, int, int]{Map: func(string, fetch.Record, *iterate.Emitter[int, int]) error {
		places = append(places, current.Where())
		return nil
	}}.Run(t.Context(), spy, nil)
	if err != nil {
		t.Fatal(err)
	}
	pairs.Close()
	return places
}

func TestAgainstThePublishedIndex(t *testing.T) {
	path := publicdata.Path(t, "warc/iana.warc.gz")
	index, err := os.ReadFile(publicdata.Path(t, "warc/iana.cdx"))
	if err != nil {
		t.Fatal(err)
	}
	want, got := map[string]string{}, map[string]string{}
	for _, line := range slices.Collect(strings.Lines(string(index)))[1:] {
		f := strings.Fields(line)
		digest, err := base32.StdEncoding.DecodeString(f[5])
		if err != nil {
			t.Fatal(err)
		}
		want[path+": offset "+f[9]] = fmt.Sprintf("%s %s %s sha1:%x", f[1], f[2], f[4], digest)
	}
	r, err := readAll(Source(path), iterate.Local{})
	if err != nil {
		t.Fatal(err)
	}
	for i, place := range placesOf(t, path) {
		record := r.records[i]
		status, digest := fmt.Sprint(record.Status), record.Digest
		switch record.Kind {
		case fetch.Bookkeeping:
			continue
		case fetch.Revisit:
			status = "-"
		case fetch.Page:
			digest = fmt.Sprintf("sha1:%x", sha1.Sum(record.HTML))
		}
		got[place] = fmt.Sprint(time.UnixMicro(record.Date).UTC().Format("20060102150405"), " ", record.URL, " ", status, " ", digest)
	}
	if len(want) != 171 || !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

package warc

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

// record has fields that are separated by "|".
func record(fields, block string) string {
	return fmt.Sprintf("WARC/1.0\r\n%s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", strings.ReplaceAll(fields, "|", "\r\n"), len(block), block)
}

func responseAt(url, message string) string {
	return record("WARC-Type: response|WARC-Target-URI: "+url, message)
}

func pageAt(url, html string) string {
	return responseAt(url, "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"+html)
}

func gzipped(texts ...string) string {
	var out bytes.Buffer
	z := gzip.NewWriter(nil)
	for _, text := range texts {
		z.Reset(&out)
		if _, err := z.Write([]byte(text)); errors.Join(err, z.Close()) != nil {
			panic(err)
		}
	}
	return out.String()
}

func write(t rapid.TB, dir, name, content string) string {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type found struct {
	URL string
	fetch.Record
}

type result struct {
	records []found
	skipped []string
	bytes   int64
}

func (r result) urls() string {
	var urls []string
	for _, record := range r.records {
		urls = append(urls, record.URL)
	}
	return strings.Join(urls, " ")
}

// readAll runs on one thread, so that the records come in order.
func readAll(source fetch.Source, on iterate.Local) (r result, _ error) {
	on.Threads, on.Skipped = 1, func(fault error) { r.skipped = append(r.skipped, fault.Error()) }
	pairs, err := iterate.Mapper[string, fetch.Record, int, int]{Map: func(url string, record fetch.Record, _ *iterate.Emitter[int, int]) error {
		record.HTML = bytes.Clone(record.HTML)
		r.records = append(r.records, found{url, record})
		return nil
	}}.Run(context.Background(), source, on)
	if err != nil {
		return r, err
	}
	r.bytes = pairs.Counters["map_input_bytes"]
	pairs.Close()
	return r, nil
}

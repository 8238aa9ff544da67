package table

import (
	"context"
	"crypto/sha1"
	"encoding/base32"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
	Cleanup(func())
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func openOn(t tester, disk vfs.FS) *Table {
	t.Helper()
	table, err := open(folder{disk, "/pages"}, Create)
	must(t, err)
	t.Cleanup(func() { _ = table.Close() })
	return table
}

func inMemory(t tester) *Table { return openOn(t, vfs.NewMem()) }

func day(n int) time.Time { return time.Date(2026, 5, n, 0, 0, 0, 0, time.UTC) }

func (c Cell) spelt() string {
	value := string(c.Value)
	if c.Gone {
		value = "(gone)"
	}
	return fmt.Sprintf("%s %s %d %s", URL(c.Row), c.Column, c.Time.Day(), value)
}

func scanned(t tester, v view, q Query) (lines []string) {
	t.Helper()
	for cell, err := range v.Scan(t.Context(), q) {
		must(t, err)
		lines = append(lines, cell.spelt())
	}
	return lines
}

// dump has every key and value, hidden or not.
func dump(t tester, table *Table) string {
	t.Helper()
	at, err := table.db.NewIter(nil)
	must(t, err)
	var all strings.Builder
	for at.First(); at.Valid(); at.Next() {
		fmt.Fprintf(&all, "%q %q\n", at.Key(), at.Value())
	}
	must(t, at.Close())
	return all.String()
}

// A record is a response or, with an original, a revisit of that. A status of 0 leaves out a revisit's headers.
type record struct {
	url, html, location string
	day, status         int
	original            *record
}

func (r record) String() string {
	kind, fields, block, html := "response", "", "", r.html
	if r.original != nil {
		kind, html, r.html = "revisit", r.original.html, ""
		fields = fmt.Sprintf("WARC-Refers-To-Target-URI: %s\r\nWARC-Refers-To-Date: %s\r\n", r.original.url, day(r.original.day).Format(time.RFC3339))
	}
	if digest := sha1.Sum([]byte(html)); r.status != 304 {
		fields += "WARC-Payload-Digest: sha1:" + base32.StdEncoding.EncodeToString(digest[:]) + "\r\n"
	}
	if r.status != 0 {
		block = fmt.Sprintf("HTTP/1.1 %d X\r\nContent-Type: text/html\r\nLocation: %s\r\n\r\n%s", r.status, r.location, r.html)
	}
	return fmt.Sprintf("WARC/1.1\r\nWARC-Type: %s\r\nWARC-Date: %s\r\nWARC-Target-URI: %s\r\n%sContent-Type: application/http\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n",
		kind, day(r.day).Format(time.RFC3339), r.url, fields, len(block), block)
}

func warcOf(t *testing.T, records ...record) string {
	text := "WARC/1.1\r\nWARC-Type: warcinfo\r\nContent-Length: 0\r\n\r\n\r\n\r\n"
	for _, r := range records {
		text += r.String()
	}
	path := filepath.Join(t.TempDir(), "crawl.warc")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func add(t tester, table *Table, paths ...string) Added {
	t.Helper()
	added, err := table.Add(t.Context(), paths, AddOptions{Contents: true})
	must(t, err)
	return added
}

func pageAt(day int, url, html string) record {
	return record{url: url, day: day, status: 200, html: html}
}

// Between may and june, a loses a link and gains one, and b stays as it was.
var (
	mayB = pageAt(1, "https://example.org/b", `<title>B</title><a href=a>back</a>`)
	may  = []record{pageAt(1, "https://example.org/a", `<title>A</title><a href=b>to b</a><a href=//other.example rel=nofollow>away</a>`), mayB}
	june = []record{
		pageAt(20, "https://example.org/a", `<title>New</title><a href=b></a><a href=b>again</a><a href=//www.example.org/c>secret words</a>`),
		{url: mayB.url, day: 20, status: 200, original: &mayB},
	}
)

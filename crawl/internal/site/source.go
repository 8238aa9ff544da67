// Package site reads a folder of files as the crawl of a web server that serves it.
package site

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/iterate"
)

const (
	splitBytes = 4 << 20
	// entryBytes is what an entry weighs in a split beside its size, so that tiny files are shared out too.
	entryBytes = 1 << 10
)

type (
	split = iterate.Split[string, fetch.Record]
	feed  = iterate.Feed[string, fetch.Record]
)

// Source yields a record for each file under the roots, which are folders or
// HTML files. Each root is served at baseURL, which is absolute and ends in a slash.
func Source(baseURL string, roots ...string) fetch.Source { return source{baseURL, roots} }

type source struct {
	baseURL string
	roots   []string
}

func (s source) Splits(ctx context.Context) (splits []split, err error) {
	for _, root := range s.roots {
		entries, err := list(ctx, s.baseURL, root)
		if err != nil {
			return nil, err
		}
		if !hasPage(ctx, entries) {
			return nil, &input.Error{
				File: root, Err: errors.New("there is no HTML page here"),
				Fix: "give the folder that the site is built into, such as public or _site; names that start with a dot are not read",
			}
		}
		splits = append(splits, cut(root, entries)...)
	}
	return splits, nil
}

func cut(root string, entries []entry) (splits []split) {
	for len(entries) > 0 {
		var size, count int64
		for ; count < int64(len(entries)) && size+count*entryBytes < splitBytes; count++ {
			size += entries[count].size
		}
		some := entries[:count]
		entries = entries[count:]
		splits = append(splits, split{Name: root, Bytes: size, Read: func(ctx context.Context, out *feed) error { return read(ctx, some, out) }})
	}
	return splits
}

func read(ctx context.Context, entries []entry, out *feed) error {
	r := reader{mostBytes: 4 * int64(out.MaxRecordBytes()), reserve: out.Reserve}
	for _, e := range entries {
		if err := ctx.Err(); err != nil {
			return err
		}
		out.Where = e.path
		url, record, err := r.serve(ctx, e)
		if unreadable := new(os.PathError); errors.As(err, &unreadable) {
			err = out.Bad(fmt.Errorf("cannot read the file: %w", unreadable.Err))
		} else if err == nil {
			err = out.Put(url, record)
		}
		if err != nil {
			return err
		}
		out.Advance(e.size)
	}
	return nil
}

// A reader holds one page at a time.
type reader struct {
	mostBytes int64
	reserve   func(bytes int) error
	room      []byte
}

func (r *reader) serve(ctx context.Context, e entry) (url string, record fetch.Record, err error) {
	url = e.in.url + fileURL(e.name)
	switch e.role {
	case indexedFolder:
		return strings.TrimSuffix(url, "/"), fetch.Record{Kind: fetch.Redirect, Status: http.StatusMovedPermanently, Location: url}, nil
	case noFile:
		return url, fetch.Record{Kind: fetch.Bookkeeping}, nil
	case asset:
		return url, fetch.Record{Kind: fetch.Other, Status: http.StatusOK}, nil
	}
	record.Status = http.StatusOK
	if record.Kind, record.HTML, err = r.readPage(ctx, e); record.Kind != fetch.Other {
		record.ContentType = pageType(e.name)
	}
	return url, record, err
}

func (r *reader) readPage(ctx context.Context, e entry) (fetch.Kind, []byte, error) {
	file, err := files.Open(ctx, e.path())
	if err != nil {
		return fetch.Other, nil, err
	}
	defer file.Close()
	if e.role == maybePage {
		if html, err := startsAsHTML(file); !html || err != nil {
			return fetch.Other, nil, err
		}
	}
	switch {
	case e.size > fetch.MaxPageBytes:
		return fetch.TooLarge, nil, nil
	case e.size > r.mostBytes:
		return fetch.Other, nil, &input.Error{
			File: e.path(), Err: fmt.Errorf("the page has %d bytes, and there is room for one of %d", e.size, r.mostBytes),
			Fix: "give more --memory",
		}
	case e.size >= int64(len(r.room)):
		if err := r.reserve(int(e.size)); err != nil {
			return fetch.Other, nil, err
		}
		r.room = make([]byte, e.size+1)
	}
	// Asking for one byte more shows a file that has grown.
	n, err := file.ReadAt(r.room[:e.size+1], 0)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return fetch.Other, nil, err
	case int64(n) != e.size:
		return fetch.Other, nil, &input.Error{
			File: e.path(), Err: errors.New("the file has changed since the job began"), Fix: "run the job again once the site is built",
		}
	}
	return fetch.Page, r.room[:n], nil
}

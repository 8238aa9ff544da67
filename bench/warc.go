package main

import (
	"crypto/sha1"
	"encoding/base32"
	"fmt"
	"io"
	"net/url"
	"time"

	"github.com/klauspost/compress/gzip"
)

// A warcWriter gzips each record by itself, as crawlers do.
type warcWriter struct {
	out     io.Writer
	zip     *gzip.Writer
	records int
}

func newWARCWriter(out io.Writer) *warcWriter { return &warcWriter{out: out, zip: gzip.NewWriter(out)} }

// exchange writes a request and its response. Each of the headers ends in CRLF.
func (w *warcWriter) exchange(target *url.URL, status, headers string, body []byte) error {
	request := fmt.Sprintf("GET %s HTTP/1.1\r\nHost: %s\r\nUser-Agent: bench\r\nAccept: text/html\r\n\r\n", target.RequestURI(), target.Host)
	if err := w.record("request", target, "", request, nil); err != nil {
		return err
	}
	digest := sha1.Sum(body)
	return w.record("response", target, "WARC-Payload-Digest: sha1:"+base32.StdEncoding.EncodeToString(digest[:])+"\r\n",
		fmt.Sprintf("HTTP/1.1 %s\r\nServer: bench\r\n%sContent-Length: %d\r\n\r\n", status, headers, len(body)), body)
}

func (w *warcWriter) record(kind string, target *url.URL, fields, head string, body []byte) error {
	w.records++
	date := time.Date(2025, 1, 1, 0, 0, w.records/2, 0, time.UTC).Format(time.RFC3339)
	w.zip.Reset(w.out)
	fmt.Fprintf(w.zip, "WARC/1.1\r\nWARC-Type: %s\r\nWARC-Record-ID: <urn:uuid:00000000-0000-4000-8000-%012x>\r\nWARC-Date: %s\r\n", kind, w.records, date)
	fmt.Fprintf(w.zip, "WARC-Target-URI: %s\r\n%sContent-Type: application/http; msgtype=%s\r\n", target, fields, kind)
	fmt.Fprintf(w.zip, "Content-Length: %d\r\n\r\n%s%s\r\n\r\n", len(head)+len(body), head, body)
	return w.zip.Close() // which has any error from above
}

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"
)

func record(kind, url, block string) string {
	var member bytes.Buffer
	w := gzip.NewWriter(&member)
	fmt.Fprintf(w, "WARC/1.1\r\nWARC-Type: %s\r\nWARC-Target-URI: %s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", kind, url, len(block), block)
	w.Close()
	return member.String()
}

func TestDistinctLinksOfPages(t *testing.T) {
	const html = "Content-Type: text/html\r\n\r\n" + `<base href="/d/"><a href="x#top">An <b>x</b>
		link</a><a href="x">again</a><a href="/p">self</a><a href="mailto:a@a.test"></a><a>none</a>
		<template><a href="t"></a></template><noscript><area rel="UGC" href="HTTP://B.test:80"></noscript>
		<a rel="noopener,nofollow" href="y"></a>`
	warc := record("request", "http://a.test/p", "GET /p HTTP/1.1\r\n\r\n") +
		record("response", "http://a.test/gone", "HTTP/1.1 404 Not Found\r\n"+html) +
		record("response", "http://a.test/p", "HTTP/1.1 200 OK\r\n"+html)
	const want = "source\ttarget\tanchor\tnofollow\n" +
		"http://a.test/p\thttp://a.test/d/x\tAn x link\tfalse\n" +
		"http://a.test/p\thttp://b.test/\t\ttrue\n" +
		"http://a.test/p\thttp://a.test/d/y\t\ttrue\n"
	var got strings.Builder
	if err := run(&got, strings.NewReader(warc), 2); err != nil || got.String() != want {
		t.Errorf("got %q (%v), want %q", got.String(), err, want)
	}
	if err := run(io.Discard, strings.NewReader(warc[:len(warc)-30]), 2); err == nil {
		t.Error("a file that is cut short passes")
	}
}

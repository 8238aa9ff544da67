package response

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/rondo/rondo/crawl/internal/header"
)

func TestHeads(t *testing.T) {
	type result struct {
		status            int
		contentType, body string
	}
	for message, want := range map[string]result{
		"HTTP/2 200\ncontent-type:a/b\n\nbody":                                                                      {200, "a/b", "body"},
		"\r\nhttp/1.0  404Not Found\r\nodd\r\nContent-Type : a/b;\r\n c=d\r\n\r\n\n":                                {404, "a/b; c=d", "\n"},
		"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103\r\nContent-Type: a/b\r\n\r\nHTTP/1.1 200 OK\r\n\r\nHTTP/1.1 500": {200, "", "HTTP/1.1 500"},

		"HTTP/1.1 101 Switching\r\n\r\nframes":                           {101, "", "frames"},
		"HTTP/1.1 200 OK\r\nContent-Length: -1\r\nContent-Type: a/b":     {200, "a/b", ""},
		"HTTP/1.1 200 OK\nContent-Type: a/b; c=d\nContent-Type: a/b\n\n": {200, "a/b; c=d", ""},
		"HTTP/1.1 2000\n\n": {},
		"<html>":            {0, "", "<html>"},
		"":                  {},
	} {
		in := bufio.NewReader(strings.NewReader(message))
		head, err := ReadHead(in, new(header.Reader))
		if got := (result{head.Status, head.ContentType(), string(must(io.ReadAll(in)))}); err != nil || got != want {
			t.Errorf("%q gave %+v and %v", message, got, err)
		}
	}
	huge := bufio.NewReader(strings.NewReader("HTTP/1.1 200 OK\nA: " + strings.Repeat("x", maxHeadBytes)))
	if _, err := ReadHead(huge, new(header.Reader)); err == nil {
		t.Error("a huge header was read")
	}
}

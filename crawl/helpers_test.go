package crawl_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/crawl"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// record returns a WARC record of a day in January. Fields end in CRLF.
func record(kind, url string, day int, fields, block string) string {
	return fmt.Sprintf("WARC/1.1\r\nWARC-Type: %s\r\nWARC-Target-URI: %s\r\nWARC-Date: 2026-01-%02dT00:00:00Z\r\n%s"+
		"Content-Type: application/http; msgtype=response\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", kind, url, day, fields, len(block), block)
}

func digestOf(n int) string { return fmt.Sprintf("WARC-Payload-Digest: sha1:%040x\r\n", n) }

func httpResponse(status int, headers, body string) string {
	return fmt.Sprintf("HTTP/1.1 %d X\r\nContent-Type: text/html\r\n%s\r\n%s", status, headers, body)
}

func pageAt(url string, day int, html string) string {
	return record("response", url, day, "", httpResponse(200, "", html))
}

func redirectAt(url string, day int, location string) string {
	return record("response", url, day, "", httpResponse(301, "Location: "+location+"\r\n", ""))
}

// linksTo makes a link of each href. One that ends in ! is nofollow.
func linksTo(hrefs ...string) (html string) {
	for _, href := range hrefs {
		href, noFollow := strings.CutSuffix(href, "!")
		html += fmt.Sprintf(`<a href="%s" rel="%s">text</a>`, href, map[bool]string{true: "nofollow"}[noFollow])
	}
	return html
}

func canonical(href string) string { return `<link rel=canonical href="` + href + `">` }

func gzipped(text string) string {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	must(z.Write([]byte(text)))
	must(0, z.Close())
	return packed.String()
}

func writeFile(dir, name string, parts ...string) string {
	path := filepath.Join(dir, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o700))
	must(0, os.WriteFile(path, []byte(strings.Join(parts, "")), 0o600))
	return path
}

// extracted is all that a crawl gives.
type extracted struct {
	crawl.Summary
	links []crawl.Link
	edges []string // "source target"
	nodes []string
}

// extract also checks that the accounts add up, and that the graph has the links.
func extract(t rapid.TB, o crawl.Options, paths ...string) extracted {
	t.Helper()
	ctx := context.Background()
	links, err := crawl.Extract(ctx, paths, o)
	if err != nil {
		t.Fatal(err)
	}
	defer links.Close()
	got := extracted{Summary: links.Summary}
	must(0, links.Each(ctx, func(l crawl.Link) error {
		got.links, got.edges = append(got.links, l), append(got.edges, l.Source+" "+l.Target)
		return nil
	}))
	g := must(links.Graph(ctx))
	for node := range g.Nodes() {
		got.nodes = append(got.nodes, g.Name(node))
	}
	for _, account := range []crawl.Account{got.Records, got.Links} {
		left := account.Total
		for _, n := range account.Used {
			left -= n
		}
		for _, n := range account.LeftOut {
			left -= n
		}
		if left != 0 {
			t.Fatalf("%+v does not add up", account)
		}
	}
	if n := int64(len(got.links)); n != g.Edges() || n != got.Links.Used["ranked"] {
		t.Fatalf("%d links, %d edges and the account %+v differ", n, g.Edges(), got.Links)
	}
	return got
}

// short lists the edges without what most tests' URLs share.
func (e extracted) short() string { return strings.ReplaceAll(strings.Join(e.edges, ", "), site, "") }

const site = "http://a.com"

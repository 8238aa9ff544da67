package warc

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/header"
	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/iterate"
)

const (
	url = "http://a.example/"
	// The SHA-1 of nothing.
	emptyBase32, emptyHex = "sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ", "sha1:da39a3ee5e6b4b0d3255bfef95601890afd80709"
	htmlHead              = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
)

func of(kind, fields, block string) string {
	return record("WARC-Type: "+kind+"|WARC-Target-URI: <"+url+">"+fields, block)
}

func watOf(kind, response string) string {
	return of("metadata", "|WARC-Date: 2030|Content-Type: application/json", `{"Container":{},"Envelope":{"Payload-Metadata":{"HTTP-Response-Metadata":{`+response+`}},
		"WARC-Header-Metadata":{"WARC-Type":"`+kind+`","WARC-Target-URI":"`+url+`","WARC-Date":"1970-01-01T00:00:02Z","WARC-Payload-Digest":"`+emptyBase32+`"}}}`)
}

func TestWhatRecordsMean(t *testing.T) {
	cut := gzipped("<p>cut")
	cut = cut[:len(cut)-8]
	for text, want := range map[string]fetch.Record{
		of("request", "", "GET / HTTP/1.1\r\n\r\n"):                         {},
		of("conversion", "|Content-Type: text/plain", "text"):               {},
		of("continuation", "", "<p>"):                                       {},
		of("metadata", "", `{"Envelope": "of another kind"`):                {},
		of("resource", "|Content-Type: image/png", "<html>"):                {},
		of("resource", "|Content-Type: text/html", "text"):                  {Kind: fetch.Resource},
		of("resource", "", "<html>"):                                        {Kind: fetch.Resource},
		of("response", "", "<html>"):                                        {Kind: fetch.Resource},
		of("response", "", ""):                                              {Kind: fetch.Other},
		of("Response", "", "HTTP/1.1 301\n\n"):                              {Kind: fetch.Other, Status: 301},
		of("response", "", "HTTP/1.1 308\nlocation: /b\n\n<p>"):             {Kind: fetch.Redirect, Status: 308, Location: "/b"},
		of("response", "", "HTTP/1.1 404\n\n"+cut):                          {Kind: fetch.Other, Status: 404},
		of("response", "|WARC-Truncated: length", htmlHead+cut):             {Kind: fetch.Page, Status: 200, ContentType: "text/html", HTML: []byte("<p>cut")},
		of("response", "|WARC-Segment-Number: 1", htmlHead+cut):             {Kind: fetch.Page, Status: 200, ContentType: "text/html", HTML: []byte("<p>cut")},
		of("response", "", htmlHead+"\x28\xb5\x2f\xfd\xa0\x00\x00\x00\x40"): {Kind: fetch.TooLarge, Status: 200, ContentType: "text/html"},

		of("response", "|WARC-Date: 1970-01-01T00:00:01Z|WARC-Payload-Digest: "+emptyBase32, "HTTP/2 200\nLink: a\nX-Robots-Tag: b\nlink: c\n\n<p>"): {
			Kind: fetch.Page, Date: 1e6, Digest: emptyHex, Status: 200, LinkHeaders: []string{"a", "c"}, RobotsHeaders: []string{"b"}, HTML: []byte("<p>"),
		},
		of("revisit", "|WARC-Profile: http://netpreserve.org/warc/1.1/revisit/server-not-modified|WARC-Refers-To-Target-URI: <x:y>|WARC-Refers-To-Date: 1970-01-01T00:00:03Z", ""): {
			Kind: fetch.Revisit, NotModified: true, OriginalURL: "x:y", OriginalDate: 3e6,
		},
		of("revisit", "|WARC-Payload-Digest: "+emptyHex, htmlHead): {Kind: fetch.Revisit, Digest: emptyHex, Status: 200, ContentType: "text/html"},

		watOf("request", ""): {},
		watOf("revisit", ""): {Kind: fetch.Revisit, Date: 2e6, Digest: emptyHex},
		watOf("response", `"Response-Message":{"Status":"302"},"Headers":{"location":"/b"},"HTML-Metadata":{}`): {
			Kind: fetch.Redirect, Date: 2e6, Digest: emptyHex, Status: 302, Location: "/b",
		},
		watOf("response", `"Response-Message":{"Status":"200"},"Headers":{"content-type":"text/html","Link":["a","c"],"X-Robots-Tag":"b"},"HTML-Metadata":{
			"Head":{"Title":"T","Base":"/d/","Metas":[{"name":"robots","content":"noindex,nofollow"}],"Link":[{"path":"LINK@/href","url":"/c","rel":"canonical"}]},
			"Links":[{"path":"A@/href","url":"x","text":"X"},{"path":"IMG@/src","url":"i"},{"path":"STYLE/#text","href":"s"},{"path":"AREA@/href","url":"y","rel":"ugc"}]}`): {
			Kind: fetch.Page, Date: 2e6, Digest: emptyHex, Status: 200, ContentType: "text/html", LinkHeaders: []string{"a", "c"}, RobotsHeaders: []string{"b"},
			Content: &page.Content{Title: "T", Base: "/d/", Canonical: "/c", NoFollow: true, Links: []page.Link{{Href: "x", Anchor: "X"}, {Href: "y", NoFollow: true}}},
		},
	} {
		r, err := readAll(Source(write(t, t.TempDir(), "f", text)), iterate.Local{})
		if err != nil || !reflect.DeepEqual(r.records, []found{{url, want}}) {
			t.Errorf("%q gave %+v and %v", text, r.records, err)
		}
	}
}

func TestOtherSchemesAreBookkeeping(t *testing.T) {
	text := responseAt("dns:a.example", "20240101000000\n") + record("WARC-Type: resource|WARC-Target-URI: file:///a|Content-Type: text/html", "<p>")
	r, err := readAll(Source(write(t, t.TempDir(), "f", text)), iterate.Local{})
	if err != nil || !reflect.DeepEqual(r.records, []found{{URL: "dns:a.example"}, {URL: "file:///a"}}) {
		t.Error(r.records, err)
	}
}

func TestBadRecordsInASoundFile(t *testing.T) {
	for text, want := range map[string]string{
		record("WARC-Type: response", htmlHead):          "the record has no WARC-Target-URI",
		of("response", "|WARC-Date: today", htmlHead):    `the WARC-Date is "today", which is no date`,
		of("response", "", htmlHead+gzipped("<p>")[:12]): "the page cannot be decoded: its compressed data is cut short",
		watOf("response", `"Headers":`):                  "the WAT record's JSON cannot be read",
	} {
		r, err := readAll(Source(write(t, t.TempDir(), "f", text+text+pageAt(url, ""))), iterate.Local{SkipBad: 2})
		if err != nil || r.urls() != url || len(r.skipped) != 2 || !strings.Contains(r.skipped[0], "f: offset 0: "+want) {
			t.Errorf("%q gave %q and %v", text, r.skipped, err)
		}
	}
}

func TestDates(t *testing.T) {
	const newYear = 1_577_836_800e6 // date -ud 2020-01-01 +%s
	for text, want := range map[string]int64{
		"2020": 0, "2020-01": 0, "2020-01-02": 86_400e6, "2020-01-01T00:01Z": 60e6, "2020-01-01T01:00:01+01:00": 1e6,
		"2020-01-01T00:00:00.5Z": 5e5, "2020-01-01t00:00:00.123456789z": 123_456, "2020-01-01T00:00:02": 2e6, "20200101000003": 3e6,
	} {
		if got, err := dateOf(header.Fields{{Name: "d", Value: text}}, "d"); err != nil || got != newYear+want {
			t.Error(text, got, err)
		}
	}
}

func TestDigestsHaveOneSpelling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		payload := []byte(rapid.String().Draw(t, "payload"))
		sum128, sum160, sum256 := md5.Sum(payload), sha1.Sum(payload), sha256.Sum256(payload)
		for name, sum := range map[[2]string][]byte{{"MD5:", "md5:"}: sum128[:], {"sha1:", "sha1:"}: sum160[:], {"", "sha1:"}: sum160[:], {"SHA-256:", "sha256:"}: sum256[:]} {
			inHex, inBase32 := hex.EncodeToString(sum), base32.StdEncoding.EncodeToString(sum)
			for _, value := range []string{inHex, strings.ToUpper(inHex), inBase32, strings.ToLower(strings.TrimRight(inBase32, "=")), base64.StdEncoding.EncodeToString(sum)} {
				if got := digestOf(name[0] + value); got != name[1]+inHex {
					t.Fatal(name, value, got)
				}
			}
		}
	})
	if got := digestOf("sha1:-") + digestOf("sha1:00") + digestOf(""); got != "" {
		t.Error(got)
	}
}

package warc

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/header"
	"github.com/rondo/rondo/crawl/internal/response"
	"github.com/rondo/rondo/crawl/internal/wat"
)

// An interpreter says what records mean. It keeps its buffers between them.
type interpreter struct {
	block   *bufio.Reader
	headers header.Reader
	bodies  response.Decoder
}

func newInterpreter(room int) *interpreter {
	return &interpreter{block: bufio.NewReaderSize(nil, response.BufferBytes), bodies: response.Decoder{Room: room}}
}

func (in *interpreter) interpret(fields header.Fields, block io.Reader) (url string, r fetch.Record, err error) {
	in.block.Reset(block)
	url, kind := targetOf(fields)
	switch kind {
	case "metadata":
		return in.metadata(fields)
	case "resource":
		if contentType := (response.Head{Fields: fields}).ContentType(); !response.IsHTML(contentType) && (contentType != "" || !response.Sniff(in.block)) {
			return url, r, nil
		}
		return capture(fields, response.Head{}, fetch.Resource)
	case "response", "revisit":
		return in.response(fields)
	}
	return url, r, nil
}

func (in *interpreter) response(fields header.Fields) (url string, r fetch.Record, err error) {
	head, err := response.ReadHead(in.block, &in.headers)
	if err != nil {
		return "", r, err
	}
	url, r, err = capture(fields, head, kindOf(fields, head))
	if err != nil || r.Kind != fetch.Other {
		return url, r, err
	}
	if head.Status == 0 && len(head.Fields) == 0 && response.Sniff(in.block) {
		r.Kind = fetch.Resource
	}
	if head.Status/100 != 2 {
		return url, r, nil
	}
	// Segments are not joined, so the first is like a truncated record.
	truncated := fields.Get("WARC-Truncated") != "" || fields.Get("WARC-Segment-Number") != ""
	html, isHTML, err := in.bodies.HTML(head, in.block, truncated)
	if errors.Is(err, response.ErrTooLarge) {
		r.Kind, err = fetch.TooLarge, nil
	} else if isHTML {
		r.Kind, r.HTML = fetch.Page, html
	}
	return url, r, err
}

// metadata is bookkeeping, unless it is a WAT's and stands for a capture.
func (in *interpreter) metadata(own header.Fields) (url string, r fetch.Record, err error) {
	url, _ = targetOf(own)
	if head, _ := in.block.Peek(4 << 10); !wat.Recognise(head) {
		return url, r, nil
	}
	var d wat.Description
	text, err := in.bodies.ReadAll(in.block)
	if err == nil {
		d, err = wat.Parse(text, in.bodies.Room)
	}
	if errors.Is(err, response.ErrTooLarge) {
		return url, fetch.Record{Kind: fetch.TooLarge}, nil
	} else if err != nil {
		return url, r, err
	}
	switch _, kind := targetOf(d.Fields); {
	case kind == "resource" && response.IsHTML(d.Fields.Get("Content-Type")):
		return capture(d.Fields, response.Head{}, fetch.Resource)
	case kind != "response" && kind != "revisit":
		return url, r, nil
	}
	url, r, err = capture(d.Fields, d.Head, kindOf(d.Fields, d.Head))
	if r.Kind == fetch.Other && r.Status/100 == 2 && (response.IsHTML(r.ContentType) || r.ContentType == "" && d.HTML != nil) {
		r.Kind, r.Content = fetch.Page, d.HTML.Content(r.Date)
	}
	return url, r, err
}

// targetOf returns a record's URL and its type, which is "" if the URL is not of the web.
func targetOf(fields header.Fields) (url, kind string) {
	url, kind = unbracket(fields.Get("WARC-Target-URI")), strings.ToLower(fields.Get("WARC-Type"))
	scheme, _, found := strings.Cut(url, ":")
	if found && !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") || url == "" && kind == "resource" {
		kind = ""
	}
	return url, kind
}

func unbracket(url string) string {
	if len(url) >= 2 && url[0] == '<' && url[len(url)-1] == '>' {
		return url[1 : len(url)-1]
	}
	return url
}

// kindOf does not look at the body, so a page is still Other.
func kindOf(fields header.Fields, head response.Head) fetch.Kind {
	if strings.EqualFold(fields.Get("WARC-Type"), "revisit") {
		return fetch.Revisit
	}
	if fetch.Redirects(head.Status, head.Get("Location")) {
		return fetch.Redirect
	}
	return fetch.Other
}

// capture fills in all that the headers say.
func capture(fields header.Fields, head response.Head, kind fetch.Kind) (url string, r fetch.Record, err error) {
	if url = unbracket(fields.Get("WARC-Target-URI")); url == "" {
		return "", r, errors.New("the record has no WARC-Target-URI")
	}
	r = fetch.Record{
		Kind: kind, Digest: digestOf(fields.Get("WARC-Payload-Digest")),
		Status: head.Status, ContentType: head.ContentType(), Location: head.Get("Location"),
		RobotsHeaders: head.All("X-Robots-Tag"), LinkHeaders: head.All("Link"),
	}
	var errOriginal error
	if kind == fetch.Revisit {
		r.OriginalURL = unbracket(fields.Get("WARC-Refers-To-Target-URI"))
		r.OriginalDate, errOriginal = dateOf(fields, "WARC-Refers-To-Date")
		r.NotModified = strings.HasSuffix(unbracket(fields.Get("WARC-Profile")), "/server-not-modified")
	}
	r.Date, err = dateOf(fields, "WARC-Date")
	return url, r, cmp.Or(err, errOriginal)
}

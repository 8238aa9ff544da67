// Package response reads stored HTTP responses, as tolerantly as browsers do.
package response

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rondo/rondo/crawl/internal/header"
)

// maxHeadBytes is Chromium's limit too.
const maxHeadBytes = 256 << 10

// A Head is what precedes a body. Without a status line it is empty.
type Head struct {
	Status int
	header.Fields
}

// ReadHead reads the head of the final response, past any such as 100 Continue.
// It may end with the input. Its fields are valid until headers is used again.
func ReadHead(in *bufio.Reader, headers *header.Reader) (head Head, _ error) {
	for head.Status < 200 && skipToStatusLine(in) {
		line, fields, err := headers.Read(in, maxHeadBytes)
		if errors.Is(err, header.ErrTooLong) {
			return Head{}, fmt.Errorf("the HTTP header has more than %d KiB, or too many lines", maxHeadBytes>>10)
		}
		head = Head{statusOf(line), fields}
	}
	return head, nil
}

func skipToStatusLine(in *bufio.Reader) bool {
	const mark = "HTTP/"
	next, _ := in.Peek(32)
	line := bytes.TrimLeft(next, space)
	if len(line) < len(mark) || !bytes.EqualFold(line[:len(mark)], []byte(mark)) {
		return false
	}
	_, err := in.Discard(len(next) - len(line))
	return err == nil
}

// statusOf returns 0 for a line without a code of three digits.
func statusOf(line string) int {
	code := strings.TrimLeft(line[max(0, strings.IndexAny(line, space)):], space)
	if digits := len(code) - len(strings.TrimLeft(code, "0123456789")); digits != 3 {
		return 0
	}
	status, _ := strconv.Atoi(code[:3])
	return status
}

// ContentType returns the last usable one, as the Fetch standard does, or "".
func (h Head) ContentType() (chosen string) {
	for _, field := range h.Fields {
		if !field.Is("Content-Type") {
			continue
		}
		// A bare repeat does not take away a charset.
		if media := mediaType(field.Value); media != "" && (media != mediaType(chosen) || strings.Contains(field.Value, ";")) {
			chosen = field.Value
		}
	}
	return chosen
}

// IsHTML says whether a content type is that of a page.
func IsHTML(contentType string) bool {
	media := mediaType(contentType)
	return media == "text/html" || media == "application/xhtml+xml"
}

// mediaType returns "" for one that says nothing.
func mediaType(contentType string) string {
	if end := strings.IndexAny(contentType, ";, \t"); end >= 0 {
		contentType = contentType[:end]
	}
	media := strings.ToLower(contentType)
	kind, subtype, _ := strings.Cut(media, "/")
	if kind == "" || subtype == "" || strings.ContainsAny(media, `"'`) ||
		media == "*/*" || media == "unknown/unknown" || media == "application/unknown" {
		return ""
	}
	return media
}

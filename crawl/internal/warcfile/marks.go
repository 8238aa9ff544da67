package warcfile

import (
	"bytes"
	"regexp"
	"sync"
)

const (
	gzipMark   = "\x1f\x8b\x08"
	recordMark = "WARC/"
	// markBytes is enough to know a version line or a gzip member by.
	markBytes = 16
)

var versionLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^WARC/\d{1,2}\.\d{1,2}[ \t]{0,2}\r?\n`) })

func isVersion(text []byte) bool {
	return bytes.HasPrefix(text, []byte(recordMark)) && versionLine().Match(text[:min(len(text), markBytes)])
}

// IsGzip says whether a gzip member starts here.
func IsGzip(head []byte) bool { return bytes.HasPrefix(head, []byte(gzipMark)) }

// IsRecord says whether a record starts here, after any line ends.
func IsRecord(head []byte) bool { return isVersion(bytes.TrimLeft(head, "\r\n")) }

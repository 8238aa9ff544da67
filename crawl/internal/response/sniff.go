package response

import "bytes"

const (
	space = " \t\r\n\f"
	// sniffBytes is the size of the MIME Sniffing standard's resource header.
	sniffBytes = 1445
)

var htmlStarts = [...]string{
	"<!doctype html", "<html", "<head", "<script", "<iframe", "<h1", "<div", "<font",
	"<table", "<a", "<style", "<title", "<b", "<body", "<br", "<p", "<!--",
}

// sniffsAsHTML is the standard's rule, but allows a byte order mark, and any white space after a name.
func sniffsAsHTML(head []byte) bool {
	head = skipSpace(head)
	for _, start := range htmlStarts {
		if n := len(start); len(head) > n && bytes.EqualFold(head[:n], []byte(start)) && bytes.ContainsAny(head[n:n+1], space+">") {
			return true
		}
	}
	return false
}

func skipSpace(head []byte) []byte {
	return bytes.TrimLeft(bytes.TrimPrefix(head, []byte("\uFEFF")), space)
}

// isMarkup says whether text starts with a tag, a comment or a declaration.
func isMarkup(head []byte) bool {
	tag := skipSpace(head)
	return len(tag) > 1 && tag[0] == '<' && (tag[1] == '!' || tag[1] == '?' || 'a' <= tag[1]|0x20 && tag[1]|0x20 <= 'z') && isText(head)
}

// isText allows a few stray control bytes. In compressed data they are a tenth of all.
func isText(head []byte) bool {
	for _, utf16 := range [...]string{"\xff\xfe", "\xfe\xff", "<\x00", "\x00<"} {
		if bytes.HasPrefix(head, []byte(utf16)) {
			return true
		}
	}
	head = head[:min(len(head), sniffBytes)]
	controls := 0
	for _, b := range head {
		if b < ' ' && b != '\t' && b != '\n' && b != '\f' && b != '\r' && b != 0x1b {
			controls++
		}
	}
	return controls*50 <= len(head)
}

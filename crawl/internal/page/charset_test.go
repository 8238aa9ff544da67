package page

import (
	"strings"
	"testing"
)

func TestEncodings(t *testing.T) {
	const link = "<a href=x>"
	padding := "<script>" + strings.Repeat(" ", 5000) + "</script>"
	var p Parser
	for _, c := range []struct{ contentType, doc, encoding, links string }{
		{"", link + "é", "", "x=é"},
		{"", link + "é</a>" + padding + "\xe9", "windows-1252", "x=Ã©"},
		{"text/html; charset=nonsense", link + "\x80", "windows-1252", "x=€"},
		{"text/html; charset=utf-8", "<a href=\xff>\xe2\x82<b>", "", "\uFFFD=\uFFFD"},
		{`text/html;Charset="latin1";`, "<meta charset=utf-8>" + link + "é", "windows-1252", "x=Ã©"},
		{"text/html; charset=latin1", "\xEF\xBB\xBF" + link + "é", "", "x=é"},
		{"", "\xFF\xFE<\x00a\x00 \x00h\x00r\x00e\x00f\x00>\x00\x3c\x04", "utf-16le", "=м"},
		{"", link + "\xc4</a>" + padding + "<meta charset=koi8-r><meta charset=utf-8>", "koi8-r", "x=д"},
		{"", `<meta http-equiv=Content-Type content="text/html; charset = 'sjis'"><a href=` + "\x95\x5c>", "shift_jis", "表="},
		{"", `<meta content="charset=koi8-r"><!--<meta charset=koi8-r>-->` + link + "é", "", "x=é"},
		{"", "<meta charset=utf-16>" + link + "é", "", "x=é"},
		{"", `<?xml version="1.0" encoding="windows-1251"?>` + link + "\xe4", "windows-1251", "x=д"},
		{"", "<meta charset=iso-2022-jp>" + link + "\x1b$B<a\x1b(B</a>", "iso-2022-jp", "x=釈"},
		{"text/html; charset=iso-2022-kr", link, "replacement", ""},
	} {
		got := p.Parse([]byte(c.doc), c.contentType)
		if got.Encoding != c.encoding || summary(got.Links) != c.links {
			t.Errorf("%.60q as %q: got %q in %q, want %q in %q", c.doc, c.contentType, summary(got.Links), got.Encoding, c.links, c.encoding)
		}
	}
}

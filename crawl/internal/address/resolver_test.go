package address

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

const testPage = "http://a.com/d/p?old"

func TestResolve(t *testing.T) {
	for _, c := range []struct {
		base, href, want string
		err              error
	}{
		{href: "x", want: "http://a.com/d/x"},
		{href: "/100%", want: "http://a.com/100%"},
		{href: "/a\nb", want: "http://a.com/ab"},
		{href: "HTTP://B.COM:80", want: "http://b.com/"},
		{href: "#top", want: testPage},
		{href: " ?new#top ", want: "http://a.com/d/p?new"},
		{href: `..\..\%2E/é^ x?é'`, want: "http://a.com/%C3%A9%5E%20x?%C3%A9%27"},
		{href: "caf\xe9", want: "http://a.com/d/caf%E9"},
		{href: "//Bücher.de", want: "http://xn--bcher-kva.de/"},
		{href: "http:x", want: "http://a.com/d/x"},
		{href: "https:x", want: "https://x/"},
		{href: "//0x7f.1", want: "http://127.0.0.1/"},
		{href: "Java\nScript:go()", err: ErrNotHTTP},
		{href: "http://", err: ErrInvalid},
		{href: "http://a b/", err: ErrInvalid},
		{href: "http://a:65536/", err: ErrInvalid},

		{base: "../e/f?q", href: "x", want: "http://a.com/e/x"},
		{base: "https://b.com/e?q#f", href: "", want: "https://b.com/e?q"},
		{base: "http://[", href: "x", want: "http://a.com/d/x"},
		{base: "ftp://[", href: "x", want: "http://a.com/d/x"},
		{base: "javascript:;", href: "x", want: "http://a.com/d/x"},
		{base: "data:,", href: "x", want: "http://a.com/d/x"},
		{base: "file:///c/", href: "x", err: ErrNotHTTP},
		{base: "ftp://b.com/", href: "http://c.com", want: "http://c.com/"},
		{base: strings.Repeat("x", MaxBytes), href: "x", err: ErrTooLong},
	} {
		var r Resolver
		r.SetPage(testPage, c.base, "")
		if got, err := r.Resolve(c.href); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%q on the base %.40q: got %q, %v; want %q, %v", c.href, c.base, got, err, c.want, c.err)
		}
	}
}

func TestParseRefusesRelativeURLs(t *testing.T) {
	for _, raw := range []string{"", "x", "/x", "//a.com/", "#x"} {
		if got, err := Parse(raw); !errors.Is(err, ErrInvalid) {
			t.Errorf("%q: got %q, %v", raw, got, err)
		}
	}
}

func TestOnlyQueriesUseTheDocumentsEncoding(t *testing.T) {
	var r Resolver
	for _, c := range []struct{ encoding, href, want string }{
		{"windows-1252", "/é?é€", "/%C3%A9?%E9%80"},
		{"windows-1252", "/?" + strings.Repeat("é", 200), "/?" + strings.Repeat("%E9", 200)},
		{"", "/?é", "/?%C3%A9"},
		{"utf-16le", "/?é", "/?%C3%A9"},
		{"replacement", "/?é", "/?%C3%A9"},
		// Shift_JIS has ≡ at 81 DF, JIS X 0208 at 22 61, and neither has ‽.
		{"shift_jis", "/? ≡‽", "/?%20%81%DF%26%238253%3B"},
		{"iso-2022-jp", "/?≡‽≡", "/?%1B$B%22a%1B(B%26%238253%3B%1B$B%22a%1B(B"},
	} {
		r.SetPage(testPage, "", c.encoding)
		if got, err := r.Resolve(c.href); got != "http://a.com"+c.want {
			t.Errorf("%q in %s: got %q, %v; want %q", c.href, c.encoding, got, err, c.want)
		}
	}
}

func TestLongHrefs(t *testing.T) {
	const huge = 1 << 20
	longest := "http://a.com/" + strings.Repeat("x", MaxBytes-len("http://a.com/"))
	var r Resolver
	r.SetPage(testPage, "", "")
	for href, want := range map[string]error{
		longest:                                   nil,
		longest + "x":                             ErrTooLong,
		strings.Repeat("é", MaxBytes/4):           ErrTooLong,
		strings.Repeat("/a", huge):                ErrTooLong,
		"//" + strings.Repeat("é", 1000):          ErrTooLong,
		"//" + strings.Repeat("@", 2000) + "a.de": ErrTooLong,
		"data:," + strings.Repeat("x", huge):      ErrNotHTTP,
		"x#" + strings.Repeat("x", huge):          nil,
		strings.Repeat("../", MaxBytes):           nil,
	} {
		if _, err := r.Resolve(href); !errors.Is(err, want) {
			t.Errorf("%.30q, %d bytes: got %v, want %v", href, len(href), err, want)
		}
	}
}

func TestCacheStaysSmallAndRight(t *testing.T) {
	var r Resolver
	for i := range 20_000 {
		got, err := r.Resolve(fmt.Sprintf("http://H%d.com:80", i/2))
		if want := fmt.Sprintf("http://h%d.com/", i/2); got != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
		if entries := len(r.origins.answers); entries > maxCacheBytes/cacheEntryBytes {
			t.Fatalf("the cache has %d entries", entries)
		}
	}
}

func BenchmarkResolve(b *testing.B) {
	hrefs := []string{"../library/os.html#os.open", "/wiki/Caf%C3%A9", "https://www.example.org/a/b?c=d", "#top", "http://127.0.0.1:8080/x"}
	var r Resolver
	r.SetPage(testPage, "", "")
	for i := 0; b.Loop(); i++ {
		if _, err := r.Resolve(hrefs[i%len(hrefs)]); err != nil {
			b.Fatal(err)
		}
	}
}

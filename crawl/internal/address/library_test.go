package address

import (
	"errors"
	"flag"
	"strings"
	"testing"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"pgregory.net/rapid"
)

// TestMain fixes the seed of the property tests; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// The library predates the standard's rule that a caret in a path is escaped.
var library = whatwg.NewParser(whatwg.WithPathPercentEncodeSet(whatwg.PathPercentEncodeSet.Set('^')))

var pages = []string{testPage, "https://u:p@b.org:8/", "http://[::1]//a//?x/y", "https://c.net/a/b/c/"}

func checkAgainstLibrary(t rapid.TB, r *Resolver, page, href string) {
	r.SetPage(page, "", "")
	got, err := r.Resolve(href)
	if errors.Is(err, ErrTooLong) && len(href) > maxAuthorityBytes {
		return
	}
	want, wantHost := "", ""
	if parsed, err := library.ParseRef(page, href); err == nil && isHTTP(parsed.Scheme()) && parsed.Hostname() != "" {
		want, wantHost = parsed.Href(true), parsed.Hostname()
	}
	if got != want || (err == nil) != (want != "") {
		t.Fatalf("%q on %s: got %q, %v; the library has %q", href, page, got, err, want)
	}
	if host := Host(got); strings.TrimRight(host, ".") != strings.TrimRight(wantHost, ".") {
		t.Fatalf("the host of %q is %q; the library has %q", got, host, wantHost)
	}
}

func TestResolveAgreesWithTheLibrary(t *testing.T) {
	starts := rapid.SampledFrom([]string{"", "", "/", "//", "http://", "https://", "HTTP:", "https:", `\/`, " ", "ftp://"})
	pieces := rapid.OneOf(
		rapid.SampledFrom([]string{"/", "/", ".", "..", "%2e", "%2E", "a", "b.com", "?", "#", `\`}),
		rapid.SampledFrom(strings.Fields("a B xn-- xn--bcher-kva é 。 0x 1 09 - _ :80 :443 : @ [::1] % %41 1.2.3.4 www.")),
		rapid.StringOfN(rapid.Map(rapid.Int32Range(0, 0xA0), func(c int32) rune { return c }), 1, 1, -1),
	)
	var r Resolver
	rapid.Check(t, func(t *rapid.T) {
		page := rapid.SampledFrom(pages).Draw(t, "page")
		for range 200 {
			href := starts.Draw(t, "start") + strings.Join(rapid.SliceOfN(pieces, 0, 10).Draw(t, "pieces"), "")
			checkAgainstLibrary(t, &r, page, href)
		}
	})
}

func FuzzResolve(f *testing.F) {
	for i, href := range []string{"../x?y#z", "//u@WWW.é.com:80/%2e/index.html", `https:\\0x7f.1`, "http://[::1]"} {
		f.Add(uint8(i), href)
	}
	f.Fuzz(func(t *testing.T, page uint8, href string) {
		if utf8.ValidString(href) {
			checkAgainstLibrary(t, new(Resolver), pages[int(page)%len(pages)], href)
		}
		host := Host(WithoutIndex(WithoutWWW(href)))
		if domain := Domain(host); (domain == "") != (host == "") {
			t.Fatalf("the host %q has the domain %q", host, domain)
		}
	})
}

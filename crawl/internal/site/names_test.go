package site

import (
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"pgregory.net/rapid"
)

// checkName asks that a server would find the file at its URL, and that a link
// that spells the name out leads there too, if any such link can.
func checkName(t interface{ Fatalf(string, ...any) }, name string) {
	key, err := whatwg.Parse(base + fileURL(name))
	if err != nil {
		t.Fatalf("%q: %v", name, err)
	}
	if served, err := url.Parse(key.Href(false)); err != nil || served.Path != "/"+name {
		t.Fatalf("%q has the URL %s, for which a server looks up %q (%v)", name, key, served.Path, err)
	}
	if strings.ContainsAny(name, "%#?\\\t\r\n") || !utf8.ValidString(name) {
		return
	}
	if link, err := whatwg.ParseRef(base, "./"+name); err != nil || link.Href(false) != key.Href(false) {
		t.Fatalf("%q has the URL %s, but a link to it gives %v (%v)", name, key, link, err)
	}
}

func TestAFileIsAtItsURL(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkName(t, rapid.StringMatching(`[\x01-.0-\x7fé語]{0,8}\.html`).Draw(t, "name")) })
}

func FuzzAFileIsAtItsURL(f *testing.F) {
	f.Add("a b%20+?#\\\xff\n")
	f.Add(`C:|^[]{}'"é`)
	f.Fuzz(func(t *testing.T, stem string) { checkName(t, strings.ReplaceAll(stem, "/", "")+".html") })
}

package table

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var keysInOrder = [][2]string{
	{"http://10.0.0.1/", "10.0.0.1/ http"},
	{"https://example-shop.org/", "org.example-shop/"},
	{"https://blog.example.org/z", "org.example.blog/z"},
	{"https://example.org", "org.example/ =https:%2F%2Fexample.org"},
	{"https://example.org/a?b", "org.example/a?b"},
	{"http://u@Example.org:8080/a?b", "org.example/a?b @http://u@Example.org:8080"},
	{"http://example.org/a?b", "org.example/a?b http"},
	{"https://example2.org/", "org.example2/"},
}

func TestADomainsRowsLieTogether(t *testing.T) {
	for i, pair := range keysInOrder {
		if got := Key(pair[0]); got != pair[1] || i > 0 && got <= keysInOrder[i-1][1] {
			t.Errorf("%s: got %q, want %q", pair[0], got, pair[1])
		}
		for _, domain := range []string{"example.org", "EXAMPLE.org.", "https://example.org/x"} {
			if domainSpan(domain).has(pair[1]) != (i >= 2 && i <= 6) {
				t.Errorf("%s and the domain %s", pair[0], domain)
			}
		}
	}
}

func checkKey(t interface{ Fatalf(string, ...any) }, url string) {
	if row := Key(url); URL(row) != url || strings.Contains(row, "\x00") {
		t.Fatalf("%q has the row %q, which gives %q", url, row, URL(row))
	}
}

func TestEveryURLHasARowOfItsOwn(t *testing.T) {
	part := rapid.SampledFrom(slices.Concat(strings.Split("http https :// / . : @ a B 1 255 ? # % = [::1] é \\", " "), []string{" ", "\x00", "https://", "1.2.3.4"}))
	rapid.Check(t, func(t *rapid.T) { checkKey(t, strings.Join(rapid.SliceOf(part).Draw(t, "parts"), "")) })
}

func FuzzKey(f *testing.F) {
	for _, pair := range keysInOrder {
		f.Add(pair[0])
	}
	f.Fuzz(func(t *testing.T, url string) { checkKey(t, url) })
}

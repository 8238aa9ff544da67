package page

import (
	"strings"
	"testing"
)

func BenchmarkParse(b *testing.B) {
	const item = `<li class="item"><a class="reference" href="../library/os.html?a=1&amp;b=2#open" title="Files">` +
		`<code><span class="pre">os.open()</span></code></a> opens a file, and <em>returns</em> its descriptor.</li>` + "\n"
	doc := "<!DOCTYPE html><meta charset=utf-8><title>Index</title><ul>" + strings.Repeat(item, 300)
	b.Run("Parser", func(b *testing.B) {
		var p Parser
		html := []byte(doc)
		b.SetBytes(int64(len(doc)))
		for b.Loop() {
			p.Parse(html, "text/html")
		}
	})
	b.Run("DOM", func(b *testing.B) {
		b.SetBytes(int64(len(doc)))
		for b.Loop() {
			if _, err := readDOM(doc); err != nil {
				b.Fatal(err)
			}
		}
	})
}

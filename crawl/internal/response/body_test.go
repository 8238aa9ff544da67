package response

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/crawl/internal/fetch"
)

func anyPage(t *rapid.T) string {
	start := rapid.SampledFrom([]string{"<!DOCTYPE html>", "\r\n\r\n <html>", "\uFEFF<p>", "Warning: a fault<br>", "12\n<p>a number, and no chunk"}).Draw(t, "start")
	return start + words(rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom([]int{100, 3000, 100_000}).Draw(t, "size"))
}

func TestEveryFormGivesTheSamePage(t *testing.T) {
	d := roomy()
	rapid.Check(t, func(t *rapid.T) {
		page := anyPage(t)
		body, labels := page, []string{}
		packers := rapid.SliceOfN(rapid.SampledFrom(compressions), 0, 3).Draw(t, "compressions")
		packers = append(packers, rapid.SliceOfN(rapid.SampledFrom([]packer{inChunks, inOneChunk}), 0, 1).Draw(t, "chunks")...)
		for _, p := range packers {
			body, labels = p.pack(body), append(labels, p.label)
		}
		if got, err := d.page(labelled(labels...), body, false); err != nil || got != page {
			t.Fatalf("%v gave %.50q and %v", labels, got, err)
		}
	})
}

func TestLabelsMayBeWrong(t *testing.T) {
	d := roomy()
	wrong := rapid.SliceOfN(rapid.SampledFrom([]string{"gzip", "deflate", "br", "zstd", "chunked", "identity", "UTF-8", "sdch"}), 0, 2)
	rapid.Check(t, func(t *rapid.T) {
		page, labels := anyPage(t), wrong.Draw(t, "labels")
		body := page
		for _, choice := range [][]packer{compressions, {inChunks, inOneChunk}} {
			if rapid.Bool().Draw(t, "packed") {
				body = rapid.SampledFrom(choice).Draw(t, "packer").pack(body)
			}
		}
		if got, err := d.page(labelled(labels...), body, false); err != nil || got != page {
			t.Fatalf("got %.50q and %v", got, err)
		}
	})
}

func TestPlainTextIsLeftAlone(t *testing.T) {
	d, text := roomy(), words(1, 5000)
	for first := byte(' '); first <= '~'; first++ {
		for second := byte(' '); second <= '~'; second++ {
			page := string([]byte{first, second}) + text
			if got, err := d.page(labelled("deflate", "br", "chunked"), page, false); err != nil || got != page {
				t.Fatalf("%.9q gave %.9q and %v", page, got, err)
			}
		}
	}
}

func TestOddBodies(t *testing.T) {
	const page = "<p>one page</p>"
	long := page + words(1, 100_000)
	for _, test := range []struct{ label, body, want string }{
		{"gzip", "", ""},
		{"gzip", asGzip.pack(""), ""},
		{"br", asBrotli.pack(""), ""},
		{"deflate", asDeflate.pack(""), ""},
		{"chunked", "0\r\n\r\n", ""},
		{"chunked", "0\r\n" + page, "0\r\n" + page},
		{"chunked", "3\r\n" + page, "3\r\n" + page},
		{"chunked", "3;x=y\n<p>\n00C \none page</p>\n0\nTrailer: z\n\n", page},
		{"chunked", "f\r\n" + page + "\r\n", page},
		{"chunked", "3\r\n<p>\r\nff\r\none", "<p>one"},
		{"gzip", asGzip.pack(page[:5]) + asGzip.pack(page[5:]) + "\r\n", page},
		{"br", asBrotli.pack(page) + "\r\n", page},
		{"zstd", asZstd.pack(page) + "junk", page},
		{"deflate", asDeflate.pack(page) + "junk", page},
		{"", asStored.pack(long), long},
		{"", asGzip.pack(asGzip.pack(page)), page},
		{"gzip", "\xff\xfe<\x00p\x00>\x00", "\xff\xfe<\x00p\x00>\x00"},
		{"gzip", "<p>\x00\x00\x00", "<p>\x00\x00\x00"},
	} {
		if got, err := roomy().page(labelled(test.label), test.body, false); err != nil || got != test.want {
			t.Errorf("%s %.40q gave %.40q and %v", test.label, test.body, got, err)
		}
	}
}

func TestUndecodableBodies(t *testing.T) {
	page := "<p>" + words(2, 400_000)
	for _, p := range compressions {
		body := p.pack(page)
		cut := body[:len(body)*3/4]
		for _, bad := range []string{cut, "\xff\xff\xff\xff" + body[4:]} {
			if _, err := roomy().page(labelled(p.label), bad, false); err == nil || !strings.Contains(err.Error(), "cannot be decoded") {
				t.Errorf("%s %.9q: %v", p.label, bad, err)
			}
		}
		if got, err := roomy().page(labelled(p.label), inChunks.pack(cut), true); err != nil || len(got) < len(page)/2 || !strings.HasPrefix(page, got) {
			t.Errorf("%s, truncated: %d bytes and %v", p.label, len(got), err)
		}
	}
	deep := "<p>"
	for range maxLayers + 1 {
		deep = asGzip.pack(deep)
	}
	small := asGzip.pack("<p>")
	for _, bad := range []string{deep, "3\r\n<p>\r\n2\r\nfour\r\n0\r\n\r\n", small[:len(small)-8] + "checksum", small[:5]} {
		if _, err := roomy().page(labelled("gzip"), bad, false); err == nil || !strings.Contains(err.Error(), "cannot be decoded") {
			t.Errorf("%q: %v", bad, err)
		}
	}
}

func TestSizeAndRoom(t *testing.T) {
	largest := strings.Repeat("x", fetch.MaxPageBytes)
	if got, err := roomy().page(labelled(), largest, false); err != nil || got != largest {
		t.Error(len(got), err)
	}
	tight := &Decoder{Room: 300_000}
	bomb := asZstd.pack(largest + "x")
	// Empty stored blocks, of which the inner layer makes nothing.
	hollow := asGzip.pack("")[:10] + strings.Repeat("\x00\x00\x00\xff\xff", 2*fetch.MaxPageBytes/5+1)
	const hugeWindow = "\x28\xb5\x2f\xfd\xa0\x00\x00\x00\x40"
	for i, test := range []struct {
		body string
		want error
	}{
		{largest[:tight.Room], nil}, {largest[:tight.Room+1], ErrMemory}, {asZstd.pack(largest), ErrMemory},
		{largest + "x", ErrTooLarge}, {bomb, ErrTooLarge}, {asGzip.pack(bomb), ErrTooLarge},
		{asBrotli.pack(largest + "x"), ErrTooLarge}, {asZstd.pack(hollow), ErrTooLarge}, {hugeWindow, ErrTooLarge},
		{"\x28\xb5\x2f\xfd\x00\x78", ErrMemory}, // a window of 32 MiB
	} {
		if _, err := tight.page(labelled(), test.body, false); !errors.Is(err, test.want) || cap(tight.body) > tight.Room {
			t.Errorf("%d: got %v, and holds %d bytes", i, err, cap(tight.body))
		}
	}
}

func TestWhatIsHTML(t *testing.T) {
	for _, test := range []struct {
		fields, body string
		want         bool
	}{
		{"Content-Type: TEXT/HTML;charset=x\n", "text", true},
		{"Content-Type: application/xhtml+xml\n", "", true},
		{"Content-Type: text/plain\n", "<html>", false},
		{"Content-Type: text/plain\nContent-Type: text/html\nContent-Type: odd\n", "text", true},
		{"Content-Type: */*\n", "\n<HTML\n>", true},
		{"", asGzip.pack("<!doctype html>"), true},
		{"", "<abc>", false},
		{"Content-Encoding: gzip\n", "\x89PNG\r\n\x1a\n\x00\x00", false},
	} {
		if _, err := roomy().page(test.fields, test.body, false); (err == nil) != test.want || err != nil && !errors.Is(err, errNotHTML) {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func FuzzBody(f *testing.F) {
	for _, p := range append(compressions, inChunks) {
		f.Add(labelled(p.label), p.pack("<p>a page, a page</p>"))
	}
	used := roomy()
	f.Fuzz(func(t *testing.T, fields, body string) {
		want, errWant := used.page(fields[:min(len(fields), 1000)], body, false)
		got, err := (&Decoder{Room: 100}).page(fields[:min(len(fields), 1000)], body, false)
		if !errors.Is(err, ErrMemory) && (got != want || (err == nil) != (errWant == nil)) {
			t.Fatal(got, want, err, errWant)
		}
	})
}

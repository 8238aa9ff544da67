package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"

	"github.com/rondo/rondo/internal/output"
)

// Pages are dealt to hosts in turn, as a polite crawler visits them. So further ones lie all over a table.
const webHosts = 1000

func webPage(number int) *url.URL {
	place := number / webHosts
	return pageURL(number%webHosts, fmt.Sprintf("section-%d/article-%d.html", place%10, place))
}

func (w *workspace) prepareWeb(ctx context.Context, first, pages int) (string, error) {
	return w.ensureInput(fmt.Sprintf("web-%d-%d.warc.gz", first, pages), func(path string) error {
		return output.Write(ctx, path, func(out io.Writer) error { return writeWeb(ctx, out, first, first+pages) })
	})
}

// writeWeb gives each page 2 kB of text and 20 links: 8 that all on its host have, 9 more within that, and 3 to any other.
func writeWeb(ctx context.Context, out io.Writer, first, end int) (err error) {
	const textBytes, proseBytes = 2000, 1 << 20
	var prose bytes.Buffer
	if err := writeProse(&prose, proseBytes, proseSeed); err != nil {
		return err
	}
	buffered, random := bufio.NewWriterSize(out, 1<<20), rand.New(rand.NewPCG(uint64(first), 0))
	text := func(size int) []byte { return prose.Bytes()[random.IntN(proseBytes-size):][:size] }
	warc, page := newWARCWriter(buffered), []byte(nil)
	for number := first; number < end && err == nil && ctx.Err() == nil; number++ {
		onHost := func(place int) *url.URL { return webPage(place*webHosts + number%webHosts) }
		if number >= 8*webHosts && random.Float64() < movedShare {
			err = warc.exchange(webPage(number), "301 Moved Permanently", "Location: "+onHost(random.IntN(8)).String()+"\r\n", nil)
			continue
		}
		page = fmt.Appendf(page[:0], "<!doctype html><title>Page %d %s</title><p>%s</p>\n", number, text(30), text(textBytes))
		for link := range 20 {
			switch {
			case link < 8:
				page = fmt.Appendf(page, "<a href=%q>Section %d</a>\n", onHost(link).Path, link)
			case link < 17:
				page = fmt.Appendf(page, "<a href=%q>%s</a>\n", onHost(random.IntN(max(1, end/webHosts))).Path, text(20))
			default:
				page = fmt.Appendf(page, "<a href=%q>%s</a>\n", webPage(random.IntN(end)), text(20))
			}
		}
		err = warc.exchange(webPage(number), "200 OK", "Content-Type: text/html; charset=utf-8\r\n", page)
	}
	if err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = ctx.Err()
	}
	return err
}

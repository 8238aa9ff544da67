package main

import (
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"

	"github.com/rondo/rondo/internal/output"
)

const (
	warcInput     = "crawl.warc.gz"
	warcHTMLBytes = 1e9
	// The shares of pages that have moved, and that name another host's copy as canonical.
	movedShare, duplicateShare = 0.03, 0.03
)

var (
	canonicalTag = regexp.MustCompile(`(?i)<link\s[^>]*rel=["']?canonical[^>]*>`)
	headTag      = regexp.MustCompile(`(?i)<head(\s[^>]*)?>`)
)

func (w *workspace) prepareWARC(ctx context.Context, name string, firstHost int, htmlBytes int64) (string, error) {
	return w.ensureInput(name, func(path string) error {
		if w.site == "" {
			return errors.New("give -site, a folder of HTML such as the one that Debian's python3.11-doc installs")
		}
		return output.Write(ctx, path, func(out io.Writer) error { return writeCrawl(ctx, out, os.DirFS(w.site), firstHost, htmlBytes) })
	})
}

// writeCrawl copies a whole site to one host after another, until there are so
// many bytes of HTML. It holds one page at a time, as a process that measures must.
func writeCrawl(ctx context.Context, out io.Writer, site fs.FS, firstHost int, htmlBytes int64) error {
	c := siteCopier{warc: newWARCWriter(out), random: rand.New(rand.NewPCG(1, 1)), host: firstHost}
	for ; c.htmlBytes < htmlBytes; c.host++ {
		err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path.Ext(name) != ".html" {
				return err
			}
			page, err := fs.ReadFile(site, name)
			if err != nil {
				return err
			}
			return errors.Join(c.copyPage(name, page), ctx.Err())
		})
		if err != nil {
			return fmt.Errorf("copying the folder given as -site: %w", err)
		}
		if c.htmlBytes == 0 {
			return errors.New("the folder given as -site has no .html file with anything in it")
		}
	}
	return nil
}

type siteCopier struct {
	warc      *warcWriter
	random    *rand.Rand
	host      int
	htmlBytes int64
}

func pageURL(host int, name string) *url.URL {
	return &url.URL{Scheme: "https", Host: fmt.Sprintf("site%d.example", host), Path: "/" + name}
}

func (c *siteCopier) copyPage(name string, page []byte) error {
	place := pageURL(c.host, name)
	canonical := place
	switch draw := c.random.Float64(); {
	case draw < movedShare:
		// Links still point at the old name. In the same folder, the page's own stay as they were.
		moved := pageURL(c.host, path.Join(path.Dir(name), "moved-"+path.Base(name)))
		if err := c.warc.exchange(place, "301 Moved Permanently", "Location: "+moved.String()+"\r\n", nil); err != nil {
			return err
		}
		place, canonical = moved, moved
	case draw < movedShare+duplicateShare && c.host > 0:
		canonical = pageURL(c.host-1, name)
	}
	page = withCanonical(page, canonical)
	c.htmlBytes += int64(len(page))
	return c.warc.exchange(place, "200 OK", "Content-Type: text/html; charset=utf-8\r\n", page)
}

// withCanonical replaces a page's own canonical, which would merge all its
// copies. A page with no head tag stays as it is.
func withCanonical(page []byte, canonical *url.URL) []byte {
	head := headTag.FindIndex(page)
	if head == nil {
		return page
	}
	before, after := page[:head[1]], page[head[1]:]
	if old := canonicalTag.FindIndex(after); old != nil {
		before, after = page[:head[1]+old[0]], after[old[1]:]
	}
	return slices.Concat(before, fmt.Appendf(nil, `<link rel="canonical" href="%s">`, html.EscapeString(canonical.String())), after)
}

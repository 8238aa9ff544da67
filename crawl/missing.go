package crawl

import (
	"fmt"
	"iter"
	"strings"

	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/iterate"
)

// warnOfMissingFiles shows a wrong --base-url, and a server's own rules, such
// as /about for about.html, which would part pages from their in-links.
func (p *pipeline) warnOfMissingFiles(files captures, links iterate.Source[string, link]) {
	underBase := func(url string, isFile bool, put func(string, bool) error) error {
		if !strings.HasPrefix(url, p.BaseURL) {
			return nil
		}
		path, _, _ := strings.Cut(url, "?")
		return put(path, isFile)
	}
	missing := run(p, iterate.Job[string, bool, string, bool, struct{}]{
		Name: "files",
		Map: func(url string, isFile bool, out *iterate.Emitter[string, bool]) error {
			out.Emit(url, isFile)
			return nil
		},
		Combine: func(a, b bool) bool { return a || b },
		Reduce: func(_ string, areFiles iter.Seq[bool], out *iterate.Output[struct{}]) error {
			for isFile := range areFiles {
				if isFile {
					return nil
				}
			}
			out.Emit(struct{}{})
			return nil
		},
	}, iterate.Concat(
		iterate.Transform(files, func(name string, _ capture, put func(string, bool) error) error { return underBase(name, true, put) }),
		iterate.Transform(links, func(_ string, l link, put func(string, bool) error) error { return underBase(l.target, false, put) }),
	))
	var urls sample
	if p.err == nil {
		p.err = missing.Each(p.ctx, func(url string, _ struct{}) error { urls.add(url); return nil })
	}
	p.warnOf("URLs under --base-url that are linked to but have no file", urls)
}

// A sample counts some URLs, and names the first few.
type sample struct {
	count int64
	named []string
}

func (s *sample) add(url string) {
	const mostNamed = 3
	if s.count++; s.count <= mostNamed {
		s.named = append(s.named, input.Quote(url))
	}
}

func (p *pipeline) warnOf(what string, urls sample) {
	if urls.count > 0 {
		p.summary.Warnings = append(p.summary.Warnings, fmt.Sprintf("%s: %d, such as %s", what, urls.count, strings.Join(urls.named, ", ")))
	}
}

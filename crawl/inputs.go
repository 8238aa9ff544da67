package crawl

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/site"
	"github.com/rondo/rondo/crawl/internal/warc"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/frogheader"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/iterate"
)

const (
	warcFormat      = "warc"
	siteFormat      = "site"
	exportFormat    = "screaming-frog"
	hostGraphFormat = "hostgraph"
)

// Formats returns the values of [Options.Format]. WAT files are "warc".
func Formats() []string { return []string{warcFormat, siteFormat, exportFormat, hostGraphFormat} }

// Recognise says whether any of the inputs is a crawl. A pipe is one only by
// [Options.Format], since looking at it would use it up.
func Recognise(ctx context.Context, paths []string, o Options) bool {
	if o.Format = strings.ToLower(o.Format); o.Format != "" {
		return slices.Contains(Formats(), o.Format)
	}
	in, _ := classify(ctx, paths, o) // whoever reads them meets the error again
	return len(in.files) > 0
}

// inputs are paths by their format.
type inputs struct {
	warcs, sites, exports []string
	vertices, edges       []string
	unknown               []string
	files                 []datasets.File
}

func (in *inputs) add(format string, paths ...string) {
	list := map[string]*[]string{warcFormat: &in.warcs, siteFormat: &in.sites, exportFormat: &in.exports, hostGraphFormat: &in.edges, "": &in.unknown}[format]
	*list = append(*list, paths...)
	for _, path := range paths {
		if format != "" {
			in.files = append(in.files, datasets.File{Name: input.NameOf(path), Format: format})
		}
	}
}

func (in inputs) records(baseURL string) fetch.Source {
	var sources []fetch.Source
	if len(in.warcs) > 0 {
		sources = append(sources, warc.Source(in.warcs...))
	}
	if len(in.sites) > 0 {
		sources = append(sources, site.Source(baseURL, in.sites...))
	}
	return iterate.Concat(sources...)
}

func settleInputs(ctx context.Context, paths []string, o Options) (_ Options, in inputs, err error) {
	if o, err = o.settled(); err == nil {
		in, err = classify(ctx, paths, o)
	}
	if err == nil {
		err = in.check(o)
	}
	return o, in, err
}

func classify(ctx context.Context, paths []string, o Options) (in inputs, _ error) {
	if o.Format == "" || o.Format == hostGraphFormat {
		if vertices, edges := hostGraphIn(ctx, paths, o); len(vertices) > 0 {
			in.vertices = vertices
			in.add(hostGraphFormat, edges...)
			return in, nil
		}
	}
	for _, path := range paths {
		info, err := files.Stat(ctx, path)
		switch {
		case path == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular():
			in.add(o.Format, path)
			continue
		case err != nil:
			return in, err
		case info.IsDir():
			err = in.addFolder(ctx, path, o)
		case o.Format != "":
			in.add(o.Format, path)
		default:
			in.add(formatOfFile(ctx, path), path)
		}
		if err != nil {
			return in, err
		}
	}
	slices.Sort(in.exports) // of repeats, the first row's anchor is kept
	return in, nil
}

// formatOfFile trusts the name of a WARC file whose start is damaged.
func formatOfFile(ctx context.Context, path string) string {
	var head []byte
	if file, err := input.Open(ctx, path, nil); err == nil {
		defer file.Close()
		head = file.Head()
	}
	switch {
	case warc.Recognise(head) || hasWARCName(path):
		return warcFormat
	case frogheader.Is(head):
		return exportFormat
	case strings.Contains(plainExtension(path), "htm") && site.Recognise(ctx, path):
		return siteFormat
	}
	return ""
}

func hasWARCName(path string) bool {
	return slices.Contains([]string{".warc", ".wat", ".wet"}, plainExtension(path))
}

// plainExtension looks past compression, and the mark of a file that a crawler has not yet closed.
func plainExtension(path string) string {
	return input.Extension(strings.TrimSuffix(strings.ToLower(path), ".open"))
}

// check refuses what could only be read by ignoring an input or an option.
func (in inputs) check(o Options) error {
	switch {
	case len(in.unknown) > 0:
		return &input.Error{
			File: input.NameOf(in.unknown[0]), Err: errors.New("this is not known to be a crawl"),
			Fix: "give WARC or WAT files, a folder of HTML with --base-url, or Screaming Frog's export of links; " +
				"a pipe needs --format, and rondo convert writes a graph's edges",
		}
	case len(in.sites) > 0 && o.BaseURL == "":
		return badOption("%s holds HTML; give the address that it is served at, with --base-url", in.sites[0])
	case len(in.sites) == 0 && o.BaseURL != "":
		return badOption("--base-url is only for a folder of HTML")
	case len(in.vertices) > 0 != (len(in.edges) > 0):
		return badOption("a host graph needs its edges, and its vertices: in a file with that word in its name, or with --names")
	case len(in.vertices) > 0 && o.Internal:
		return badOption("--internal does not apply to a host graph, which does not say what was crawled")
	case len(in.exports)+len(in.edges) == 0 && o.Delimiter+o.Encoding != "":
		return badOption("--delimiter and --encoding do not apply to WARC files or HTML")
	}
	return nil
}

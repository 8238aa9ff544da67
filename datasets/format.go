package datasets

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/datasets/konect"
	"github.com/rondo/rondo/datasets/matrixmarket"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/frogheader"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/sidefile"
	"github.com/rondo/rondo/internal/storedir"
)

type format string

const (
	edgesFormat        format = "edges"
	adjacencyFormat    format = "adjacency"
	konectFormat       format = "konect"
	graphalyticsFormat format = "graphalytics"
	matrixFormat       format = "mtx"
	parquetFormat      format = "parquet"
	arrowFormat        format = "arrow"
	webGraphFormat     format = "webgraph"
	storeFormat        format = "rondo"
)

// Formats returns the values of [Options.Format].
func Formats() []string {
	var names []string
	for _, f := range []format{edgesFormat, adjacencyFormat, konectFormat, graphalyticsFormat, matrixFormat, parquetFormat, arrowFormat, webGraphFormat, storeFormat} {
		names = append(names, string(f))
	}
	return names
}

// formatNamed also knows the other names that people give the formats.
func formatNamed(name string) (f format, known bool) {
	switch name = strings.ToLower(strings.ReplaceAll(name, "-", "")); name {
	case "csv", "tsv", "text", "delimited", "edgelist", "snap":
		return edgesFormat, true
	case "adj", "adjlist":
		return adjacencyFormat, true
	case "matrixmarket":
		return matrixFormat, true
	case "feather", "ipc":
		return arrowFormat, true
	case "bvgraph":
		return webGraphFormat, true
	case "store":
		return storeFormat, true
	}
	return format(name), slices.Contains(Formats(), name)
}

// formatOfPath knows the formats that take more than one file. For any other it returns "".
func formatOfPath(ctx context.Context, path string) format {
	if info, err := files.Stat(ctx, path); err == nil && info.IsDir() && (storedir.HasExtension(path) || storedir.HasManifest(ctx, path)) {
		return storeFormat
	}
	if input.Extension(path) == ".graph" {
		return webGraphFormat
	}
	if _, _, ok := sidefile.Pair(ctx, path); ok {
		return graphalyticsFormat
	}
	return ""
}

// formatOfFile trusts a signature above a name.
func (o Options) formatOfFile(file *input.File) (format, error) {
	head, ext := file.Head(), input.Extension(file.Name)
	if err := inputs.CheckCompression(file.Name, head); err != nil {
		return "", err
	}
	switch {
	case inputs.IsParquet(head):
		return parquetFormat, nil
	case inputs.IsArrow(head):
		return arrowFormat, nil
	case matrixmarket.Recognise(head):
		return matrixFormat, nil
	case konect.Recognise(head):
		return konectFormat, nil
	case ext == ".v":
		return "", &input.Error{File: file.Name, Err: errors.New("these are vertices, with no .e file of edges beside them"), Fix: "give the edges, and this file with --nodes"}
	}
	if f, known := formatNamed(strings.TrimPrefix(ext, ".")); known && f != edgesFormat && f != konectFormat && f != storeFormat {
		return f, nil
	}
	switch other := inputs.ForeignFormat(head, ext); {
	case strings.Contains(other, "WARC"):
		return "", &input.Error{
			File: file.Name, Err: errors.New("this looks like a WARC file"),
			Fix: "if it comes down a pipe, give --format warc; in Go, use crawl.Open",
		}
	case other != "":
		return "", &input.Error{
			File: file.Name, Err: errors.New("this looks like " + other + ", which Rondo does not read"),
			Fix: "export the edges as CSV or Parquet; or, if each row is an edge, give --format edges",
		}
	case o.Source == "" && o.Target == "" && frogheader.Is(head):
		return "", &input.Error{
			File: file.Name, Err: errors.New("this looks like a link export of Screaming Frog's, whose rows for images and scripts are not links"),
			Fix: "give --format screaming-frog, or --format edges to take every row",
		}
	}
	return edgesFormat, nil
}

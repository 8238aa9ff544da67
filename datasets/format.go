package datasets

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/graphalytics"
	"github.com/rondo/rondo/datasets/konect"
	"github.com/rondo/rondo/datasets/matrixmarket"
	"github.com/rondo/rondo/internal/input"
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

// extension is in lower case, and looks past any for compression.
func extension(path string) string {
	path = strings.ToLower(path)
	if ext := filepath.Ext(path); slices.Contains([]string{".gz", ".zst", ".zstd", ".bz2"}, ext) {
		path = strings.TrimSuffix(path, ext)
	}
	return filepath.Ext(path)
}

// formatOfPath knows the formats that take more than one file. For any other it returns "".
func formatOfPath(path string) format {
	if info, err := os.Stat(path); err == nil && info.IsDir() && (storedir.HasExtension(path) || storedir.HasManifest(path)) {
		return storeFormat
	}
	if extension(path) == ".graph" {
		return webGraphFormat
	}
	if _, _, ok := graphalytics.Pair(path); ok {
		return graphalyticsFormat
	}
	return ""
}

// formatOfFile trusts a signature above a name.
func formatOfFile(file *input.File) (format, error) {
	head, ext := file.Head(), extension(file.Name)
	switch {
	case hasSignature(head, "PAR1"):
		return parquetFormat, nil
	case hasSignature(head, arrowFileSignature), hasSignature(head, "\xff\xff\xff\xff"):
		return arrowFormat, nil
	case matrixmarket.Recognise(head):
		return matrixFormat, nil
	case konect.Recognise(head):
		return konectFormat, nil
	case hasSignature(head, "\xfd7zXZ"), bytes.HasPrefix(head, []byte("\x04\x22\x4d\x18")), hasSignature(head, "7z\xbc\xaf"):
		return "", &input.Error{File: file.Name, Err: errors.New("this is compressed with xz, LZ4 or 7-Zip"), Fix: "unpack it, perhaps into a pipe; Rondo reads gzip, zstd and bzip2"}
	case ext == ".v":
		return "", &input.Error{File: file.Name, Err: errors.New("these are vertices, with no .e file of edges beside them"), Fix: "give the edges, and this file with --nodes"}
	}
	if f, known := formatNamed(strings.TrimPrefix(ext, ".")); known && f != edgesFormat && f != konectFormat && f != storeFormat {
		return f, nil
	}
	if other := foreignFormat(head, ext); other != "" {
		return "", &input.Error{
			File: file.Name, Err: errors.New("this looks like " + other + ", which Rondo does not read"),
			Fix: "export the edges as CSV or Parquet; or, if each row is an edge, give --format edges",
		}
	}
	return edgesFormat, nil
}

const arrowFileSignature = "ARROW1"

// hasSignature wants a NUL too, since a node's name could start with the same letters.
func hasSignature(head []byte, signature string) bool {
	return bytes.HasPrefix(head, []byte(signature)) && bytes.IndexByte(head, 0) >= 0
}

// foreignFormat names the formats whose lines could pass for edges.
func foreignFormat(head []byte, ext string) string {
	words := strings.Fields(strings.ToLower(strings.TrimPrefix(string(head), "\uFEFF")))
	start := strings.Join(words[:min(len(words), 4)], "")
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(start, prefix) })
	}
	switch {
	case hasSignature(head, "PK\x03\x04"):
		return "a zip archive or a spreadsheet"
	case len(head) > 262 && string(head[257:262]) == "ustar" && head[99] == 0:
		return "a tar archive"
	case starts(`{"`, `[{`, `[[`) || ext == ".json" || ext == ".jsonl" || ext == ".ndjson":
		return "JSON"
	case starts("<?xml", "<graphml", "<gexf", "<!doctype", "<html"):
		return "XML or HTML"
	case starts("graph[") || ext == ".gml":
		return "GML"
	case starts("digraph", "strictdigraph", "graph") && strings.Contains(start, "{") || ext == ".dot" || ext == ".gv":
		return "Graphviz's DOT"
	case starts("*vertices", "*network"):
		return "a Pajek network"
	case ext == ".sif" || ext == ".nt" || ext == ".ttl":
		return "triples with the relation in the middle"
	case ext == ".graph-txt":
		return "the text form of a WebGraph"
	case starts("warc/"):
		return "a WARC file"
	}
	return ""
}

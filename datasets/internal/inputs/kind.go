package inputs

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/rondo/rondo/internal/input"
)

// IsParquet says whether head starts a Parquet file.
func IsParquet(head []byte) bool { return hasSignature(head, "PAR1") }

// IsArrowFile says whether head starts an Arrow IPC file, which ends in a footer.
func IsArrowFile(head []byte) bool { return hasSignature(head, "ARROW1") }

// IsArrow says whether head starts an Arrow IPC file or stream.
func IsArrow(head []byte) bool { return IsArrowFile(head) || hasSignature(head, "\xff\xff\xff\xff") }

// CheckCompression refuses the kinds of compression that are not undone.
func CheckCompression(name string, head []byte) error {
	if hasSignature(head, "\xfd7zXZ") || bytes.HasPrefix(head, []byte("\x04\x22\x4d\x18")) || hasSignature(head, "7z\xbc\xaf") {
		return &input.Error{File: name, Err: errors.New("this is compressed with xz, LZ4 or 7-Zip"), Fix: "unpack it, perhaps into a pipe; Rondo reads gzip, zstd and bzip2"}
	}
	return nil
}

// hasSignature wants a NUL too, since a node's name could start with the same letters.
func hasSignature(head []byte, signature string) bool {
	return bytes.HasPrefix(head, []byte(signature)) && bytes.IndexByte(head, 0) >= 0
}

// ForeignFormat names the formats whose lines could pass for rows.
func ForeignFormat(head []byte, ext string) string {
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

package matrixmarket

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

// maxUntouched keeps a tiny file from claiming the memory of billions of nodes.
const maxUntouched = 50_000_000

const bannerFix = `write it like "%%MatrixMarket matrix coordinate real general"`

// Recognise says whether head, the first bytes of a file, has the banner.
func Recognise(head []byte) bool {
	text := rows.NewReader("", bytes.NewReader(head))
	if text.Decode("") != nil {
		return false
	}
	_, line := skipComments(text)
	return line > 0
}

// header is what stands above the entries.
type header struct {
	field, symmetry      string // empty without a banner
	nodes, entries       int64
	bannerLine, sizeLine int64
}

func (h header) mirrored() bool { return h.bannerLine > 0 && h.symmetry != "general" }

func (h header) describe() string {
	if h.bannerLine == 0 {
		return "Matrix Market with no banner, so general"
	}
	return "Matrix Market, " + h.field + " " + h.symmetry
}

func readHeader(text *rows.Reader) (h header, err error) {
	var banner string
	if banner, h.bannerLine = skipComments(text); h.bannerLine > 0 {
		if err := h.parseBanner(banner); err != nil {
			return h, text.Locate(h.bannerLine-text.Lines, err)
		}
	}
	size, err := text.TakeLine()
	if err != nil {
		return h, err
	}
	h.sizeLine = text.Lines
	if err := h.parseSize(size); err != nil {
		return h, text.Locate(0, err)
	}
	return h, nil
}

// skipComments returns the first banner among the comments at the top, if any.
// Network Repository writes it with one %.
func skipComments(text *rows.Reader) (banner string, bannerLine int64) {
	const mark = "matrixmarket"
	text.SkipLines(func(line []byte, number int64) bool {
		if line[0] != '%' {
			return line[0] == '#'
		}
		rest := bytes.TrimLeft(line, "% \t")
		if bannerLine > 0 || len(rest) < len(mark) || !strings.EqualFold(string(rest[:len(mark)]), mark) {
			return true
		}
		// After a space, the word may also start an ordinary comment.
		if line[len(line)-len(rest)-1] == '%' || bytes.Contains(bytes.ToLower(rest), []byte("coordinate")) {
			banner, bannerLine = string(line), number
		}
		return true
	})
	return banner, bannerLine
}

func (h *header) parseBanner(banner string) error {
	words := strings.Fields(strings.ToLower(strings.TrimLeft(banner, "%")))[1:]
	switch {
	case slices.Contains(words, "array"):
		return rows.Fault("save it as a sparse matrix, which gives the coordinate format", "the array format, for dense matrices, is not read")
	case len(words) != 4:
		return rows.Fault(bannerFix, "the banner %s does not have four words after its first", input.Quote(banner))
	}
	for i, known := range [][]string{
		{"matrix"},
		{"coordinate"},
		{"pattern", "integer", "unsigned-integer", "real", "double", "complex"},
		{"general", "symmetric", "skew-symmetric", "hermitian"},
	} {
		if !slices.Contains(known, words[i]) {
			return rows.Fault(bannerFix, "the banner has %s where it needs %s", input.Quote(words[i]), strings.Join(known, " or "))
		}
	}
	h.field, h.symmetry = words[2], words[3]
	return nil
}

func (h *header) parseSize(line []byte) error {
	fix := "give the rows, columns and entries on the line above the entries, parted by spaces"
	if len(line) == 0 {
		return rows.Fault("if the file is not cut short, "+fix, "the file ends before the size line")
	}
	if h.bannerLine == 0 {
		fix += "; if the file is an edge list, give --format edges"
	}
	var size []int64
	for field := range bytes.FieldsSeq(line) {
		n, ok := rows.ParseInteger(field)
		if size = append(size, n); !ok || n < 0 {
			size = nil
			break
		}
	}
	if len(size) != 3 {
		return rows.Fault(fix, "%s is not a size line of three whole numbers", input.Quote(line))
	}
	h.nodes, h.entries = size[0], size[2]
	switch {
	case size[0] != size[1]:
		if h.bannerLine > 0 {
			fix = `if rows and columns are the same nodes, write the larger count for both; if they are two kinds of node, ` +
				`put "% bip unweighted" in place of the lines down to this one, and give --format konect`
		}
		return rows.Fault(fix, "the matrix has %d rows and %d columns, but that of a graph is square", size[0], size[1])
	case h.nodes > graph.MaxNodes:
		return rows.Fault("correct the size line", "the matrix has %d rows, but a graph can have at most %d nodes", h.nodes, graph.MaxNodes)
	case h.nodes-2*min(h.entries, h.nodes) > maxUntouched:
		return rows.Fault("correct the size line, or remove the lines down to this one and give --format edges, which keeps only nodes with edges",
			"%d entries leave more than the limit of %d of the %d nodes without an edge", h.entries, maxUntouched, h.nodes)
	}
	return nil
}

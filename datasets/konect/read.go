package konect

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

// Recognise says whether head, the first bytes of a file, has KONECT's first line.
func Recognise(head []byte) bool {
	text := rows.NewReader("", bytes.NewReader(head))
	return text.Decode("") == nil && readHeader(text).kindLine > 0
}

// Read adds the network in r to b, on b's threads. Messages call the file name.
// The summary counts edges as stored, before any mirroring, and warns if the
// header gives another count.
//
// Column 3 holds the weights if o.Weight is "3", "weight" or "value", and column
// 4 if it is "4". Of the other options only Encoding applies, and the rest are
// errors. After an error, b holds some of the edges and should be dropped.
func Read(ctx context.Context, b *graph.Builder, name string, r io.Reader, o delimited.Options) (delimited.Summary, error) {
	weight, err := weightColumn(name, o)
	if err != nil {
		return delimited.Summary{}, err
	}
	text := rows.NewReader(name, r)
	if err := text.Decode(o.Encoding); err != nil {
		return delimited.Summary{}, err
	}
	h := readHeader(text)
	if err := h.check(text); err != nil {
		return delimited.Summary{}, err
	}

	edges := &rows.Numbered{Reader: text, Weight: weight, Ragged: true, Undirected: h.kind != "asym"}
	guessed := strings.TrimSpace("KONECT, " + h.kind + " " + h.weights)
	if h.kind == "bip" {
		edges.Prefixes = [2]string{"L", "R"}
		guessed += ", with L before the numbers in column 1 and R before those in column 2"
	}
	if edges.Undirected {
		b.Mirror(true)
		defer b.Mirror(false)
	}
	sum, err := delimited.ReadEdges(ctx, b, name, edges, delimited.Options{})
	if fault := new(input.Error); errors.As(err, &fault) {
		fault.Guessed = guessed
	}
	if err != nil {
		return delimited.Summary{}, err
	}
	sum.Guessed = guessed
	if h.countLine > 0 && h.edges != sum.Edges {
		warning := fmt.Errorf("the header gives %d edges, but the file has %d; it may be cut short or edited", h.edges, sum.Edges)
		sum.Warnings = append(sum.Warnings, text.Locate(h.countLine-text.Lines, warning).Error())
	}
	return sum, nil
}

func weightColumn(name string, o delimited.Options) (int, error) {
	if err := rows.RefuseLayout(name, "a KONECT file", o.Source, o.Target, o.Delimiter, o.Header != delimited.HeaderGuess); err != nil {
		return 0, err
	}
	switch strings.ToLower(o.Weight) {
	case "":
		return 0, nil
	case "3", "weight", "value":
		return 3, nil
	case "4":
		return 4, nil
	}
	return 0, rows.BadOption(name, "give --weight 3", "--weight %s: a KONECT file has weights in column 3 and times in column 4", input.Quote(o.Weight))
}

// header is what the comments at the top say. A line is 0 if it is missing.
type header struct {
	kind, weights       string
	edges               int64
	kindLine, countLine int64
}

func readHeader(text *rows.Reader) (h header) {
	text.SkipLines(func(line []byte, number int64) bool {
		if line[0] != '%' {
			return line[0] == '#'
		}
		words := strings.Fields(strings.ToLower(strings.TrimLeft(string(line), "%")))
		switch {
		case h.kindLine == 0 && namesKind(words):
			h.kind, h.weights, h.kindLine = words[0], append(words, "")[1], number
		case h.kindLine > 0 && h.countLine == 0 && len(words) == 3 && !slices.ContainsFunc(words, isText):
			h.edges, _ = rows.ParseInteger([]byte(words[0]))
			h.countLine = number
		}
		return true
	})
	return h
}

func namesKind(words []string) bool {
	weights := []string{"unweighted", "positive", "posweighted", "multiposweighted", "signed", "multisigned", "weighted", "multiweighted", "dynamic"}
	return len(words) > 0 && slices.Contains([]string{"sym", "asym", "bip"}, words[0]) && (len(words) == 1 || slices.Contains(weights, words[1]))
}

func isText(word string) bool {
	_, ok := rows.ParseInteger([]byte(word))
	return !ok
}

func (h header) check(text *rows.Reader) error {
	switch {
	case h.kindLine == 0:
		if _, err := text.TakeLine(); err != nil {
			return err
		}
		return text.Locate(1-text.Lines, rows.Fault(`put a line such as "% asym unweighted" at the top, or give --format edges`,
			"no line gives the kind of network (sym, asym or bip) and of weights"))
	case h.weights == "dynamic":
		return text.Locate(h.kindLine-text.Lines, rows.Fault(`to read each event as an edge, write "positive" in place of "dynamic"`,
			"a dynamic network lists the adding and removing of edges, not the edges of one graph"))
	}
	return nil
}

package adjacency

import (
	"bytes"
	"cmp"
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
	"github.com/rondo/rondo/internal/parallel"
)

// maxLineBytes has room for 25 million targets of nine digits.
const maxLineBytes = 256 << 20

// Read adds the nodes and edges in r to b, on b's threads. Messages call the
// file name.
//
// o.Delimiter is what parts the targets, and o.Header says whether to skip the
// first line. Source, Target and Weight are errors. After an error, b holds
// some of the edges and should be dropped.
func Read(ctx context.Context, b *graph.Builder, name string, r io.Reader, o delimited.Options) (delimited.Summary, error) {
	return read(ctx, b, name, r, o, maxLineBytes)
}

func read(ctx context.Context, b *graph.Builder, name string, r io.Reader, o delimited.Options, lineBytes int) (delimited.Summary, error) {
	if o.Source != "" || o.Target != "" || o.Weight != "" {
		return delimited.Summary{}, rows.BadOption(name, "leave them out; --reverse turns the edges round",
			"--source, --target and --weight do not apply to adjacency lists, which have no columns")
	}
	if err := o.Validate(); err != nil {
		return delimited.Summary{}, rows.BadOption(name, "", "%v", err)
	}
	text := rows.NewReader(name, r)
	if err := text.Decode(o.Encoding); err != nil {
		return delimited.Summary{}, err
	}
	top, err := skipTop(text, o.Header)
	if err != nil {
		return delimited.Summary{}, err
	}
	given, _ := rows.ParseDelimiter(o.Delimiter) // validated
	sample := takeSample(text.Head())
	best, rival := guessForm(sample, cmp.Or(given, top.delimiter))
	var title string
	if o.Header == delimited.HeaderGuess && best.hasTitle() {
		title = input.Quote(sample[0])
	}

	parsers := make([]*parser, parallel.Threads(b.Threads))
	for i := range parsers {
		parsers[i] = &parser{form: best.form, numbered: best.integers && given == 0, decoded: text.Decoded, batch: b.NewBatch()}
	}
	lines := rows.Dialect{Delimiter: rows.WholeLine, Raw: true, RowBytes: lineBytes}
	err = text.Scan(ctx, len(parsers), lines, func(worker int, s *rows.Scanner) error { return parsers[worker].parseBlock(s) })
	if fault := new(input.Error); errors.As(err, &fault) && !errors.Is(err, text.Err()) {
		fault.Guessed = best.describe()
	}
	if err != nil {
		return delimited.Summary{}, err
	}

	sum := delimited.Summary{SkippedLines: text.Lines, Guessed: best.describe()}
	warn := func(line int64, format string, args ...any) {
		sum.Warnings = append(sum.Warnings, (&input.Error{File: name, Line: line, Err: fmt.Errorf(format, args...)}).Error())
	}
	var oddNames []string
	for _, p := range parsers {
		sum.Edges += p.edges
		sum.SkippedLines += p.skipped
		if p.oddName != nil {
			oddNames = append(oddNames, string(p.oddName))
		}
	}
	if top.hashed != nil {
		warn(top.hashedLine, "%s was skipped as a comment; if it is a list, put its node in quotes (a space after the # ends this warning)", input.Quote(top.hashed))
	}
	if rival != nil && given == 0 {
		warn(text.Lines+1, "read as %s, but they could be %s; --delimiter settles it", best.describe(), rival.describe())
	}
	if title != "" {
		warn(text.Lines+1, "%s was read as a node and any targets, which the next lines do not name; if it is a title, give --header yes (--header no ends this warning)", title)
	}
	if n := best.restarts(); n > 0 && given == 0 {
		warn(text.Lines+1, "%d of the first %d lines start with the same node as an earlier one; if a line holds only targets, as in WebGraph's .graph-txt and in METIS, put its node first (--delimiter ends this warning)",
			n, len(best.lists))
	}
	if len(oddNames) > 0 {
		warn(0, "%s was read as a node, though most are integers; adjacency lists have no weights, and a title needs \"# \" before it (--delimiter ends this warning)",
			input.Quote(slices.Min(oddNames)))
	}
	return sum, nil
}

// preamble is what the lines above the lists say.
type preamble struct {
	delimiter  byte   // from a line such as "sep=;"
	hashed     []byte // a comment that could be the list of a node such as #golang
	hashedLine int64
}

func skipTop(text *rows.Reader, header delimited.Header) (top preamble, err error) {
	text.SkipLines(func(line []byte, number int64) bool {
		d, hint := rows.SeparatorHint(line)
		switch {
		case hint:
			top.delimiter = d
		case bytes.HasPrefix(line, []byte("# GMT ")):
			top.hashed = nil // NetworkX puts its command line above this, with no space
		case rows.IsComment(line) || len(bytes.Trim(line, "#%\t ,;")) == 0:
		case line[0] == '#':
			top.hashed, top.hashedLine = bytes.Clone(line), number
		case bytes.HasPrefix(line, []byte("% ")) || bytes.HasPrefix(line, []byte("%%")):
		case header == delimited.HeaderYes || header == delimited.HeaderGuess && isHeader(line):
			header = delimited.HeaderNo
		default:
			return false
		}
		return true
	})
	if header == delimited.HeaderYes {
		_, err = text.TakeLine() // it is missing, or at fault
	}
	return top, err
}

// isHeader knows a line such as "node,neighbours".
func isHeader(line []byte) bool {
	words := strings.FieldsFunc(strings.ToLower(string(line)), func(c rune) bool { return strings.ContainsRune("\t ,;:\"", c) })
	return len(words) == 2 && slices.Contains([]string{"node", "id", "vertex", "source", "from"}, words[0]) &&
		slices.Contains([]string{"neighbors", "neighbours", "target", "targets", "to", "links", "outlinks", "successors"}, words[1])
}

package delimited

import (
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

const editFix = `write "+ SOURCE TARGET" to add a link, with any weight after it, or "- SOURCE TARGET" to remove one`

// ReadEdits returns the edits to a graph in lines such as "+ a b", "+ a b 2.5" and "- a b", and
// the number of each one's line. The graph's names tell how a line is parted, so they may hold
// spaces. A header such as "op,source,target" is passed over, with any title above it.
// Of o, only Encoding applies.
func ReadEdits(ctx context.Context, name string, r io.Reader, o Options, g *graph.Graph) (edits []graph.Edit, lines []int64, _ error) {
	text := rows.NewReader(name, r)
	if err := text.Decode(o.Encoding); err != nil {
		return nil, nil, err
	}
	// Spreadsheets may quote the sign, or put an apostrophe before it; word processors make dashes of it.
	sign := regexp.MustCompile(`^"?'?(?:(\+|(?i:add)\b)|[-−–—]|(?i:remove|delete)\b)`)
	header := regexp.MustCompile(`(?i)\b(source|from)\b.*\b(target|to)\b`)
	var title error
	err := text.Walk(ctx, rows.Dialect{Delimiter: rows.WholeLine, Raw: true}, func(s *rows.Scanner) error {
		for s.Next() {
			line := bytes.TrimSpace(s.Text())
			if whole := rows.Unquote(line); !bytes.ContainsRune(whole, '"') { // all in one cell
				line = whole
			}
			_, isHint := rows.SeparatorHint(line)
			switch found := sign.FindSubmatch(line); {
			case isHint || len(bytes.Trim(line, ",;|\t \"")) == 0 || line[0] == '#':
			case found == nil && header.Match(line) && !namesNode(g, line):
				title = nil
			case found == nil && title == nil:
				title = text.Locate(s.Line, rows.Fault(editFix, "%s starts with neither + nor -", input.Quote(line)))
			case found != nil && title == nil:
				rest := line[len(found[0]):]
				if line[0] == '"' {
					rest = bytes.TrimPrefix(rest, []byte(`"`))
				}
				edit, err := parseEdit(g, rest, found[1] == nil)
				if err != nil {
					return text.Locate(s.Line, err)
				}
				edits, lines = append(edits, edit), append(lines, text.Lines+s.Line)
			}
			if title != nil && (edits != nil || sign.Match(line)) {
				return title
			}
		}
		return nil
	})
	if err == nil && title != nil {
		err = title
	} else if err == nil && edits == nil {
		err = &input.Error{File: name, Err: errors.New("there is no edit"), Fix: editFix}
	}
	return edits, lines, err
}

// namesNode tells an edge that has lost its sign from a header.
func namesNode(g *graph.Graph, line []byte) bool {
	return slices.ContainsFunc(readingsOf(line), func(fields []string) bool { return knowsEnds(g, fields) })
}

func knowsEnds(g *graph.Graph, fields []string) bool {
	_, source := g.Find(fields[0])
	_, target := g.Find(fields[1])
	return source && target
}

func parseEdit(g *graph.Graph, text []byte, remove bool) (edit graph.Edit, err error) {
	all := readingsOf(text)
	known := slices.DeleteFunc(slices.Clone(all), func(fields []string) bool { return !knowsEnds(g, fields) })
	switch {
	case all == nil:
		return edit, rows.Fault(editFix, "%s is not a source and a target", input.Quote(bytes.TrimSpace(text)))
	case len(known) > 1:
		return edit, rows.Fault("put tabs between the sign, the source and the target", "this could be a link from %s to %s, or from %s to %s",
			input.Quote(known[0][0]), input.Quote(known[0][1]), input.Quote(known[1][0]), input.Quote(known[1][1]))
	case len(known) == 0: // the likeliest reading has one end right
		at := slices.IndexFunc(all, func(f []string) bool { return knowsEnds(g, []string{f[0], f[0]}) || knowsEnds(g, []string{f[1], f[1]}) })
		known = all[max(at, 0):]
	}
	fields := known[0]
	if edit.Source, err = g.Lookup(fields[0]); err == nil {
		edit.Target, err = g.Lookup(fields[1])
	}
	if edit.Remove, edit.Weight = remove, 1; err != nil || len(fields) == 2 {
		return edit, err
	} else if remove {
		return edit, rows.Fault("leave it out; to change a weight, remove the link and then add it", "a link that is removed takes no weight")
	}
	edit.Weight, err = parseSeedWeight(rows.Notation{}, []byte(fields[2]))
	return edit, err
}

// readingsOf returns each way to take text as a source, a target and perhaps a number.
func readingsOf(text []byte) (all [][]string) {
	const mostWords = 64
	add := func(fields ...string) {
		sound := fields[0] != "" && fields[1] != "" && (len(fields) == 2 || rows.IsNumber([]byte(fields[2])))
		if sound && !slices.ContainsFunc(all, func(other []string) bool { return slices.Equal(other, fields) }) {
			all = append(all, fields)
		}
	}
	for _, delimiter := range []byte{'\t', ',', ';', '|', rows.Blanks} {
		if delimiter == rows.Blanks && bytes.IndexAny(text, ",;|") == 0 { // the mark after the sign is no part of a name
			break
		}
		var fields []string
		parted := bytes.TrimPrefix(bytes.TrimLeft(text, " "), []byte{delimiter})
		for _, row := range rows.Split(rows.Dialect{Delimiter: delimiter, NoComments: true}, parted, true) {
			for _, field := range row.Fields[:rows.Filled(row.Fields)] {
				fields = append(fields, string(rows.Unescape(field)))
			}
		}
		if len(fields) == 2 || len(fields) == 3 {
			add(fields...)
		}
		if delimiter == '\t' && all != nil {
			return all
		}
		for cut := 1; delimiter == rows.Blanks && len(fields) <= mostWords && cut < len(fields); cut++ {
			source, rest := strings.Join(fields[:cut], " "), fields[cut:]
			if len(rest) > 1 && (rest[0] == "->" || rest[0] == "→") {
				rest = rest[1:]
			}
			add(source, strings.Join(rest, " "))
			add(source, strings.Join(rest[:len(rest)-1], " "), rest[len(rest)-1])
		}
	}
	return all
}

package command

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/lines"
	"github.com/rondo/rondo/jobs/text"
)

type grep struct{ fixed, ignoreCase, invert bool }

func grepCommand() app.Command {
	g := &grep{}
	return app.Command{
		Usage:   "grep PATTERN FILE...",
		Summary: "Find the lines that match a regular expression",
		Help: `PATTERN is in Go's syntax, much like that of grep -E. Each match is written as
FILE:LINE:TEXT, in the order of the input. With -o and a table's extension, such
as .csv, the result has the columns file, line and text. No match is no error.` + textHelp,
		Examples: `  rondo grep 'timed? out' logs/
  rondo grep -F -o hits.csv -- '--force' history.txt`,
		Uses:  textFeatures,
		Flags: g.addFlags,
		Run:   g.run,
	}
}

func (g *grep) addFlags(flags *pflag.FlagSet) {
	flags.BoolVarP(&g.fixed, "fixed-strings", "F", false, "take PATTERN as plain text")
	flags.BoolVarP(&g.ignoreCase, "ignore-case", "i", false, "let capitals match small letters")
	flags.BoolVarP(&g.invert, "invert-match", "v", false, "find the lines that do not match")
	addRawFlag(flags)
}

func (g *grep) run(ctx context.Context, call *app.Call) error {
	if len(call.Args) == 0 {
		return app.Usagef("give a pattern, and then files")
	}
	matches, err := g.compile(call.Args[0])
	if err != nil {
		return app.Usagef("%w", err)
	}
	call.Args = call.Args[1:]
	files, err := exactLines(call)
	if err != nil {
		return err
	}
	found, err := text.Grep(ctx, func(line string) bool { return matches(line) != g.invert }, files.Numbered(), call.Executor())
	if err != nil {
		return err
	}
	defer found.Close()
	return writeMatches(ctx, call, found)
}

func (g *grep) compile(pattern string) (matches func(line string) bool, err error) {
	if strings.Contains(pattern, "\n") {
		return nil, errors.New("no line can match a pattern with a line end; join alternatives with |")
	}
	if !g.ignoreCase && (g.fixed || regexp.QuoteMeta(pattern) == pattern) {
		return func(line string) bool { return strings.Contains(line, pattern) }, nil
	}
	if g.fixed {
		pattern = regexp.QuoteMeta(pattern)
	}
	if g.ignoreCase {
		pattern = "(?i)" + pattern
	}
	expression, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	return expression.MatchString, nil
}

func writeMatches(ctx context.Context, call *app.Call, found *iterate.Pairs[lines.Place, string]) error {
	if !namesTable(call.Flag("output")) {
		return writeLines(ctx, call, func(put func(string) error) error {
			return found.Each(ctx, func(place lines.Place, line string) error {
				return put(place.File + ":" + strconv.FormatInt(place.Line, 10) + ":" + line)
			})
		})
	}
	columns := []table.Column{{Name: "file", Kind: table.Text}, {Name: "line", Kind: table.Integer}, {Name: "text", Kind: table.Text}}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		return found.Each(ctx, func(place lines.Place, line string) error {
			rows.String(place.File)
			rows.Integer(place.Line)
			rows.String(strings.TrimSuffix(line, "\r"))
			return rows.End()
		})
	})
}

// namesTable tells a name that asks for TSV from one that only gets it by default.
func namesTable(path string) bool {
	plain := path[:len(path)-len(output.Compression(path))]
	format := table.FormatOf(plain)
	return format != table.TSV && format.Check() == nil || strings.HasSuffix(strings.ToLower(plain), ".tsv")
}

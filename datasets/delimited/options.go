package delimited

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// Header says whether a table's first row names its columns.
type Header int

// The choices of Header.
const (
	HeaderGuess Header = iota
	HeaderYes
	HeaderNo
)

// Options overrides what would be guessed. The zero value guesses everything.
type Options struct {
	// Source, Target and Weight are columns, by name or by number from 1.
	// Without Weight, the edges have no weights.
	Source, Target, Weight string

	Header Header

	// Delimiter is one ASCII character, or "tab", "space", "comma" or
	// "semicolon". A space stands for any run of spaces and tabs.
	Delimiter string

	// Encoding is a name that browsers know, such as "windows-1252". A
	// byte-order mark overrides it. Without either, bytes stay as they are.
	Encoding string
}

// Validate reports options that no file could satisfy.
func (o Options) Validate() error {
	if o.Header < HeaderGuess || o.Header > HeaderNo {
		return errors.New("--header must be yes or no")
	}
	if _, err := o.delimiter(); err != nil {
		return err
	}
	if _, err := rows.Encoding(o.Encoding); err != nil {
		return fmt.Errorf("--encoding: %w", err)
	}
	flags := o.columnFlags()
	for i, f := range flags {
		switch n, err := strconv.Atoi(f.value); {
		case f.value == "":
			continue
		case !f.isName() && (err != nil || n < 1 || n > rows.MaxColumns):
			return fmt.Errorf("%s %s: columns are counted from 1 to %d", f.name, input.Quote(f.value), rows.MaxColumns)
		case f.isName() && o.Header == HeaderNo:
			return fmt.Errorf("%s %s is a name, but with --header no, columns have only numbers", f.name, input.Quote(f.value))
		}
		for _, earlier := range flags[:i] {
			if earlier.value == f.value {
				return fmt.Errorf("%s and %s are the same column, %s", earlier.name, f.name, input.Quote(f.value))
			}
		}
	}
	return nil
}

// delimiter returns 0 if it is to be guessed.
func (o Options) delimiter() (byte, error) {
	switch strings.ToLower(o.Delimiter) {
	case "":
		return 0, nil
	case "tab", `\t`:
		return '\t', nil
	case "space":
		return rows.Blanks, nil
	case "comma":
		return ',', nil
	case "semicolon":
		return ';', nil
	}
	if len(o.Delimiter) != 1 || !rows.CanDelimit(o.Delimiter[0]) {
		return 0, fmt.Errorf("--delimiter %s: give tab, space, comma, semicolon, or one ASCII character that is not a letter, a digit or a quote",
			input.Quote(o.Delimiter))
	}
	return o.Delimiter[0], nil
}

// columnFlag is one of the options that pick a column.
type columnFlag struct{ name, value string }

func (o Options) columnFlags() [3]columnFlag {
	return [3]columnFlag{{"--source", o.Source}, {"--target", o.Target}, {"--weight", o.Weight}}
}

func (f columnFlag) isName() bool { return f.value != "" && !f.isNumber() }

func (f columnFlag) isNumber() bool { return rows.IsInteger([]byte(f.value)) }

// find returns the column, counted from 0, or -1. A name in the same case is
// preferred to one in another.
func (f columnFlag) find(header rows.Row) int {
	if !f.isName() {
		n, _ := strconv.Atoi(f.value) // 0 if the flag is not given
		return n - 1
	}
	found := -1
	for i, field := range header.Fields {
		if string(field) == f.value {
			return i
		}
		if found < 0 && strings.EqualFold(string(field), f.value) {
			found = i
		}
	}
	return found
}

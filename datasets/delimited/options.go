package delimited

import (
	"errors"
	"fmt"

	"github.com/rondo/rondo/datasets/internal/columns"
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
	if _, err := rows.ParseDelimiter(o.Delimiter); err != nil {
		return err
	}
	if _, err := rows.Encoding(o.Encoding); err != nil {
		return fmt.Errorf("--encoding: %w", err)
	}
	for _, f := range o.columns().Flags() {
		if f.IsName() && o.Header == HeaderNo {
			return fmt.Errorf("%s %s is a name, but with --header no, columns have only numbers", f.Name, input.Quote(f.Value))
		}
	}
	return o.columns().Validate()
}

func (o Options) numbersBothEnds() bool {
	flags := o.columns().Flags()
	return flags[columns.Source].IsNumber() && flags[columns.Target].IsNumber()
}

func (o Options) columns() columns.Options {
	return columns.Options{Source: o.Source, Target: o.Target, Weight: o.Weight}
}

// Package flagvalue has kinds of flag that pflag lacks.
package flagvalue

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// OneOf is a flag that takes one of some words, in any case, and passes it to
// set. Help shows initial as the default, unless it is empty.
func OneOf(initial string, set func(word string), words ...string) pflag.Value {
	return &choice{initial, words, set}
}

// Either is a flag of two words. The first is the default, and the second sets *chosen.
func Either(chosen *bool, usual, other string) pflag.Value {
	return OneOf(usual, func(word string) { *chosen = word == other }, usual, other)
}

type choice struct {
	word  string
	words []string
	set   func(string)
}

func (c *choice) String() string { return c.word }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(given string) error {
	for _, word := range c.words {
		if strings.EqualFold(given, word) {
			c.word = word
			c.set(word)
			return nil
		}
	}
	return fmt.Errorf("give one of %s", strings.Join(c.words, ", "))
}

// Tighten makes an integer flag read 010 as ten, and a text flag refuse the
// empty value that an unset shell variable gives.
func Tighten(flag *pflag.Flag) {
	if slices.Contains([]string{"string", "int", "int64", "uint", "uint64"}, flag.Value.Type()) {
		flag.Value = tight{flag.Value}
	}
}

type tight struct{ pflag.Value }

func (t tight) Set(given string) error {
	if given == "" {
		return errors.New("it is empty")
	}
	for t.Type() != "string" && len(given) > 1 && given[0] == '0' && given[1] >= '0' && given[1] <= '9' {
		given = given[1:]
	}
	return t.Value.Set(given)
}

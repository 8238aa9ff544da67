// Package names keeps the names of a graph's nodes, in their order.
package names

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"sort"
	"strconv"

	"github.com/rondo/rondo/internal/paged"
)

// ErrLabel is wrapped by the error for labels that contradict each other.
var ErrLabel = errors.New("the labels clash")

// ErrNoLabel is wrapped by the error for a node that needs a label and has none.
var ErrNoLabel = errors.New("a label is missing")

// A Table lists the names in node order, in the smallest of three forms:
// consecutive ids from FirstID, a list of ids, or text.
type Table struct {
	Count   int
	FirstID int64
	IDs     []int64

	Text    []byte
	Starts  []int64 // name i is Text[Starts[i]:Starts[i+1]]
	Numeric bool    // the text is all integers, and sorted as such

	// Outside is nil if the arrays may be touched at will. Otherwise they lie in
	// this file, and are too large to stay in memory.
	Outside *paged.File
	cache   Cache

	// Fetch, unless nil, returns the table that this one stands in for.
	Fetch func() (*Table, error)
}

// Fetched returns a table that has its arrays. Append and Find panic with its error.
func (t *Table) Fetched() (*Table, error) {
	if t.Fetch == nil {
		return t, nil
	}
	return t.Fetch()
}

func (t *Table) mustFetch() *Table {
	fetched, err := t.Fetch()
	if err != nil {
		panic(err)
	}
	return fetched
}

// Append appends the name of a node to text.
func (t *Table) Append(text []byte, node int) []byte {
	switch {
	case t.Fetch != nil:
		return t.mustFetch().Append(text, node)
	case t.Starts != nil:
		return append(text, t.textOf(text[len(text):], node)...)
	case t.IDs != nil:
		return strconv.AppendInt(text, t.cache.Integer(t.Outside, t.IDs, node), 10)
	default:
		return strconv.AppendInt(text, t.FirstID+int64(node), 10)
	}
}

func (t *Table) textOf(room []byte, node int) []byte {
	return t.cache.Text(room, t.Outside, t.Text, t.Starts, node)
}

// Find returns the node with a name.
func (t *Table) Find(text []byte) (node int, found bool) {
	if t.Fetch != nil {
		t = t.mustFetch()
	}
	if t.Starts != nil {
		if t.Numeric && !IsInteger(text) {
			return 0, false
		}
		compare := Order(t.Numeric)
		var room []byte
		node, found = sort.Find(t.Count, func(i int) int {
			room = t.textOf(room, i)
			return compare(text, room)
		})
	} else if id, ok := ParseID(text); ok && t.IDs != nil && t.Outside != nil {
		node, found = sort.Find(t.Count, func(i int) int { return cmp.Compare(id, t.cache.Integer(t.Outside, t.IDs, i)) })
	} else if ok && t.IDs != nil {
		node, found = slices.BinarySearch(t.IDs, id)
	} else if ok {
		node, found = int(id-t.FirstID), uint64(id-t.FirstID) < uint64(t.Count)
	}
	if !found {
		return 0, false
	}
	return node, true
}

// Order compares names: as numbers if they are all integers, or else by bytes.
func Order(numeric bool) func(a, b []byte) int {
	if numeric {
		return compareIntegers
	}
	return bytes.Compare
}

// ParseID accepts only the spelling that an int64 prints as.
func ParseID(name []byte) (int64, bool) {
	if !IsInteger(name) {
		return 0, false
	}
	id, err := strconv.ParseInt(string(name), 10, 64)
	var room [20]byte
	return id, err == nil && bytes.Equal(strconv.AppendInt(room[:0], id, 10), name)
}

func cutSign(name []byte) (sign int, digits []byte) {
	switch {
	case len(name) > 0 && name[0] == '-':
		return -1, name[1:]
	case len(name) > 0 && name[0] == '+':
		return 1, name[1:]
	default:
		return 1, name
	}
}

// IsInteger accepts digits of any length, with or without a sign.
func IsInteger(name []byte) bool {
	_, digits := cutSign(name)
	return len(digits) > 0 && !slices.ContainsFunc(digits, func(c byte) bool { return c < '0' || c > '9' })
}

// compareIntegers orders integers of any length by value, and ties by bytes.
func compareIntegers(a, b []byte) int {
	signA, digitsA := magnitude(a)
	signB, digitsB := magnitude(b)
	return cmp.Or(
		cmp.Compare(signA, signB),
		signA*cmp.Compare(len(digitsA), len(digitsB)),
		signA*bytes.Compare(digitsA, digitsB),
		bytes.Compare(a, b),
	)
}

func magnitude(integer []byte) (sign int, digits []byte) {
	sign, digits = cutSign(integer)
	if digits = bytes.TrimLeft(digits, "0"); len(digits) == 0 {
		return 0, nil
	}
	return sign, digits
}

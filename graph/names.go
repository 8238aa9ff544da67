package graph

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strconv"
)

// A nameTable lists the names in node order, in the smallest of three forms:
// consecutive ids from firstID, a list of ids, or text.
type nameTable struct {
	count   int
	firstID int64
	ids     []int64

	text    []byte
	starts  []int64 // name i is text[starts[i]:starts[i+1]]
	numeric bool    // the text is all integers, and sorted as such
}

func (t *nameTable) append(text []byte, node int) []byte {
	switch {
	case t.starts != nil:
		return append(text, t.textOf(node)...)
	case t.ids != nil:
		return strconv.AppendInt(text, t.ids[node], 10)
	default:
		return strconv.AppendInt(text, t.firstID+int64(node), 10)
	}
}

func (t *nameTable) textOf(node int) []byte { return t.text[t.starts[node]:t.starts[node+1]] }

func (t *nameTable) find(name string) (node int, found bool) {
	text := []byte(name)
	if t.starts != nil {
		if t.numeric && !isInteger(text) {
			return 0, false
		}
		compare := nameOrder(t.numeric)
		node, found = sort.Find(t.count, func(i int) int { return compare(text, t.textOf(i)) })
	} else if id, ok := parseID(text); ok && t.ids != nil {
		node, found = slices.BinarySearch(t.ids, id)
	} else if ok {
		node, found = int(id-t.firstID), uint64(id-t.firstID) < uint64(t.count)
	}
	if !found {
		return 0, false
	}
	return node, true
}

func nameOrder(numeric bool) func(a, b []byte) int {
	if numeric {
		return compareIntegers
	}
	return bytes.Compare
}

// parseID accepts only the spelling that an int64 prints as.
func parseID(name []byte) (int64, bool) {
	if !isInteger(name) {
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

func isInteger(name []byte) bool {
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

package graph

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/rondo/rondo/internal/tile"
)

// ErrNoNode is wrapped by the error for a name that the graph does not have.
var ErrNoNode = errors.New("the graph has no node")

// Lookup is [Graph.Find] with an error for a name that is not there. That offers the nearest names.
func (g *Graph) Lookup(name string) (node int, err error) {
	if g == nil {
		return 0, errors.New("the graph is nil")
	}
	if _, err := tile.Of(g).Names.Fetched(); err != nil {
		return 0, err
	}
	if node, found := g.Find(name); found {
		return node, nil
	}
	var offers []string
	for _, near := range g.nearestNames(name) {
		offers = append(offers, quoteName(g.Name(near.node)))
	}
	if offers == nil {
		return 0, fmt.Errorf("%w %s", ErrNoNode, quoteName(name))
	}
	return 0, fmt.Errorf("%w %s; did you mean %s?", ErrNoNode, quoteName(name), strings.Join(offers, " or "))
}

// quoteName spells out a combining accent, with which a name looks just like another.
func quoteName(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r >= 0x300 && r <= 0x36f }) {
		return strconv.QuoteToASCII(name)
	}
	return strconv.Quote(name)
}

type nearName struct{ node, distance int }

// nearestNames offers the nearest, and any that are almost as near. In a huge graph it
// looks only around the place where the name would be.
func (g *Graph) nearestNames(name string) (nearest []nearName) {
	const mostOffers, mostSearched, mostBytes = 3, 1 << 21, 256
	first := sort.Search(g.Nodes(), func(node int) bool { return g.Name(node) >= name })
	first = max(0, min(first-mostSearched/2, g.Nodes()-mostSearched))
	wanted := bytes.ToLower([]byte(name[:min(len(name), mostBytes)]))
	var text []byte
	row, limit := make([]int, len(wanted)+1), 2*mostBytes
	for node := first; node < min(first+mostSearched, g.Nodes()) && limit >= 0; node++ {
		text = g.AppendName(text[:0], node)
		other := bytes.ToLower(text[:min(len(text), mostBytes)])
		distance := 2 * editDistance(wanted, other, limit/2, row)
		if len(wanted) > 2 && bytes.Contains(other, wanted) { // as a path is in its URL
			distance = min(distance, 3+min(2, len(other)-bytes.LastIndex(other, wanted)-len(wanted)))
		}
		if distance > limit {
			continue
		}
		at := sort.Search(len(nearest), func(i int) bool { return nearest[i].distance > distance })
		nearest = slices.Insert(nearest, at, nearName{node, distance})
		limit = nearest[0].distance + 1
		nearest = slices.DeleteFunc(nearest[:min(len(nearest), mostOffers)], func(n nearName) bool { return n.distance > limit })
		if len(nearest) == mostOffers {
			limit = nearest[mostOffers-1].distance - 1
		}
	}
	return nearest
}

// editDistance is Levenshtein's, or any number above the limit if it exceeds that.
func editDistance(a, b []byte, limit int, row []int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > limit {
		return gap
	}
	for i := range len(a) + 1 {
		row[i] = i
	}
	for j, letter := range b {
		diagonal, least := row[0], j+1
		row[0] = j + 1
		for i := range a {
			if a[i] != letter {
				diagonal++
			}
			diagonal, row[i+1] = row[i+1], min(diagonal, row[i]+1, row[i+1]+1)
			least = min(least, row[i+1])
		}
		if least > limit {
			return least
		}
	}
	return row[len(a)]
}

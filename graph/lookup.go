package graph

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rondo/rondo/internal/tile"
)

// ErrNoNode is wrapped by the error for a name that the graph does not have.
var ErrNoNode = errors.New("the graph has no node")

// Lookup is [Graph.Find] with an error for a name that is not there.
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
	for _, spelt := range []string{name, strings.ToLower(name)} {
		for _, near := range []string{spelt, spelt + "/", strings.Trim(spelt, " /")} {
			if _, found := g.Find(near); found {
				return 0, fmt.Errorf("%w %q; did you mean %q?", ErrNoNode, name, near)
			}
		}
	}
	return 0, fmt.Errorf("%w %q", ErrNoNode, name)
}

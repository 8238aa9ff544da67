package app

import (
	"context"

	"github.com/rondo/rondo/datasets/store"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/storedir"
)

func (c *Call) writesStore() bool { return c.uses&GraphOutput != 0 && storedir.HasExtension(c.output) }

// WriteGraph writes a store if -o is NAME.rondo, and otherwise a table with
// the columns source, target and, if there are weights, weight.
func (c *Call) WriteGraph(ctx context.Context, g *graph.Graph) error {
	if c.writesStore() {
		path, err := c.placeOf(c.output)
		if err != nil {
			return err
		}
		c.display.show("writing", 0, "")
		return store.Write(ctx, path, g)
	}
	for node := range g.Nodes() {
		if g.LostWeight(node) > 0 {
			return Usagef("a table of edges has no place for the links that evaporate; a store, -o NAME.rondo, keeps them")
		}
	}
	columns := []table.Column{{Name: "source", Kind: table.Text}, {Name: "target", Kind: table.Text}}
	if g.Weighted() {
		columns = append(columns, table.Column{Name: "weight", Kind: table.Float})
	}
	linked, unlinked := make([]bool, g.Nodes()), -1
	err := c.WriteTable(ctx, columns, func(rows *table.Rows) error {
		var source, target []byte
		last := -1
		for edge := range g.All() {
			if source = g.AppendName(source[:0], edge.Source); edge.Target != last {
				target, last = g.AppendName(target[:0], edge.Target), edge.Target
			}
			rows.Text(source)
			rows.Text(target)
			if g.Weighted() {
				rows.Float(edge.Weight)
			}
			if err := rows.End(); err != nil {
				return err
			}
			linked[edge.Source], linked[edge.Target] = true, true
		}
		unlinked = 0
		for _, is := range linked {
			if !is {
				unlinked++
			}
		}
		return nil
	})
	if err == nil && unlinked > 0 {
		c.Warnf("a table of edges has no place for the nodes without any (%d); a store, -o NAME.rondo, keeps them", unlinked)
	}
	return err
}

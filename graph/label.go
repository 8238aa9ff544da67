package graph

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/rondo/rondo/internal/kernel"
	"github.com/rondo/rondo/internal/names"
)

// relabel numbers the nodes again by their labels, if there are any, so that
// the graph is the one whose edges had been added under those names.
func (n *numbering) relabel(ctx context.Context, threads int, batches []*Batch, merge bool) error {
	if !merge && !slices.ContainsFunc(batches, func(t *Batch) bool { return t.labels.len() > 0 }) {
		return nil
	}
	labels, err := labelsByNode(&n.names, batches)
	if err != nil {
		return err
	}
	for _, label := range labels {
		if label != nil {
			n.labelled++
		}
	}
	if merge && n.labelled < len(labels) {
		first := slices.IndexFunc(labels, func(label []byte) bool { return label == nil })
		return fmt.Errorf("%w: the node %q has none (%d of %d nodes lack one)", names.ErrNoLabel, n.names.Append(nil, first), len(labels)-n.labelled, len(labels))
	}
	renumbered := make([]uint32, len(labels))
	table, err := sortLabels(ctx, threads, &n.names, labels, renumbered)
	if err == nil && !merge && table.Count < len(labels) {
		for _, node := range sharers(renumbered) {
			if labels[node] != nil {
				labels[node] = fmt.Appendf(nil, "%s (%s)", labels[node], n.names.Append(nil, node))
			}
		}
		table, err = sortLabels(ctx, threads, &n.names, labels, renumbered)
	}
	if err != nil {
		return err
	}
	if !merge && table.Count < len(labels) {
		return fmt.Errorf("%w: two nodes would be called %q; change the label of one", names.ErrLabel, table.Append(nil, int(renumbered[sharers(renumbered)[0]])))
	}

	for _, nodeOf := range n.nodeOf {
		kernel.Translate(nodeOf, renumbered)
	}
	if n.nodeOf[smallIDs] == nil {
		n.nodeOf[smallIDs] = renumbered
	}
	n.names = table
	return nil
}

// labelsByNode leaves nil for a node that keeps its name.
func labelsByNode(table *names.Table, batches []*Batch) ([][]byte, error) {
	labels := make([][]byte, table.Count)
	for _, batch := range batches {
		for i := 0; i < batch.labels.len(); i += 2 {
			name, label := batch.labels.at(i), batch.labels.at(i+1)
			node, _ := table.Find(name)
			if labels[node] != nil && !bytes.Equal(labels[node], label) {
				return nil, fmt.Errorf("%w: the node %q has both %q and %q; remove one", names.ErrLabel, name, labels[node], label)
			}
			labels[node] = label
		}
		batch.labels = nameList{}
	}
	return labels, nil
}

func sortLabels(ctx context.Context, threads int, old *names.Table, labels [][]byte, renumbered []uint32) (names.Table, error) {
	all := make([]keyedText, len(labels))
	for node, label := range labels {
		if label == nil {
			label = old.Append(nil, node)
		}
		all[node] = keyedText{label, uint32(node)}
	}
	return sortTexts(ctx, threads, all, renumbered)
}

// sharers returns the nodes whose new number another has too.
func sharers(renumbered []uint32) (nodes []int) {
	takers := make([]uint8, len(renumbered))
	for _, number := range renumbered {
		takers[number] = min(takers[number]+1, 2)
	}
	for node, number := range renumbered {
		if takers[number] > 1 {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
